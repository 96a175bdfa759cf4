"""Chinchiro in a chat."""
