"""How scenarios are declared, and made from the gold data."""
