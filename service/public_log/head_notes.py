"""The public log's latest head, noted outside Redis, since only an outside note shows that it went back.

A note is written after Redis has the head and is never synced, so it may lag but never leads.
"""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import msgspec

from service.public_log.tree import TreeHead

_BYTES = 160
"""Every note is padded to this, so that one write replaces it whole."""


def paths(folders: Iterable[Path | None], first_key: str) -> list[Path]:
    return [folder / f".public-log-{first_key[:8]}" for folder in folders if folder]


def load(files: Iterable[Path]) -> TreeHead:
    heads = [TreeHead()]
    for file in files:
        with suppress(OSError, ValueError):
            heads.append(msgspec.json.decode(file.read_bytes(), type=TreeHead))
    return max(heads, key=lambda head: head.recency)


def save(files: Iterable[Path], head: TreeHead) -> None:
    for file in files:
        with suppress(OSError):  # On a full disk the note lags, which is no reason to stop the log.
            descriptor = os.open(file, os.O_WRONLY | os.O_CREAT, 0o600)
            try:
                os.write(descriptor, msgspec.json.encode(head).ljust(_BYTES))
            finally:
                os.close(descriptor)
