"""Rankings, events and rewards. All of it follows from finished hands."""
