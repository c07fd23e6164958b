"""Deciding what a finding means."""
