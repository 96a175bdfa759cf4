"""Everybody who has one table open. A commit is read once for all of them, and a play not at all."""

import asyncio
from collections.abc import Collection
from typing import Protocol

from engine.refusal import Refusal
from service.rooms.people import Person
from service.services import Services
from service.store.connection import Contended
from service.store.transaction import Commit
from service.tables.admission import turned_away
from service.tables.croupier import Croupier
from service.tables.plays import Follower
from service.tables.views import TableView, table_views
from service.tasks import report


class Onlooker(Protocol):
    """Showing never waits, so one slow socket delays no other, and views leave in the order of commits."""

    person: Person
    takes_plays: bool

    async def show(self, sight: TableView | Refusal, follower: Follower | None, now: int) -> None: ...

    async def show_play(self, follower: Follower, now: int) -> None: ...

    def drop(self) -> None: ...


_Sights = dict[Onlooker, TableView | Refusal]


class Gallery:
    def __init__(self, services: Services, table: str) -> None:
        self.table = table
        self.onlookers: set[Onlooker] = set()
        self._services, self._now = services, services.parlour.pace.now
        self._stale = asyncio.Event()
        self._follower: Follower | None = None

    def notice(self, commit: Commit | None) -> None:
        """The room has changed: by `commit`, if it was this process that changed it."""
        news = self._follower.take_in(commit) if commit and self._follower else "lost"
        if news == "lost":
            self._follower = None
        if news != "elsewhere":
            self._stale.set()

    async def keep_showing(self) -> None:
        while True:
            await self._stale.wait()
            await self.catch_up()

    async def catch_up(self) -> None:
        """Shows everybody the latest commit that this process has heard of, unless that has been done."""
        if not self._stale.is_set():
            return
        try:
            if self._follower and all(onlooker.takes_plays for onlooker in self.onlookers):
                await self._show_play(self._follower)
            else:
                await self._show(*await self._services.desk.glance(self.table, self._look))
        except Exception as error:
            # They reconnect, and are sent the table as it is by then.
            self._stale.clear()
            self._follower = None
            for onlooker in self.onlookers:
                onlooker.drop()
            if isinstance(error, Contended) or not isinstance(error, Refusal):
                report("showing a table", error)

    async def refresh(self, onlooker: Onlooker) -> None:
        """Asks Redis, in case the news of a commit got lost."""

        async def look(croupier: Croupier) -> tuple[_Sights, Follower | None]:
            return await self._sights(croupier, [onlooker]), Follower.at(croupier)

        await self._show(*await self._services.desk.read(self.table, look))

    async def _look(self, croupier: Croupier) -> tuple[_Sights, Follower | None]:
        self._stale.clear()
        follower = self._follower = Follower.at(croupier)
        return await self._sights(croupier, list(self.onlookers)), follower

    async def _sights(self, croupier: Croupier, onlookers: Collection[Onlooker]) -> _Sights:
        guests, invitation = croupier.table.guests, self._services.links.invitation(croupier.table)
        admitted = [onlooker for onlooker in onlookers if onlooker.person.id in guests]
        views = await table_views(croupier, [onlooker.person.id for onlooker in admitted], invitation)
        sights: _Sights = dict(zip(admitted, views, strict=True))
        return sights | {onlooker: turned_away(croupier) for onlooker in onlookers if onlooker not in sights}

    async def _show(self, sights: _Sights, follower: Follower | None) -> None:
        now = self._now()
        for onlooker, sight in sights.items():
            await onlooker.show(sight, follower, now)

    async def _show_play(self, follower: Follower) -> None:
        self._stale.clear()
        now = self._now()
        for onlooker in self.onlookers:
            await onlooker.show_play(follower, now)
