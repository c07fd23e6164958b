"""A model proposes the contract, records and candidates. See docs/drafting-in-the-app.md."""
