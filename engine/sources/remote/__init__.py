"""Texts from the network. Nothing here runs unless the user names an address or asks for a sample."""
