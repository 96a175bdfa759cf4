"""Which day a moment belongs to, for tasks, streaks and weeks, and from which games its tasks are drawn.

A room's time zone, its games and their rewards can change, while an audit must find the same day for a hand
years later. So the calendar notes each change when it takes effect: on the next day that has had no hand yet.
"""

from datetime import date, timedelta
from typing import NamedTuple

from msgspec import Struct

from engine.games import CURRENT
from service.league.state import read_league
from service.rooms import zones
from service.rooms.room import Room
from service.store import keys
from service.store.transaction import Address, Transaction

CALENDAR_FIELD = "calendar"
_ONE_DAY = timedelta(days=1)

Versions = tuple[tuple[str, int], ...]
"""The games whose rewards are past their first version, each with its version."""


class Day(NamedTuple):
    date: date
    zone: str
    games: tuple[str, ...]
    versions: Versions = ()

    @property
    def ends(self) -> int:
        return zones.end_of(self.date, self.zone)


class Era(Struct, frozen=True, array_like=True):
    since: int
    first_day: date
    """So that moving the zone westwards never brings a day round again."""
    zone: str
    games: tuple[str, ...]
    versions: Versions = ()


class Calendar(Struct):
    eras: list[Era] = []
    """In the order in which they began, which is that of `since` unless the clock has been wrong."""
    last_played: date = date.min

    def day_at(self, moment: int, era: int | None = None) -> Day:
        """The moment's day in the era of that index, or else in the latest that had begun."""
        if not self.eras:
            raise LookupError("the room's calendar is missing")
        begun = (each for each in reversed(self.eras) if each.since <= moment)
        found = next(begun, self.eras[0]) if era is None else self.eras[era]
        local = zones.local(moment, found.zone).date()
        return Day(max(local, found.first_day), found.zone, found.games, found.versions)

    def turn_to(self, now: int, zone: str, games: tuple[str, ...], versions: Versions = ()) -> Day:
        day = self.day_at(now, -1) if self.eras else None
        if day and self.last_played > (local := zones.local(now, day.zone).date()) + zones.WIDEST_GAP:
            self.last_played = local  # A clock that had jumped ahead has been put right.
            self.eras.append(Era(now, local, day.zone, day.games, day.versions))
        elif day is None or (day.date > self.last_played and day != Day(day.date, zone, games, versions)):
            self.eras.append(Era(now, self.last_played + _ONE_DAY, zone, games, versions))
        day = self.day_at(now, -1)
        self.last_played = max(self.last_played, day.date)
        return day


def edit_calendar(transaction: Transaction) -> Calendar:
    return transaction.edit(_address(transaction), Calendar, Calendar())


def today(transaction: Transaction, room: Room, newest: Versions = ()) -> Day:
    """The day as a hand that ended now would find it. Its date and zone don't depend on `newest`."""
    stored = transaction.find(_address(transaction), Calendar) or Calendar()
    return _turn(transaction, room, Calendar(list(stored.eras), stored.last_played), newest)


def settle_today(transaction: Transaction, room: Room, newest: Versions) -> Day:
    """Fixes the day's zone, games and rewards until its end."""
    return _turn(transaction, room, edit_calendar(transaction), newest)


def _turn(transaction: Transaction, room: Room, calendar: Calendar, newest: Versions) -> Day:
    events_only = read_league(transaction).events_only
    games = [game for game in open_games(room) if game not in events_only] or open_games(room) or CURRENT
    return calendar.turn_to(transaction.now, room.settings.zone, tuple(sorted(games)), newest)


def _address(transaction: Transaction) -> Address:
    return Address(keys.room(transaction.room), CALENDAR_FIELD)


def open_games(room: Room) -> list[str]:
    return [game for game in CURRENT if game not in room.settings.closed_games]
