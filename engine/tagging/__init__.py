"""Lemmas, word classes, trees and names."""
