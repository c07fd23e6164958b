"""Work that spans the other apps: creating and importing an oracle."""
