"""PDFs, whose reading order and structure are worked out from where their words are printed."""
