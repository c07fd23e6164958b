"""A source's new revision: its impact, its adoption, and the review that follows."""
