"""Ways to sum up a set of pairs, each of which opens back into them."""
