"""What a room's admins keep for its hall: the named ways to play, and the people who don't share a table."""

from collections.abc import Iterable

from msgspec import Struct

from engine.events import RuleValues
from engine.refusal import Refusal
from replays.names import appearance, visible
from service.rooms.room import find_member
from service.store import keys
from service.store.transaction import Address, Transaction

MAX_WAYS = 12
MAX_WAY_CHARACTERS = 24
MAX_PAIRS = 40


class Way(Struct, frozen=True):
    """玩法: house rules under a name, with the terms that a lobby starts from."""

    number: int
    """From 1. It is never used again, so an old button can't pick another way."""
    name: str
    game: str
    rules: RuleValues
    terms: RuleValues


class Club(Struct):
    ways: list[Way] = []
    last_way: int = 0
    apart: list[tuple[str, str]] = []

    def way(self, number: int | None) -> Way | None:
        return next((way for way in self.ways if way.number == number), None)

    def way_named(self, name: str) -> Way | None:
        return next((way for way in self.ways if appearance(way.name) == appearance(name)), None)

    def require_way(self, number: int, game: str | None = None) -> Way:
        way = self.way(number)
        if way is None or game not in (None, way.game):
            raise Refusal("no_way")
        return way

    def keeps_apart(self, person: str, others: Iterable[str]) -> bool:
        return any(_pair(person, other) in self.apart for other in others)


def read_club(transaction: Transaction) -> Club:
    return transaction.find(_address(transaction), Club) or Club()


def save_way(transaction: Transaction, way: Way) -> None:
    """Changes the way of that number, or with 0 adds one."""
    club, name = _edit(transaction), " ".join(visible(way.name).split())
    if not 0 < len(name) <= MAX_WAY_CHARACTERS:
        raise Refusal("way_name", most=MAX_WAY_CHARACTERS)
    if (namesake := club.way_named(name)) and namesake.number != way.number:
        raise Refusal("way_name_taken", way=namesake.name)
    saved = Way(way.number or club.last_way + 1, name, way.game, way.rules, way.terms)
    if way.number:
        club.ways[club.ways.index(club.require_way(way.number, way.game))] = saved
    elif len(club.ways) >= MAX_WAYS:
        raise Refusal("too_many_ways", most=MAX_WAYS)
    else:
        club.ways.append(saved)
        club.last_way = saved.number


def delete_way(transaction: Transaction, number: int) -> None:
    club = _edit(transaction)
    club.ways = [way for way in club.ways if way.number != number]


def set_apart(transaction: Transaction, one: str, other: str, *, is_apart: bool) -> None:
    club, pair = _edit(transaction), _pair(one, other)
    club.apart = [kept for kept in club.apart if kept != pair]
    if not is_apart:
        return
    members = [find_member(transaction, person) for person in pair]
    if one == other or not all(member and member.name for member in members):
        raise Refusal("two_players")
    if len(club.apart) >= MAX_PAIRS:
        raise Refusal("too_many_pairs", most=MAX_PAIRS)
    club.apart.append(pair)


def forget(transaction: Transaction, person: str) -> None:
    """For somebody who is being erased."""
    if any(person in pair for pair in read_club(transaction).apart):
        club = _edit(transaction)
        club.apart = [pair for pair in club.apart if person not in pair]


def _pair(one: str, other: str) -> tuple[str, str]:
    return min(one, other), max(one, other)


def _edit(transaction: Transaction) -> Club:
    return transaction.edit(_address(transaction), Club, Club())


def _address(transaction: Transaction) -> Address:
    return Address(keys.room(transaction.room), "club")
