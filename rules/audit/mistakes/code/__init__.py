"""Planting in source code, which is parsed here and never run."""
