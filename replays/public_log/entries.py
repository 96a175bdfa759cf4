"""What the public log says. A hand is known there by its commitment alone."""

from collections.abc import Collection
from enum import IntEnum
from typing import NamedTuple, Self

from engine.events import Ended, Opened

_SUBJECT, _DETAIL = 9, 41
"""Where each begins, after one byte of kind and eight of time."""


class Kind(IntEnum):
    OPENED = 1
    SEALED = 2
    """Its detail is the record's head."""
    CANCELLED = 3
    """Sealed too, but with a `cancel`."""
    LOST = 4
    """The server no longer has the hand or, if the detail is a head, that record of it."""
    RESTORED = 5
    """The log goes on from a backup, and nothing later is known. The subject is the backup's root."""
    FORKED = 6
    """The log has lost a tree that it had, whose root is the subject and whose size is the detail."""
    REVOKED = 7
    """The subject is a public key."""


SEALS = (Kind.SEALED, Kind.CANCELLED)
OF_A_HAND = (Kind.OPENED, *SEALS, Kind.LOST)


class Entry(NamedTuple):
    kind: int
    at: int
    """Milliseconds since 1970."""
    subject: bytes
    """32 bytes: a hand's commitment, unless the kind says otherwise."""
    detail: bytes = b""

    @classmethod
    def decode(cls, data: bytes) -> Self:
        kind, at = int.from_bytes(data[:1]), int.from_bytes(data[1:_SUBJECT])
        return cls(kind, at, data[_SUBJECT:_DETAIL], data[_DETAIL:])

    @classmethod
    def of_fact(cls, fact: bytes) -> Self:
        return cls.decode(fact[:1] + bytes(_SUBJECT - 1) + fact[1:])

    def encode(self) -> bytes:
        return bytes([self.kind]) + (self.at % 2**64).to_bytes(8) + self.subject + self.detail

    @property
    def fact(self) -> bytes:
        """All but the time. The log holds each fact once."""
        return bytes([self.kind]) + self.subject + self.detail


def opening(opened: Opened) -> Entry:
    return Entry(Kind.OPENED, opened.at, bytes.fromhex(opened.commitment))


def sealing(opened: Opened, ended: Ended, head: bytes, *, is_cancelled: bool) -> Entry:
    kind = Kind.CANCELLED if is_cancelled else Kind.SEALED
    return Entry(kind, ended.at, bytes.fromhex(opened.commitment), head)


def in_order(entries: Collection[Entry]) -> list[Entry]:
    """By time, which tells nothing of rooms, but with no hand sealed before it opens, whatever the clocks."""
    opened = {entry.subject: entry.at for entry in entries if entry.kind == Kind.OPENED}
    return sorted(entries, key=lambda entry: (max(entry.at, opened.get(entry.subject, 0)), entry))
