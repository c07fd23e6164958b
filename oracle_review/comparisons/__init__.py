"""Comparisons of candidates with each other, and the splits that they find."""
