"""Each tagger turns one paragraph into words with offsets in it."""
