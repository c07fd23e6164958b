"""Downloads of an oracle in other tools' formats."""
