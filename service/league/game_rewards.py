"""What a game gives the league: its tasks, streaks and experience."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple


class Task(NamedTuple):
    name: str
    """Its text is `task.<name>`. Ledgers name it, so a task with another goal needs another name."""
    game: str
    goal: int
    """In hands."""
    chips: int
    counts: Callable[[Any], bool]
    """Whether a hand counts, by the game's own kind of `Summary`."""


@dataclass(frozen=True)
class GameRewards:
    """One version of a game's rewards.

    An audit earns every past reward again, so a version never changes once it is released. A new one is
    listed after it, and holds in each room from the next day that has had no hand.
    """

    version: int = 1
    sign: str = "🎯"
    """The emoji that marks the game's tasks, streaks and events."""
    experience: int = 1
    """For each hand played, whatever its stake and result."""
    streaks: Mapping[int, int] = field(default_factory=dict)
    """Chips by wins in a row at one table."""
    tasks: Sequence[Task] = ()
