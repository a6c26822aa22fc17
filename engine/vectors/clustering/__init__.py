"""Grouping units, and asking how far the groups can be trusted."""
