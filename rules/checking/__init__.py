"""Choosing inputs, judging answers, and reporting."""
