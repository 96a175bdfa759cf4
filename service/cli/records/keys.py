"""Public keys: those that the user trusts, and those that a server publishes."""

import re
import unicodedata
from functools import cache
from pathlib import Path

import msgspec
from msgspec import Struct

from replays.reading import as_utf8
from service.cli.records.download import download
from service.errors import SetupError

_MAX_KEY_FILE_BYTES = 100_000
_KEY = re.compile(r"[0-9a-f]{64}")


class _Entry(Struct):
    key: str


class _Published(Struct):
    keys: list[_Entry]


def pinned(argument: str) -> list[str]:
    """A key in hex, or a file: a server's keys.json, or one key to a line."""
    if keys := _keys_in(argument):
        return keys
    try:
        with Path(argument).open("rb") as file:
            keys = _keys_in(as_utf8(file.read(_MAX_KEY_FILE_BYTES)).decode(errors="replace"))
    except OSError:
        raise SetupError(f"--key {argument!r} is neither 64 hex digits nor a file that can be read") from None
    if not keys:
        raise SetupError(f"--key {argument!r} holds no keys; save a server's /keys.json as it is")
    return keys


@cache
def published(server: str) -> tuple[str, ...] | None:
    """The keys that a server publishes, or None if it doesn't say."""
    try:
        text = download(f"{server}/keys.json", _MAX_KEY_FILE_BYTES).decode(errors="replace")
    except SetupError:
        return None
    return tuple(_keys_in(text)) or None


def _keys_in(text: str) -> list[str]:
    try:
        words = [entry.key for entry in msgspec.json.decode(text, type=_Published).keys]
    except (ValueError, RecursionError):
        words = unicodedata.normalize("NFKC", text).split()
    keys = [word.lower().removeprefix("0x") for word in words]
    return keys if all(map(_KEY.fullmatch, keys)) else []
