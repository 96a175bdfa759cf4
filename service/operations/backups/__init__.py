"""Backups: writing, keeping, encrypting and restoring them."""
