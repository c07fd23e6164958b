"""What an oracle requires of a program at particular inputs, and whether any answers could meet that."""
