"""Running a candidate in a process of its own."""
