"""Chinchiro in the service."""
