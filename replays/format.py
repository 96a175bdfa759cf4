"""The lines of a record and the hashes that bind them. docs/records.md is the specification."""

import hashlib
from collections.abc import Iterable
from functools import cache, reduce
from operator import or_
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from engine.events import SHARED_EVENTS, Digest, Event, Seat
from engine.fairness import framed, words_digest
from engine.game import Game

FORMAT = 2
EMPTY_HEAD = bytes(32)
SALT_BYTES = 16

encode = msgspec.json.Encoder().encode


class Seal(Struct, frozen=True, tag="seal", forbid_unknown_fields=True):
    """Follows the last event: the head of the chain, signed."""

    head: Digest
    key: Digest
    signature: Annotated[str, Meta(pattern=r"^[0-9a-f]{128}\Z")]


class Name(Struct, frozen=True, tag="name", forbid_unknown_fields=True):
    """Follows the seal, outside the chain, so that it can be left out."""

    seat: Seat
    name: str
    salt: Annotated[str, Meta(pattern=r"^[0-9a-f]{32}\Z")]

    @property
    def digest(self) -> str:
        return hashlib.sha256(framed("oyako name", bytes.fromhex(self.salt), self.name)).hexdigest()


class Words(Struct, frozen=True, tag="words", forbid_unknown_fields=True):
    """What a seat typed into the seed. Like a name, it is outside the chain and can be left out."""

    seat: Seat
    text: str
    salt: Digest

    @property
    def digest(self) -> str:
        return words_digest(bytes.fromhex(self.salt), self.text)


decode_personal = msgspec.json.Decoder(Name | Words).decode


def chain(lines: Iterable[bytes], head: bytes = EMPTY_HEAD) -> bytes:
    for line in lines:
        head = hashlib.sha256(head + line).digest()
    return head


def join(lines: Iterable[bytes]) -> bytes:
    return b"\n".join([*lines, b""])


@cache
def event_decoder(game: Game[Any, Any]) -> msgspec.json.Decoder[Event]:
    return msgspec.json.Decoder(reduce(or_, (*SHARED_EVENTS, *game.events)))
