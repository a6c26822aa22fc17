"""Exploring texts as vectors: similarity, maps, topics, embeddings and clusters."""
