"""Examining the oracle itself: contradictions, gaps, mistakes that would pass, and what to ask next."""
