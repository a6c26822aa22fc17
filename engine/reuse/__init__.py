"""Parallel passages. The stages, in order: blocks, rarity, seeds, extend, chain."""
