"""Removing personal data, while the history still verifies."""
