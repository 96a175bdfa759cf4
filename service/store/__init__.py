"""Everything that knows Redis: connections, key names and the atomic commit."""
