"""The types of inputs and outputs, and their values."""
