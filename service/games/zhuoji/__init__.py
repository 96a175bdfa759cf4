"""Catch-the-chicken mahjong in the service."""
