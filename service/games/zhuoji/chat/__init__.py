"""Catch-the-chicken mahjong in a chat."""
