"""The Django project, and the `oracle-review` command. Importing this package imports no Django."""
