"""Which day's tasks a moment belongs to, and from which games they are drawn.

A room's time zone and games can change, while an audit must find the same day for a hand years later. So the
calendar notes each change when it first takes effect: on the next day that has had no hand yet.
"""

from bisect import bisect_right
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


class Day(NamedTuple):
    date: date
    zone: str
    games: tuple[str, ...]

    @property
    def ends(self) -> int:
        return zones.end_of(self.date, self.zone)


class Era(Struct, frozen=True, array_like=True):
    since: int
    first_day: date
    """So that moving the zone westwards never brings a day round again."""
    zone: str
    games: tuple[str, ...]


class Calendar(Struct):
    eras: list[Era] = []
    last_played: date = date.min

    def day_at(self, moment: int) -> Day:
        if not self.eras:
            raise LookupError("the room's calendar is missing")
        era = self.eras[max(0, bisect_right(self.eras, moment, key=lambda era: era.since) - 1)]
        local = zones.local(moment, era.zone).date()
        return Day(max(local, era.first_day), era.zone, era.games)

    def turn_to(self, now: int, zone: str, games: tuple[str, ...]) -> Day:
        day = self.day_at(now) if self.eras else None
        if day is None or (day.date > self.last_played and (day.zone, day.games) != (zone, games)):
            self.eras.append(Era(now, self.last_played + _ONE_DAY, zone, games))
        day = self.day_at(now)
        self.last_played = max(self.last_played, day.date)
        return day


async def today(transaction: Transaction, room: Room) -> Day:
    """Once this is committed, the day's zone and games stand until its end."""
    address = Address(keys.room(room.id), CALENDAR_FIELD)
    calendar = await transaction.find(address, Calendar) or transaction.add(address, Calendar())
    events_only = (await read_league(transaction)).events_only
    games = [game for game in open_games(room) if game not in events_only] or open_games(room) or CURRENT
    return calendar.turn_to(transaction.now, room.settings.zone, tuple(sorted(games)))


def open_games(room: Room) -> list[str]:
    return [game for game in CURRENT if game not in room.settings.closed_games]
