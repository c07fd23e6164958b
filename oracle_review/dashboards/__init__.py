"""Pages that sum up the other apps."""
