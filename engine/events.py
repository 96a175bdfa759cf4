"""The events that every game's log shares. Each game adds its own moves and outcomes."""

import re
from typing import Annotated

from msgspec import Meta, Struct

Seat = Annotated[int, Meta(ge=0, le=99)]
Digest = Annotated[str, Meta(pattern=r"^[0-9a-f]{64}\Z")]
Id = Annotated[str, Meta(pattern=r"^[0-9a-z]{1,32}\Z")]
Instant = Annotated[int, Meta(ge=0, le=253_402_300_799_000)]
"""Milliseconds since 1970, UTC."""
RuleValues = dict[str, bool | int | str]

Actor = Annotated[str, Meta(pattern=r"^(player|clock|house|[a-z]{1,20}/[0-9]{1,4})\Z")]
"""Who made a move: one of the three below, or a computer player as `name/version`."""
PLAYER = "player"
CLOCK = "clock"
HOUSE = "house"


def snake_case(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


class Event(Struct, frozen=True, tag=snake_case, forbid_unknown_fields=True, omit_defaults=True):
    """One line of a log. An event that is no `Move` is an outcome: the rules derive it."""


class Move(Event, frozen=True, kw_only=True):
    """Somebody's choice. A move is a command until `decide` accepts it, and an event from then on."""

    by: Actor


class Opened(Event, frozen=True):
    """The first line of every log."""

    format: int
    game: str
    version: int
    hand: Id
    table: Id
    number: Annotated[int, Meta(ge=1, le=2**31)]
    previous: Digest | None
    """The head of the table's previous record."""
    rules: RuleValues
    commitment: Digest
    at: Instant


class Sit(Move, frozen=True):
    """Takes the next seat. `name` is a salted hash; a computer seat names its player instead."""

    seat: Seat
    name: Digest | None = None
    computer: Actor | None = None


class Entropy(Move, frozen=True):
    """A person's own contribution to the seed."""

    seat: Seat
    text: str


class Cancel(Move, frozen=True):
    """Ends a hand early. What was paid stays paid, and everything still held goes back."""

    reason: Annotated[str, Meta(pattern=r"^[a-z_]{1,32}\Z")]


class Ended(Event, frozen=True):
    """The last event: each seat's result in chips, and the secret."""

    net: tuple[int, ...]
    secret: Digest
    at: Instant


SHARED_EVENTS = (Opened, Sit, Entropy, Cancel, Ended)
