"""Background work: a job is a row, and the broker only wakes a worker."""
