"""What each kind of grant must have paid. Every ledger kind but "hand" needs a line in `GRANTS`."""

from collections.abc import Callable
from datetime import date
from typing import Any

from engine.hand import Hand
from service.league.days import Calendar
from service.league.rewards import GIFTS, STREAKS, Career, Played
from service.league.scoring import players
from service.league.tasks import POOL
from service.records.hand_info import HandInfo
from service.rooms.wallets import DAILY_CHIPS, DAILY_FLOOR, WELCOME_CHIPS, Entry

_TASKS = {task.name: task.chips for task in POOL}
_LEVELS = {str(level): chips for level, chips in GIFTS.items()}
_STREAKS = {f"{game}:{wins}": chips for game, bonuses in STREAKS.items() for wins, chips in bonuses.items()}


def _welcome(entry: Entry) -> int | None:
    return WELCOME_CHIPS if entry.source == "" else None


def _daily(entry: Entry) -> int | None:
    try:
        date.fromisoformat(entry.source.partition("#")[0])
    except ValueError:
        return None
    return max(DAILY_CHIPS, DAILY_FLOOR - (entry.after - entry.chips))


GRANTS: dict[str, Callable[[Entry], int | None]] = {
    "welcome": _welcome,
    "daily": _daily,
    "task": lambda entry: _TASKS.get(entry.source.partition(":")[2]),
    "level": lambda entry: _LEVELS.get(entry.source),
    "streak": lambda entry: _STREAKS.get(entry.source.partition(":")[2]),
}
"""The chips due for an entry, or None if its source names no such grant. Each source is paid once."""


class Earnings:
    """The rewards that one room's finished hands earn. It needs each table's hands in their order."""

    def __init__(self, calendar: Calendar) -> None:
        self._calendar = calendar
        self._careers: dict[str, Career] = {}
        self.by_person: dict[str, dict[tuple[str, str], int]] = {}
        """Chips, by kind and source."""

    def count(self, hand_info: HandInfo, hand: Hand[Any]) -> None:
        if not (hand.ended and hand_info.was_played):
            return
        day = self._calendar.day_at(hand.ended.at, hand_info.era)
        for person, seat in players(hand_info, hand).items():
            career = self._careers.setdefault(person, Career(person))
            for kind, source, chips in career.earn(
                Played(hand_info.room, hand_info.table, hand.game.name, day, seat)
            ):
                self.by_person.setdefault(person, {})[kind, source] = chips
