"""Spreadsheets of any format as rows of cells, and cells as values of a declared type."""
