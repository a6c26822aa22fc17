"""The corpus: one SQLite file."""
