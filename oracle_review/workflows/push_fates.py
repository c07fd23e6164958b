"""What a push makes of each source, of the contract and of each record."""

NEW, EDITED, UNCHANGED = "new", "edited", "unchanged"
REPEATS = "repeats"  # The server has the case under another id.
BEHIND = "behind"  # The server has had it, and has moved on.
LEFT_OUT = "left_out"
ONLY_HERE = "only_on_server"
FATES = (NEW, EDITED, UNCHANGED, REPEATS, BEHIND, LEFT_OUT, ONLY_HERE)
Fate = tuple[str, str]  # With why.
