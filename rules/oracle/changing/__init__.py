"""What becomes of records when the contract or a lookup table changes."""
