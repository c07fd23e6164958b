"""An oracle's identity, its members and their roles."""
