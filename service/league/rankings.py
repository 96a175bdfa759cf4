"""Winnings from play, as running totals in sorted sets: a ranking's cost follows people, never hands."""

from collections.abc import Collection
from datetime import date
from typing import Literal, get_args

from msgspec import Struct

from service.league.days import today
from service.league.state import League, read_league
from service.rooms.room import Room, load_member
from service.store import keys
from service.store.transaction import Transaction

Period = Literal["week", "season", "event"]
Tally = Period | Literal["last_season"]
"""The last season's is kept only while its leaders wait for a hand."""
Board = Literal["people", "computers"]
"""A match that began with a computer in it counts on a board of its own."""

PERIODS: tuple[Period, ...] = get_args(Period)
BOARDS: tuple[Board, ...] = get_args(Board)
SHOWN = 10
MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_WEEKS_KEPT = 4
"""By count and not by a key's expiry, which a clock that jumps ahead would bring forward."""


class Rank(Struct, frozen=True):
    place: int
    """People with equal winnings share one."""
    person: str
    name: str
    """Empty once it has been erased."""
    chips: int

    @property
    def medal(self) -> str | None:
        """The medal of one of the first three, if they are ahead."""
        return MEDALS.get(self.place) if self.chips > 0 else None


class Rankings:
    """One room's rankings on one day. Those barred from them are counted still, but never shown."""

    def __init__(self, transaction: Transaction, league: League, day: date) -> None:
        self._transaction, self._league = transaction, league
        self._hidden = [*league.barred_from("ranking"), *league.hidden_for_good]
        year, week, _ = day.isocalendar()
        self._week = f"{league.season}:{year}-W{week}"

    @classmethod
    def of(cls, transaction: Transaction, room: Room) -> "Rankings":
        """The rankings as they stand today."""
        return cls(transaction, read_league(transaction), today(transaction, room).date)

    def add(self, tallies: Collection[Tally], board: Board, winnings: dict[str, int]) -> None:
        for tally in tallies:
            for person, chips in winnings.items():
                self._transaction.write("ZINCRBY", self._key(tally, board), chips, person)
        if "week" in tallies and self._week not in self._league.weeks:
            self._keep_week()

    @property
    def periods(self) -> list[Period]:
        return [period for period in PERIODS if period != "event" or self._league.event]

    def clear(self, tally: Tally) -> None:
        self._drop(self._name(tally))

    def clear_weeks(self) -> None:
        for week in {self._week, *self._league.weeks}:
            self._drop(week)
        self._league.weeks = []

    def copy(self, source: Tally, target: Tally) -> None:
        for board in BOARDS:
            self._transaction.write("ZUNIONSTORE", self._key(target, board), 1, self._key(source, board))

    def leaders(self, period: Tally, board: Board) -> list[Rank]:
        best = self._transaction.query(
            "ZRANGE", self._key(period, board), 0, SHOWN + len(self._hidden) - 1, "REV"
        )
        shown = [person.decode() for person in best if person.decode() not in self._hidden][:SHOWN]
        totals = self._totals(period, board, shown)
        return [
            self._rank(1 + sum(other > chips for other in totals.values()), person, chips)
            for person, chips in totals.items()
        ]

    def rank_of(self, person: str, period: Period, board: Board) -> Rank | None:
        totals = self._totals(period, board, [person, *self._hidden])
        if person in self._hidden or person not in totals:
            return None
        chips = totals[person]
        ahead = self._transaction.query("ZCOUNT", self._key(period, board), f"({chips}", "+inf")
        return self._rank(1 + ahead - sum(other > chips for other in totals.values()), person, chips)

    def _totals(self, period: Tally, board: Board, people: list[str]) -> dict[str, int]:
        scores = self._transaction.query("ZMSCORE", self._key(period, board), *people) if people else []
        return {person: int(score) for person, score in zip(people, scores, strict=True) if score is not None}

    def _rank(self, place: int, person: str, chips: int) -> Rank:
        return Rank(place, person, load_member(self._transaction, person).name, chips)

    def _keep_week(self) -> None:
        weeks = self._league.weeks
        weeks.append(self._week)
        for board in BOARDS:  # Release 1f81f1d gave them an expiry.
            self._transaction.write("PERSIST", self._key("week", board))
        while len(weeks) > _WEEKS_KEPT:
            self._drop(weeks.pop(0))

    def _drop(self, name: str) -> None:
        for board in BOARDS:
            self._transaction.write("UNLINK", ranking_key(self._transaction.room, name, board))

    def _name(self, tally: Tally) -> str:
        return self._week if tally == "week" else tally

    def _key(self, tally: Tally, board: Board) -> str:
        return ranking_key(self._transaction.room, self._name(tally), board)


def ranking_key(room: str, name: str, board: Board) -> str:
    return keys.of_room(room, f"top:{name}:{board}")
