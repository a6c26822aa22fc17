"""Echoes that share too few words to align."""
