"""Searching for inputs on which candidates differ, and grouping them by cause."""
