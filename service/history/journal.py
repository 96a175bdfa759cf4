"""A room's journal: for each game, a list with one small line for each finished hand.

A line is written in the commit that seals its hand, so it is there at once and only once. Sheets, matches and
figures are read from the journal, and never from records.
"""

from typing import Literal

from msgspec import Struct
from redis.asyncio import Redis

from service.ids import ID_LENGTH
from service.store import keys
from service.store.connection import call
from service.store.transaction import Address, Transaction, unpack

HOUSE, HANDS, NET, AHEAD = range(4)
"""The numbers of the first words in every glossary."""
_FIRST_WORDS = ("", "hands", "net", "ahead")

Counters = dict[int, int]
"""Amounts by the number of a counter's name."""
Run = tuple[int, int]
"""The lines of a journal from one position up to another."""
ContestKind = Literal["season", "event"]


class Glossary(Struct):
    """The people's ids and the names that a room's journal uses. A line holds only their places here."""

    words: list[str]


class SeatLine(Struct, frozen=True, array_like=True, gc=False):
    seat: int
    person: int
    """`HOUSE` for a computer."""
    net: int
    outcome: int
    hand: int
    """The counter of the kind of hand that it ended with, or 0."""
    counters: Counters
    pairs: dict[int, Counters]
    """By the other seat."""


class Line(Struct, frozen=True, array_like=True, gc=False):
    link: str
    number: int
    """In its match, or at its table."""
    seats: list[SeatLine]


class Player(Struct, array_like=True, gc=False):
    person: int
    seat: int
    """In their first hand. It tells computers apart."""
    hands: int = 0
    net: int = 0

    def is_at(self, seat: SeatLine) -> bool:
        return seat.person == self.person and (self.person != HOUSE or seat.seat == self.seat)


class Series(Struct, array_like=True):
    """A match: the hands of one table. A table that goes on and on is cut into several."""

    link: str
    """Its first hand's."""
    room: str
    game: str
    first: int
    last: int
    """When its first and its latest hand ended."""
    table_number: int | None
    start: int
    """Its first hand's position in the journal."""
    offsets: list[int] = []
    """Each hand's position, counted from `start`."""
    players: list[Player] = []

    @property
    def id(self) -> str:
        return self.link[:ID_LENGTH]

    @property
    def positions(self) -> list[int]:
        return [self.start + offset for offset in self.offsets]


class Contest(Struct, array_like=True):
    """A season or an event, and the hands that belong to it."""

    kind: ContestKind
    number: int
    name: str = ""
    game: str | None = None
    """An event's."""
    first: int | None = None
    last: int | None = None
    runs: dict[str, list[Run]] = {}
    """By game."""

    @property
    def key(self) -> str:
        return f"{self.kind}{self.number}"


class Head(Struct):
    """All of the journal that can still change."""

    lengths: dict[str, int] = {}
    """By game."""
    series: dict[str, Series] = {}
    """By table, until the first hand after that has closed."""
    contests: list[Contest] = []
    """The latest of each kind."""
    backfilled: int | None = None
    """While hands from before the journal are being entered, how many have been."""


class Journal(Struct, frozen=True):
    """A room's journal at one moment. Its lists only grow, so they can be read at leisure up to `lengths`."""

    room: str
    head: Head
    words: list[str]

    def people_in(self, series: Series) -> set[str]:
        return {self.words[player.person] for player in series.players if player.person != HOUSE}

    def number_of(self, word: str) -> int | None:
        return self.words.index(word) if word in self.words else None


def lines_key(room: str, game: str) -> str:
    return keys.room_list(room, f"journal:{game}")


def head_address(room: str) -> Address:
    return Address(keys.room(room), "journal")


def glossary_address(room: str) -> Address:
    return Address(keys.room(room), "glossary")


def edit_head(transaction: Transaction) -> Head:
    return transaction.edit(head_address(transaction.room), Head, Head())


def enter_word(transaction: Transaction, word: str) -> int:
    """The word's number. A new word is added to the glossary."""
    address = glossary_address(transaction.room)
    glossary = transaction.find(address, Glossary)
    if glossary is None or word not in glossary.words:
        glossary = transaction.edit(address, Glossary, Glossary(list(_FIRST_WORDS)))
        if word not in glossary.words:
            glossary.words.append(word)
    return glossary.words.index(word)


async def read_journal(redis: Redis, room: str) -> Journal:
    return journal_of(room, *await call(redis, "HMGET", keys.room(room), "journal", "glossary"))


def journal_of(room: str, head: bytes | None, glossary: bytes | None) -> Journal:
    words = unpack(glossary, Glossary).words if glossary else list(_FIRST_WORDS)
    return Journal(room, unpack(head, Head) if head else Head(), words)
