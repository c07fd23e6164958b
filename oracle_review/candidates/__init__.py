"""Implementations under test, in immutable versions."""
