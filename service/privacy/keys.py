"""The Redis keys of erasures."""

ERASURES = "oyako:{server}:erasures"
ERASED = "oyako:{server}:erased"
"""The ids of all who have asked to be erased, so that a restore can erase them again."""


def erased(fingerprint: str) -> str:
    return f"oyako:erased:{fingerprint}"
