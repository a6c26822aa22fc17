"""Authorship: features, the model, attribution and its evaluation."""
