"""Reading a history, newest first, with a bounded amount of work for each page."""

from typing import Literal, NamedTuple

from msgspec import Struct
from redis.asyncio import Redis

from service.history.entries import Outcome, Played, decode, glance
from service.history.figures import figures_of
from service.store import keys
from service.store.connection import call

MAX_SCANNED = 2000
"""For one page. A page that has looked at this many hands ends early, and its cursor goes on from there."""
_BATCH = 200

Result = Literal["won", "lost", "dealt_in"]
"""Each is also the name of the figure that counts it."""
_OUTCOMES: dict[Result, tuple[Outcome, ...]] = {
    "won": ("won", "self_draw"),
    "lost": ("lost", "dealt_in"),
    "dealt_in": ("dealt_in",),
}


class Filter(Struct, frozen=True):
    room: str | None = None
    game: str | None = None
    result: Result | None = None

    def admits(self, room: str, game: str, outcome: Outcome) -> bool:
        return (
            self.room in (None, room)
            and self.game in (None, game)
            and (self.result is None or outcome in _OUTCOMES[self.result])
        )


class Cursor(NamedTuple):
    unread: int
    """Counted from the oldest hand, so that new hands don't shift it."""
    matches: int
    """At most this many of those pass the filter, which spares a search beyond the last."""


class Page(NamedTuple):
    hands: list[Played]
    next: Cursor | None


async def page(redis: Redis, person: str, wanted: Filter, count: int, cursor: Cursor | None = None) -> Page:
    key = keys.history(person)
    length: int = await call(redis, "LLEN", key)
    unread, matches = cursor or Cursor(length, await _matches(redis, person, wanted))
    unread, count = min(unread, length), min(count, matches)
    floor, batch = max(0, unread - MAX_SCANNED), min(count, _BATCH)
    hands: list[Played] = []
    while len(hands) < count and unread > floor:
        start = max(floor, unread - batch)
        entries = await call(redis, "LRANGE", key, start, unread - 1)
        for entry in reversed(entries):
            unread -= 1
            if wanted.admits(*glance(entry)):
                hands.append(decode(entry))
                if len(hands) == count:
                    break
        else:
            unread, batch = start, _BATCH
    matches -= len(hands)
    return Page(hands, Cursor(unread, matches) if unread and matches else None)


async def recent(redis: Redis, person: str, count: int, room: str | None = None) -> list[Played]:
    """Newest first."""
    return (await page(redis, person, Filter(room), count)).hands


async def _matches(redis: Redis, person: str, wanted: Filter) -> int:
    by_game = await figures_of(redis, person, wanted.room)
    counted = wanted.result or "hands"
    return sum(getattr(figures, counted) for game, figures in by_game.items() if wanted.game in (None, game))
