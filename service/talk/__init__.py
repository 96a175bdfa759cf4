"""Talk at a table: people's photos, who is online, phrases, emotes and recorded voices."""
