"""Planting in DMN models."""
