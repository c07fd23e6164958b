"""Expressions: one tree that is parsed, typed, evaluated, put into words and handed to the solver."""
