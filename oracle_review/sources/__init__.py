"""Documents, in immutable revisions."""
