"""The Redis keys that only operations use."""

ERASURES = "oyako:{server}:erasures"
RESTORING = "oyako:{server}:restoring"
"""Exists from a restore's first write to its last."""


def erased(fingerprint: str) -> str:
    return f"oyako:erased:{fingerprint}"
