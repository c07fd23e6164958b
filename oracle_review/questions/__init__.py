"""Who holds each question, what it holds up, and the discussion of any record."""
