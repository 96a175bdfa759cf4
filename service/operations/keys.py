"""The Redis keys that only operations use."""

ERASURES = "oyako:{server}:erasures"
ERASED = "oyako:{server}:erased"
"""The ids of all who have asked to be erased, so that a restore can erase them again."""
RESTORING = "oyako:{server}:restoring"
"""Exists from a restore's first write to its last."""


def erased(fingerprint: str) -> str:
    return f"oyako:erased:{fingerprint}"
