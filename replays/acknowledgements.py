"""What the house signs for a player while a hand runs. docs/evidence.md is the specification."""

from typing import Any

import msgspec
from msgspec import Raw, Struct

from engine.fairness import framed
from replays.signing import Signer, is_signed_by


class Acknowledgement(Struct, frozen=True, gc=False):
    text: str
    """A `Statement` as JSON. It stays a text, so that nobody has to write it again byte for byte."""
    key: str
    signature: str


class Lock(Struct, frozen=True, gc=False):
    head: str
    pledges: list[str]


class HandShown(Struct, frozen=True, gc=False, tag="hand"):
    """A hand as everybody at its table sees it."""

    hand: str
    opened: int
    commitment: str
    lock: Lock | None
    shown: str | None


class MovesTaken(Struct, frozen=True, gc=False, tag="moves"):
    hand: str
    seat: int
    prompt: int | None
    at: int
    moves: list[Raw]
    """The lines that the command wrote for its seat."""
    shown: str | None
    """What the seat saw as it moved."""


class CommandRefused(Struct, frozen=True, gc=False, tag="refused"):
    """`hand`, `prompt` and `command` are the sender's own words. The house vouches only for the rest."""

    hand: str
    prompt: int | None
    at: int
    command: Any
    reason: str


class HandMissing(Struct, frozen=True, gc=False, tag="missing"):
    hand: str
    at: int
    whole_since: int
    """A hand that was opened before this may have been lost to a rollback or a restore."""


Statement = HandShown | MovesTaken | CommandRefused | HandMissing

encode = msgspec.json.Encoder().encode
_decode = msgspec.json.Decoder(Statement).decode
_PREFIX = framed("oyako acknowledgement")


def acknowledge(signer: Signer, statement: bytes) -> Acknowledgement:
    return Acknowledgement(statement.decode(), signer.public_key, signer.sign(_message(statement)).hex())


def is_genuine(acknowledgement: Acknowledgement) -> bool:
    try:
        text, signature = acknowledgement.text.encode(), bytes.fromhex(acknowledgement.signature)
    except ValueError:
        return False
    return is_signed_by(acknowledgement.key, signature, _message(text))


def statement_of(acknowledgement: Acknowledgement) -> Statement | None:
    """None if it is of no known kind. A house mustn't spoil evidence by signing nonsense."""
    try:
        statement: Statement = _decode(acknowledgement.text)
    except (msgspec.DecodeError, RecursionError):
        return None
    return statement


def _message(statement: bytes) -> bytes:
    return _PREFIX + len(statement).to_bytes(4) + statement
