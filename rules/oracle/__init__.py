"""Records, the folder format, tables, hashes and releases."""
