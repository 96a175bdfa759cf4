"""Winnings from play, as running totals in sorted sets: a ranking's cost follows people, never hands."""

from datetime import timedelta
from typing import Literal, get_args

from msgspec import Struct

from service.league.state import League
from service.rooms.room import Room, load_member
from service.store import keys
from service.store.transaction import Transaction

Period = Literal["week", "season", "event"]
Board = Literal["people", "computers"]
"""A hand with any computer seat counts on a board of its own."""

PERIODS: tuple[Period, ...] = get_args(Period)
BOARDS: tuple[Board, ...] = get_args(Board)
SHOWN = 10
MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_WEEK_KEPT = timedelta(days=14)
"""After its last hand."""


class Place(Struct, frozen=True):
    place: int
    """People with equal winnings share one."""
    person: str
    name: str
    """Empty once it has been erased."""
    chips: int


class Rankings:
    """One room's, at the transaction's moment. Those barred from them are counted still, but never shown."""

    def __init__(self, transaction: Transaction, room: Room, league: League) -> None:
        self._transaction, self._room, self._league = transaction, room, league
        self._hidden = league.barred_from("ranking")

    def add(self, game: str, board: Board, winnings: dict[str, int]) -> None:
        event = self._league.running_event(self._transaction.now)
        for period in PERIODS:
            if period != "event" or (event and event.game == game):
                for person, chips in winnings.items():
                    self._transaction.write("ZINCRBY", self._key(period, board), chips, person)
        self._transaction.write("EXPIRE", self._key("week", board), int(_WEEK_KEPT.total_seconds()))

    @property
    def periods(self) -> list[Period]:
        return [period for period in PERIODS if period != "event" or self._league.event]

    def clear(self, period: Period) -> None:
        for board in BOARDS:
            self._transaction.write("UNLINK", self._key(period, board))

    async def leaders(self, period: Period, board: Board) -> list[Place]:
        best = await self._transaction.query(
            "ZRANGE", self._key(period, board), 0, SHOWN + len(self._hidden) - 1, "REV"
        )
        shown = [person.decode() for person in best if person.decode() not in self._hidden][:SHOWN]
        totals = await self._totals(period, board, shown)
        return [
            await self._place(1 + sum(other > chips for other in totals.values()), person, chips)
            for person, chips in totals.items()
        ]

    async def place_of(self, person: str, period: Period, board: Board) -> Place | None:
        totals = await self._totals(period, board, [person, *self._hidden])
        if person in self._hidden or person not in totals:
            return None
        chips = totals[person]
        ahead = await self._transaction.query("ZCOUNT", self._key(period, board), f"({chips}", "+inf")
        return await self._place(1 + ahead - sum(other > chips for other in totals.values()), person, chips)

    async def _totals(self, period: Period, board: Board, people: list[str]) -> dict[str, int]:
        scores = await self._transaction.query("ZMSCORE", self._key(period, board), *people) if people else []
        return {person: int(score) for person, score in zip(people, scores, strict=True) if score is not None}

    async def _place(self, place: int, person: str, chips: int) -> Place:
        return Place(place, person, (await load_member(self._transaction, person)).name, chips)

    def _key(self, period: Period, board: Board) -> str:
        name: str = period
        if period == "week":
            year, week, _ = self._room.day(self._transaction.now).isocalendar()
            name = f"{self._league.season}:{year}-W{week}"
        return keys.of_room(self._room.id, f"top:{name}:{board}")
