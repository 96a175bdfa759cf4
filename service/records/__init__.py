"""Sealed records, their links and the keys that sign them."""
