"""The event chain, and the lock that every write takes."""
