"""What the messages of all games are made of, and those of the rules and the settings."""
