"""What an operator does to a service: audit it, back it up, check it, and erase a person from it."""
