"""One hand in one person's history, and the forty bytes or so in which it is kept."""

import string
from functools import lru_cache
from typing import Literal, get_args

from msgspec import Struct

from service.ids import ID_LENGTH
from service.store.transaction import pack, unpack

Outcome = Literal["won", "self_draw", "dealt_in", "lost", "neither"]

# Entries name these by position, so both only ever grow at the end.
_GAMES = ("chinchiro", "zhuoji")
_OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)

_DIGITS = string.digits + string.ascii_lowercase


class Played(Struct, frozen=True):
    hand: str
    room: str
    game: str
    at: int
    net: int
    outcome: str
    name: str | None
    """Of what the person threw or won with."""


class _Stored(Struct, frozen=True, array_like=True):
    hand: int
    room: int
    game: int
    at: int
    net: int
    outcome: int
    name: str | None


def encode(played: Played) -> bytes:
    hand, room = int(played.hand, len(_DIGITS)), int(played.room, len(_DIGITS))
    game, outcome = _GAMES.index(played.game), _OUTCOMES.index(played.outcome)
    return pack(_Stored(hand, room, game, played.at, played.net, outcome, played.name))


def decode(entry: bytes) -> Played:
    stored = unpack(entry, _Stored)
    game, outcome = _GAMES[stored.game], _OUTCOMES[stored.outcome]
    return Played(_id(stored.hand), _room_id(stored.room), game, stored.at, stored.net, outcome, stored.name)


def glance(entry: bytes) -> tuple[str, str, Outcome]:
    """The room, game and outcome, for a fraction of what decoding costs."""
    stored = unpack(entry, _Stored)
    return _room_id(stored.room), _GAMES[stored.game], _OUTCOMES[stored.outcome]


def _id(number: int) -> str:
    text = ""
    for _ in range(ID_LENGTH):
        number, digit = divmod(number, len(_DIGITS))
        text = _DIGITS[digit] + text
    return text


_room_id = lru_cache(maxsize=1024)(_id)
