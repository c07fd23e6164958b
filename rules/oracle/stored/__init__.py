"""Oracles of kind `state`: the gold data, how each table is compared, exclusions and scenarios, as records."""
