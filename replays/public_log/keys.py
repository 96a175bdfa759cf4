"""A server's /keys.json, and what it takes for a key that is no longer current to vouch for a record."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from replays.verdict import Verdict

Doubt = Literal["revoked", "retired_unproven"]


class ListedKey(Struct, frozen=True):
    key: str
    since: int | None = None
    current: bool = True
    revoked: int | None = None
    """How many entries the public log had when it was revoked."""
    verifier: str | None = None
    """The key as tools for signed notes take it."""


class KeyList(Struct, frozen=True):
    keys: list[ListedKey]


def doubt(verdict: Verdict, listed: Sequence[ListedKey]) -> Doubt | None:
    """Why a listed key doesn't vouch for this record, if it doesn't.

    Whoever has copied an old key can sign checkpoints with it too. So the proof must be under a current key.
    """
    revoked = {each.key: each.revoked for each in listed if each.revoked is not None}
    current = {each.key for each in listed if each.current} - revoked.keys()
    if verdict.key in current or all(each.key != verdict.key for each in listed):
        return None
    index = verdict.logged.index if verdict.logged and verdict.logged.key in current else None
    if verdict.key in revoked:
        return "revoked" if index is None or index >= revoked[verdict.key] else None
    return "retired_unproven" if index is None else None
