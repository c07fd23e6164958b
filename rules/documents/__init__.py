"""Text from files, and passages within it."""
