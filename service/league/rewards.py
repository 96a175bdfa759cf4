"""What a hand earns besides its winnings.

Each reward is fixed and comes once a day or once for good, so no run of minimum bets can mint much.
Only the order of hands within a table matters, and records keep that, so an audit can earn them all again.
"""

from bisect import bisect_right
from collections.abc import Collection, Iterator
from datetime import date
from typing import NamedTuple

from msgspec import Struct

from replays.summary import Summary
from service.league.days import Day
from service.league.tasks import TASKS, tasks_for
from service.rooms.wallets import Kind
from service.store import keys
from service.store.transaction import Address, Transaction
from service.texts import Texts

KINDS: tuple[Kind, ...] = ("task", "level", "streak")

EXPERIENCE = {"chinchiro": 1, "zhuoji": 5}
"""For each hand played, whatever its stake and result."""
LEVELS = tuple(25 * level * (level - 1) // 2 for level in range(1, 31))
"""The experience at which each level begins, from the first."""
GIFTS = {2: 200, 3: 300, 5: 500, 8: 800, 10: 1_000, 15: 1_500, 20: 2_000, 25: 2_500, 30: 3_000}
"""Chips by level."""
STREAKS = {"chinchiro": {3: 50, 5: 150, 8: 400}, "zhuoji": {2: 100, 3: 200, 4: 400}}
"""Chips by wins in a row at one table."""

_DAYS_KEPT = 3
"""The last to have been begun. A worker's clock may be behind at midnight, or be put back after a jump."""


class Reward(NamedTuple):
    kind: Kind
    source: str
    chips: int


class Played(NamedTuple):
    room: str
    table: str
    game: str
    day: Day
    seat: Summary


class Progress(Struct, array_like=True):
    """On one day."""

    tasks: dict[str, int] = {}
    best_streaks: dict[str, int] = {}
    """By game."""


class Career(Struct, array_like=True):
    """A person's play in one room."""

    person: str
    experience: int = 0
    streaks: dict[str, int] = {}
    """By table."""
    days: dict[date, Progress] = {}

    @property
    def level(self) -> int:
        return bisect_right(LEVELS, self.experience)

    def earn(self, hand: Played) -> list[Reward]:
        progress = self.days.setdefault(hand.day.date, Progress())
        return [*self._tasks(hand, progress), *self._streak(hand, progress), *self._gifts(hand)]

    def forget_the_past(self, open_tables: Collection[str], today: date) -> None:
        """A day that only a wrong clock has reached is kept, as its rewards must not be paid again."""
        self.streaks = {table: wins for table, wins in self.streaks.items() if wins and table in open_tables}
        latest = list(self.days)[-_DAYS_KEPT:]
        self.days = {day: progress for day, progress in self.days.items() if day >= today or day in latest}

    def _tasks(self, hand: Played, progress: Progress) -> Iterator[Reward]:
        for task in tasks_for(hand.room, self.person, hand.day):
            done = progress.tasks.get(task.name, 0)
            if task.game == hand.game and done < task.goal and task.counts(hand.seat):
                progress.tasks[task.name] = done + 1
                if done + 1 == task.goal:
                    yield Reward("task", f"{hand.day.date}:{task.name}", task.chips)

    def _streak(self, hand: Played, progress: Progress) -> Iterator[Reward]:
        """A hand that is neither won nor costs anything leaves a streak as it is."""
        if not hand.seat.won:
            if hand.seat.net < 0:
                self.streaks.pop(hand.table, None)
            return
        wins = self.streaks[hand.table] = self.streaks.get(hand.table, 0) + 1
        best = progress.best_streaks.get(hand.game, 0)
        progress.best_streaks[hand.game] = max(best, wins)
        for length, chips in STREAKS[hand.game].items():
            if best < length <= wins:
                yield Reward("streak", f"{hand.day.date}:{hand.game}:{length}", chips)

    def _gifts(self, hand: Played) -> Iterator[Reward]:
        before = self.level
        self.experience += EXPERIENCE[hand.game]
        for level, chips in GIFTS.items():
            if before < level <= self.level:
                yield Reward("level", str(level), chips)


def reward_name(kind: Kind, source: str, texts: Texts) -> str:
    """What a ledger entry was paid for, in plain text: "Task: Win 5 rounds of dice"."""
    match kind, source.split(":"):
        case "task", [_, name] if name in TASKS:
            return texts("reward.task", task=texts(f"task.{name}", goal=TASKS[name].goal))
        case "streak", [_, game, wins] if game in STREAKS:
            return texts(f"reward.streak.{game}", wins=wins)
        case "level", [level]:
            return texts("reward.level", level=level)
    return texts(f"entry.{kind}")


def edit_career(transaction: Transaction, person: str) -> Career:
    address = Address(keys.room(transaction.room), f"career:{person}")
    return transaction.edit(address, Career, Career(person))
