"""The `oracle-review` command."""
