"""What it means for a store to match a gold database, and comparing the two."""
