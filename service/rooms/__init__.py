"""People, the rooms that they play in, and their chips."""
