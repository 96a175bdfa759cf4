"""The daily tasks. A person's three follow from a plain hash, which no hand's seed has any part in."""

import hashlib
from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

from replays.summary import Summary
from service.league.days import Day

PER_DAY = 3


class Task(NamedTuple):
    name: str
    """Its text is `task.<name>`, and its ledger entry names it."""
    game: str
    goal: int
    """In hands."""
    chips: int
    counts: Callable[[Any], bool]
    """Takes the game's own kind of `Summary`."""


def _won_with(*beginnings: str) -> Callable[[Summary], bool]:
    return lambda seat: seat.won and (seat.hand or "").startswith(beginnings)


_ABOVE_POINTS = ("shigoro", "triple", "pinzoro")

POOL = (
    Task("dice_play", "chinchiro", 10, 100, lambda seat: True),
    Task("dice_win", "chinchiro", 5, 100, lambda seat: seat.won),
    Task("dice_high", "chinchiro", 3, 150, _won_with("point_5", "point_6", *_ABOVE_POINTS)),
    Task("dice_low", "chinchiro", 2, 150, _won_with("point_1", "point_2", "point_3", "point_4")),
    Task("dice_big", "chinchiro", 2, 200, _won_with(*_ABOVE_POINTS)),
    Task("tiles_play", "zhuoji", 4, 150, lambda seat: True),
    Task("tiles_safe", "zhuoji", 3, 100, lambda seat: not seat.dealt_in),
    Task("tiles_ready", "zhuoji", 3, 150, lambda seat: seat.ready),
    Task("tiles_chickens", "zhuoji", 2, 150, lambda seat: seat.chickens > 0),
    Task("tiles_win", "zhuoji", 2, 200, lambda seat: seat.won),
)
"""An audit draws past days' tasks from this pool too, so a change to it must keep the old one for them."""
TASKS = {task.name: task for task in POOL}


@lru_cache(4096)
def tasks_for(room: str, person: str, day: Day) -> tuple[Task, ...]:
    """At least one for each of the day's games, so that a player of only one is never left out."""

    def lot(task: Task) -> bytes:
        return hashlib.sha256(f"{room}:{person}:{day.date}:{task.name}".encode()).digest()

    drawn = sorted((task for task in POOL if task.game in day.games), key=lot)
    one_of_each = {task.game: task for task in reversed(drawn)}.values()
    chosen = list(dict.fromkeys([*one_of_each, *drawn]))[:PER_DAY]
    return tuple(task for task in POOL if task in chosen)
