"""Search and n-gram tables."""
