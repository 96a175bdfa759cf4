"""The hands behind a balance or a passed win, newest first, from the journal's lines."""

from collections.abc import Callable, Iterator
from itertools import permutations
from typing import NamedTuple

from msgspec import Struct
from redis.asyncio import Redis

from replays.luck import PAID, PASSED
from service.history import lists, periods
from service.history.journal import HOUSE, Journal, Line, SeatLine, lines_key
from service.history.scopes import Scope

MOST_SCANNED = 1024
"""Lines for one page, so that a rare fact in an old room costs no more than a common one."""
_BATCH = 128


class Dealing(NamedTuple):
    seat: SeatLine
    other: SeatLine | None
    """None for the house and its computers together."""
    amount: int


class DealingHand(Struct, frozen=True):
    link: str
    number: int
    time: str
    person: str
    other: str | None
    seat: int
    other_seat: int | None
    amount: int
    """The chips that the person had from the other, or the wins that they passed."""


class DealingsPage(Struct, frozen=True):
    hands: list[DealingHand]
    next: int | None


Finder = Callable[[Journal, Line], Iterator[Dealing]]


def payments(journal: Journal, line: Line) -> Iterator[Dealing]:
    paid, people = journal.number_of(PAID) or HOUSE, [seat for seat in line.seats if seat.person != HOUSE]
    for seat in people:
        rest = seat.net
        for other in people:
            chips = _counted(other, seat, paid) - _counted(seat, other, paid)
            rest -= chips
            yield Dealing(seat, other, chips)
        yield Dealing(seat, None, rest)


def passed_wins(journal: Journal, line: Line) -> Iterator[Dealing]:
    passed = journal.number_of(PASSED) or HOUSE
    for seat, other in permutations(line.seats, 2):
        yield Dealing(seat, other, _counted(seat, other, passed))


FINDERS: dict[str, Finder] = {PAID: payments, PASSED: passed_wins}


async def page(
    redis: Redis,
    scope: Scope,
    game: str,
    find: Finder,
    pair: tuple[str, str | None] | None,
    count: int,
    before: int | None = None,
) -> DealingsPage:
    """Those of one person with another or, for None, with the house. Without a pair it has everybody's."""
    journal, hands, scanned = scope.journal, list[DealingHand](), 0

    def is_wanted(dealing: Dealing) -> bool:
        who = _people(journal, dealing)
        return dealing.amount != 0 and pair in (None, who) and (scope.sees_all or scope.reader in who)

    for start, stop in _batches(scope, game, before):
        lines = await lists.stretch(redis, lines_key(journal.room, game), Line, start, stop)
        for position, (at, line) in reversed(list(enumerate(lines, start))):
            if len(hands) >= count or scanned >= MOST_SCANNED:
                return DealingsPage(hands, position + 1)
            scanned += 1
            hands += (_hand(scope, at, line, each) for each in find(journal, line) if is_wanted(each))
    return DealingsPage(hands, None)


def _people(journal: Journal, dealing: Dealing) -> tuple[str, str | None]:
    seat, other, _ = dealing
    return journal.words[seat.person], journal.words[other.person if other else HOUSE] or None


def _hand(scope: Scope, at: int, line: Line, dealing: Dealing) -> DealingHand:
    time = f"{periods.local(at, scope.room.settings.zone):%Y-%m-%d %H:%M}"
    seats = dealing.seat.seat, dealing.other.seat if dealing.other else None
    return DealingHand(line.link, line.number, time, *_people(scope.journal, dealing), *seats, dealing.amount)


def _batches(scope: Scope, game: str, before: int | None) -> Iterator[tuple[int, int]]:
    for first, last in reversed(scope.span.runs.get(game, ())):
        for stop in range(min(last, before or last), first, -_BATCH):
            yield max(first, stop - _BATCH), stop


def _counted(seat: SeatLine, other: SeatLine, counter: int) -> int:
    return seat.pairs.get(other.seat, {}).get(counter, 0)
