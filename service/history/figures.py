"""A person's running totals and best hands, kept by room and game so that reading them scans nothing."""

import struct
from collections import Counter, defaultdict

from msgspec import Struct
from redis.asyncio import Redis

from replays.summary import Summary
from service.history.entries import Played, decode, encode
from service.store import keys
from service.store.connection import call

BEST_KEPT = 3
"""For each room and game."""

_MERIT = struct.Struct(">HQQ")
"""Rank, chips and time. Big-endian, so that Redis orders hands by comparing their bytes."""
_CHIPS_BIAS = 2**63


class Figures(Struct, frozen=True):
    hands: int = 0
    net: int = 0
    won: int = 0
    lost: int = 0
    """Hands in which they dealt in, or lost chips without winning."""
    dealt_in: int = 0
    ready: int = 0
    self_draws: int = 0
    chickens: int = 0
    kongs: int = 0

    @classmethod
    def of(cls, summary: Summary) -> "Figures":
        return cls(1, summary.net, int(summary.won), int(summary.lost), **summary.figures)


def figures_key(person: str) -> str:
    """A hash from `<room>:<game>:<figure>` to its total."""
    return keys.of_person(person, "figures")


def best_key(person: str) -> str:
    """A sorted set of `<room>:<game>:<merit><entry>`, all with one score."""
    return keys.of_person(person, "best")


def candidate(played: Played, rank: int) -> bytes:
    return _MERIT.pack(rank, played.net + _CHIPS_BIAS, played.at) + encode(played)


async def figures_of(redis: Redis, person: str, room: str | None = None) -> dict[str, Figures]:
    """By game, for those that the person has played: in one room, or in all."""
    totals: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for field, total in (await call(redis, "HGETALL", figures_key(person))).items():
        where, game, figure = field.decode().split(":")
        if room in (None, where):
            totals[game][figure] += int(total)
    return {game: Figures(**totals[game]) for game in sorted(totals)}


async def best_hands(redis: Redis, person: str, room: str | None = None) -> dict[str, list[Played]]:
    """By game, best first: the higher hand, then the one that won more, then the later."""
    members = await call(redis, "ZRANGE", best_key(person), 0, -1)
    best: dict[str, list[Played]] = {}
    for ranked in sorted((member.split(b":", 2)[2] for member in members), reverse=True):
        played = decode(ranked[_MERIT.size :])
        if room in (None, played.room):
            best.setdefault(played.game, []).append(played)
    return best
