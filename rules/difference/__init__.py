"""What changed between two oracles, and whether it lets more pass."""
