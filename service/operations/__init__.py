"""What an operator does to a service: audit, back up, restore, check and monitor it."""
