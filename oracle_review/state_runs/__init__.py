"""Runs of the stored-state gate, against the applications that the operator allows."""
