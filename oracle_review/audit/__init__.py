"""Audits of the oracle itself, suggested cases, and text that holds no requirement."""
