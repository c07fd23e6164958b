"""A whole installation in one file, whichever database it uses."""
