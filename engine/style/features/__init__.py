"""From texts to rows of numbers. Nothing here is fitted: a model picks and scales its own columns."""
