"""Comparing chosen passages: the diff of two, and the collation of several."""
