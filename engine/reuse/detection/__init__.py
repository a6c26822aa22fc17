"""Finding parallels. The stages, in order: blocks, rarity, extend, chain, context."""
