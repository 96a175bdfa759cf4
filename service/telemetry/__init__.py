"""What a worker says of itself: logs, metrics and health."""
