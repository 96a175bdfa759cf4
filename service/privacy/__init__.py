"""Erasing a person's name and Telegram id."""
