"""What each person should know of, across their oracles."""
