"""A person's running totals and best hands, kept by room and game so that reading them scans nothing."""

import struct
from collections import Counter, defaultdict

from redis.asyncio import Redis

from replays.games import REPLAYS
from replays.summary import Summary
from service.history.entries import Played, decode, encode
from service.store import keys
from service.store.connection import call

BEST_KEPT = 3
"""For each room and game."""

_MERIT = struct.Struct(">HQQ")
"""Rank, chips and time. Big-endian, so that Redis orders hands by comparing their bytes."""
_CHIPS_BIAS = 2**63


def figures_in(summary: Summary) -> dict[str, int]:
    """What one hand adds to a person's totals: those of every game, then the game's own."""
    shared = {"hands": 1, "net": summary.net, "won": int(summary.won), "lost": int(summary.lost)}
    return shared | summary.figures


def figure_names() -> list[str]:
    """The names of all the games' figures together."""
    return list(dict.fromkeys(name for listed in REPLAYS.values() for name in figures_in(listed.summary())))


def figures_key(person: str) -> str:
    """A hash from `<room>:<game>:<figure>` to its total."""
    return keys.of_person(person, "figures")


def best_key(person: str) -> str:
    """A sorted set of `<room>:<game>:<merit><entry>`, all with one score."""
    return keys.of_person(person, "best")


def candidate(played: Played, rank: int) -> bytes:
    return _MERIT.pack(rank, played.net + _CHIPS_BIAS, played.at) + encode(played)


async def figures_of(redis: Redis, person: str, room: str | None = None) -> dict[str, Counter[str]]:
    """The totals by game, for those that the person has played: in one room, or in all."""
    totals: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for field, total in (await call(redis, "HGETALL", figures_key(person))).items():
        where, game, figure = field.decode().split(":")
        if room in (None, where):
            totals[game][figure] += int(total)
    return dict(sorted(totals.items()))


async def best_hands(redis: Redis, person: str, room: str | None = None) -> dict[str, list[Played]]:
    """The best hands by game, best first: the higher hand, then the one that won more, then the later."""
    members = await call(redis, "ZRANGE", best_key(person), 0, -1)
    ranked = sorted((member.split(b":", 2)[2] for member in members), reverse=True)
    best: dict[str, list[Played]] = {}
    for played in decode(each[_MERIT.size :] for each in ranked):
        if room in (None, played.room):
            best.setdefault(played.game, []).append(played)
    return best
