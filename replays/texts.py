"""The catalogs of players' texts, and the form of a gain or loss. Cards and the service share both."""

import json
from functools import cache

import webapp


@cache
def catalog(language: str) -> dict[str, str]:
    """Every text of a language by its key, from all of its files. Empty for a language that has none."""
    files = sorted((webapp.ROOT / "texts" / language).glob("*.json"))
    return {key: text for file in files for key, text in json.loads(file.read_bytes()).items()}


def signed(chips: int) -> str:
    """As `+1,200`, `−50` or `±0`."""
    return f"{chips:+,}".replace("-", "−") if chips else "±0"
