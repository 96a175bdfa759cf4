"""One person's luck at one game over a period, beside everybody else's, with who paid whom."""

from collections import Counter
from collections.abc import Mapping, Sequence

from msgspec import Struct
from redis.asyncio import Redis

from engine.games import CURRENT
from replays import luck
from replays.games import replays_of
from replays.luck import COVERAGE, DEALT_IN, PAID, PASSED, Overall, Reading
from service.history import counters, sheets
from service.history.counters import COMPUTERS, Counted
from service.history.scopes import Scope
from service.history.sheets import PeriodView
from service.rooms.naming import room_name
from service.texts import Texts


class PersonLuck(Struct, frozen=True):
    person: str | None
    """None for all computers together."""
    name: str | None
    hands: int
    net: int
    you: bool
    overall: Overall
    readings: list[Reading]


class Outliers(Struct, frozen=True):
    """How many readings lie outside their range, and how many would by chance."""

    readings: int
    outside: int
    expected: float
    percent_with_any: int
    """Of fair periods with so many readings, taken as independent."""


class Balance(Struct, frozen=True):
    """The chips between the person shown and another."""

    other: str | None
    """None for the house and its computers."""
    paid: int
    received: int


class PassedWins(Struct, frozen=True):
    person: str
    other: str | None
    """Whose tile it was. None for a computer's."""
    passed: int
    taken: int
    """The wins that they did take on the other's tiles."""


class Luck(Struct, frozen=True):
    room: str
    room_name: str
    period: PeriodView
    game: str | None
    """None if no hand was played."""
    choices: list[str]
    people: list[PersonLuck]
    """The luckiest first, and last those with too few hands."""
    shown: str | None
    """Whom the balances are about. None if that person didn't play."""
    sees_all: bool
    outliers: Outliers
    balances: list[Balance]
    """They add up to the person's net. The greatest loss is first."""
    passes: list[PassedWins] | None
    """Everybody's, the most first. None for a game in which no win can be passed."""


async def read_luck(redis: Redis, scope: Scope, game: str | None, person: str | None, texts: Texts) -> Luck:
    """Of the reader unless `person` is given. A guest in a private room is shown only their own dealings."""
    person = person if person and scope.sees_all else scope.reader
    choices = [each for each in CURRENT if each in scope.span.runs]
    played = {
        each: await counters.read(redis, scope.journal, scope.span, each)
        for each in choices
        if game in (None, each)
    }
    period = await sheets.period_view(redis, [scope], game, texts)
    room, name = scope.room.id, room_name(scope.room, None, texts)
    if not played:
        return Luck(room, name, period, game, choices, [], None, scope.sees_all, _outliers([]), [], None)

    game = max(played, key=lambda each: played[each].own.get(person, Counter())["hands"])
    counted, replays = played[game], replays_of(CURRENT[game])
    names = await sheets.names_of(redis, room, counted.own.keys() - {COMPUTERS})
    people = _people(counted, replays.luck, names, scope.reader)
    passes = [each for each in _passes(counted) if scope.sees_all or person in (each.person, each.other)]
    return Luck(
        room=room,
        room_name=name,
        period=period,
        game=game,
        choices=choices,
        people=people,
        shown=person if person in names else None,
        sees_all=scope.sees_all,
        outliers=_outliers(people),
        balances=_balances(counted, person) if person in names else [],
        passes=passes if replays.passed_win else None,
    )


def _people(
    counted: Counted, measures: Sequence[luck.Measure], names: Mapping[str, str | None], reader: str
) -> list[PersonLuck]:
    people = []
    for person, own in sorted(counted.own.items()):
        readings = [luck.read(measure, own) for measure in measures]
        who = person or None, names.get(person)
        people.append(
            PersonLuck(*who, own["hands"], own["net"], person == reader, luck.overall(readings), readings)
        )
    return sorted(people, key=lambda each: (each.overall.sigmas is None, -(each.overall.sigmas or 0)))


def _outliers(people: Sequence[PersonLuck]) -> Outliers:
    verdicts = Counter(reading.verdict for each in people for reading in each.readings)
    readings = verdicts.total() - verdicts["too_few"]
    with_any = min(99, round(100 * (1 - COVERAGE**readings)))
    return Outliers(readings, readings - verdicts["usual"], round(readings * (1 - COVERAGE), 1), with_any)


def _balances(counted: Counted, person: str) -> list[Balance]:
    """The house's dice have no seat, so its balance is what the other people's leave of the net."""
    balances = [
        Balance(other, counted.pairs[person, other][PAID], counted.pairs[other, person][PAID])
        for other in sorted(counted.own.keys() - {person, COMPUTERS})
    ]
    rest = counted.own[person]["net"] - sum(each.received - each.paid for each in balances)
    balances.append(Balance(None, max(0, -rest), max(0, rest)))
    moved = [each for each in balances if each.paid or each.received]
    return sorted(moved, key=lambda each: each.received - each.paid)


def _passes(counted: Counted) -> list[PassedWins]:
    passes = [
        PassedWins(person, other or None, pair[PASSED], counted.pairs[other, person][DEALT_IN])
        for (person, other), pair in sorted(counted.pairs.items())
        if pair[PASSED]
    ]
    return sorted(passes, key=lambda each: -each.passed)
