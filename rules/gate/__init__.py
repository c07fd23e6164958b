"""The stored-state gate: enter the gold data into an application, and compare what it stored."""
