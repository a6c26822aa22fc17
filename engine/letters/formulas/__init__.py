"""The arithmetic, on plain arrays of letter numbers."""
