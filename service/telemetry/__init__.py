"""A worker's logs, metrics and health."""
