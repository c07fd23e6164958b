"""Each form of candidate: how it is started, what it must read, and which files are its own."""
