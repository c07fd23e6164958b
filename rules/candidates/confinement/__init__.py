"""Keeping a candidate from the answer key, and from the rest of the machine. See docs/confinement.md."""
