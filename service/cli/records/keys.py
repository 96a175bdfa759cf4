"""Public keys: those that the user trusts, and those that a server publishes."""

import re
import unicodedata
from functools import cache
from pathlib import Path

import msgspec
from msgspec.structs import replace

from replays.public_log.keys import KeyList, ListedKey
from replays.reading import as_utf8
from service.cli.records.download import download
from service.errors import SetupError

_MAX_KEY_FILE_BYTES = 100_000
_KEY = re.compile(r"[0-9a-f]{64}")


def spelled(word: str) -> str:
    """A key as records write it."""
    return unicodedata.normalize("NFKC", word).strip().lower().removeprefix("0x")


def pinned(argument: str) -> list[ListedKey]:
    """A key in hex, or a file: a server's keys.json, or one key to a line."""
    if keys := keys_in(argument):
        return keys
    try:
        with Path(argument).open("rb") as file:
            keys = keys_in(as_utf8(file.read(_MAX_KEY_FILE_BYTES)).decode(errors="replace"))
    except OSError:
        raise SetupError(f"--key {argument!r} is neither 64 hex digits nor a file that can be read") from None
    if not keys:
        raise SetupError(f"--key {argument!r} holds no keys; save a server's /keys.json as it is")
    return keys


@cache
def published(server: str) -> tuple[ListedKey, ...] | None:
    """The keys that a server publishes, or None if it doesn't say."""
    try:
        text = download(f"{server}/keys.json", _MAX_KEY_FILE_BYTES).decode(errors="replace")
    except SetupError:
        return None
    return tuple(keys_in(text)) or None


def keys_in(text: str) -> list[ListedKey]:
    """A bare key counts as current, since nothing says otherwise."""
    try:
        listed = msgspec.json.decode(text, type=KeyList).keys
    except (ValueError, RecursionError):
        listed = [ListedKey(word) for word in text.split()]
    keys = [replace(each, key=spelled(each.key)) for each in listed]
    return keys if all(_KEY.fullmatch(each.key) for each in keys) else []
