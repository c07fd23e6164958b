"""Snapshots of what is in force, and signed releases."""
