"""Passwords, single sign-on, and what an operator does with accounts."""
