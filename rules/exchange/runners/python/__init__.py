"""Runs an exported suite. It needs only Python 3.10 or later, and holds nothing of any one oracle."""
