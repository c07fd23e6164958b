"""Candidates checked against a snapshot, and what was found."""
