"""One person's play over a period: figures, kinds of hand, head-to-head, and the curve of their winnings."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct
from redis.asyncio import Redis

from engine.games import CURRENT
from service.history import counters, sums
from service.history.entering import HAND_PREFIX
from service.history.scopes import Scope
from service.history.sheets import names_of

_MOST_POINTS = 200


class Opponent(Struct, frozen=True):
    person: str
    room: str
    """One that the two have played in."""
    name: str | None
    yours: dict[str, int]
    theirs: dict[str, int]
    """Each side's counters against the other."""


class HandKind(Struct, frozen=True):
    hand: str
    count: int


class GameStatistics(Struct, frozen=True):
    game: str
    figures: dict[str, int]
    kinds: list[HandKind]
    """The commonest first."""
    opponents: list[Opponent]
    """The most often met first."""


class CurvePoint(Struct, frozen=True):
    at: int
    hands: int
    net: int
    """Both since the period began. Grants and rewards are no part of it."""


class Statistics(Struct, frozen=True):
    games: list[GameStatistics]
    curve: list[CurvePoint]


async def statistics(redis: Redis, scopes: Sequence[Scope], game: str | None) -> Statistics:
    """The reader's own, in all of these rooms together."""
    games = [each for each in CURRENT if game in (None, each)]
    by_game = [found for each in games if (found := await _of_game(redis, scopes, each))]
    steps = [
        point
        for scope in scopes
        if (person := scope.journal.number_of(scope.reader))
        for each in games
        for run in scope.span.runs.get(each, ())
        for point in await sums.curve(redis, scope.journal, each, run, person)
    ]
    return Statistics(by_game, _running(sorted(steps, key=lambda point: point.at)))


async def _of_game(redis: Redis, scopes: Sequence[Scope], game: str) -> GameStatistics | None:
    own: Counter[str] = Counter()
    opponents: dict[str, Opponent] = {}
    for scope in scopes:
        counted = await counters.read(redis, scope.journal, scope.span, game, scope.reader)
        own.update(counted.own[scope.reader])
        met = [other for who, other in counted.pairs if who == scope.reader and other != counters.COMPUTERS]
        for other, name in (await names_of(redis, scope.room.id, met)).items():
            known = opponents.setdefault(other, Opponent(other, scope.room.id, name, {}, {}))
            _add(known.yours, counted.pairs[scope.reader, other])
            _add(known.theirs, counted.pairs[other, scope.reader])
    if not own["hands"]:
        return None
    kinds = [HandKind(name.removeprefix(HAND_PREFIX), n) for name, n in own.most_common() if _is_kind(name)]
    return GameStatistics(
        game,
        {name: amount for name, amount in own.items() if not _is_kind(name)},
        kinds,
        sorted(opponents.values(), key=lambda each: (-each.yours["hands"], each.name or "", each.person)),
    )


def _is_kind(counter: str) -> bool:
    return counter.startswith(HAND_PREFIX)


def _add(total: dict[str, int], more: Counter[str]) -> None:
    for name, amount in more.items():
        total[name] = total.get(name, 0) + amount


def _running(steps: Sequence[sums.Point]) -> list[CurvePoint]:
    points, hands, net = [], 0, 0
    for step in steps:
        hands, net = hands + step.hands, net + step.net
        points.append(CurvePoint(step.at, hands, net))
    return points[::-1][:: len(points) // _MOST_POINTS + 1][::-1]
