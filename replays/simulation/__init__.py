"""Hands played without people, from a seed, for statistics and for sample records."""
