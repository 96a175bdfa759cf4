"""Everybody who has one table open. A commit is read once for all of them."""

import asyncio
from collections.abc import Collection
from typing import Protocol

from engine.refusal import Refusal
from service.rooms.people import Person
from service.services import Services
from service.store.connection import REDIS_TROUBLE
from service.tables.croupier import Croupier
from service.tables.desk import turned_away
from service.tables.views import TableView, table_views
from service.tasks import report


class Onlooker(Protocol):
    person: Person

    async def show(self, sight: TableView | Refusal, now: int) -> None:
        """Never waits, so that one slow socket delays no other, and views leave in the order of commits."""

    def drop(self) -> None: ...


class Gallery:
    def __init__(self, services: Services, table: str) -> None:
        self.table = table
        self.onlookers: set[Onlooker] = set()
        self.stale = asyncio.Event()
        self._services = services

    async def keep_showing(self) -> None:
        while True:
            await self.stale.wait()
            await self.catch_up()

    async def catch_up(self) -> None:
        """Shows everybody the latest commit that this process has heard of, unless that has been done."""

        async def look(croupier: Croupier) -> dict[Onlooker, TableView | Refusal]:
            self.stale.clear()
            return await self._sights(croupier, list(self.onlookers))

        if not self.stale.is_set():
            return
        try:
            await self._show(await self._services.desk.glance(self.table, look))
        except Exception as error:
            # They reconnect, and are sent the table as it is by then.
            self.stale.clear()
            for onlooker in self.onlookers:
                onlooker.drop()
            if not isinstance(error, (Refusal, *REDIS_TROUBLE)):
                report("showing a table", error)

    async def refresh(self, onlooker: Onlooker) -> None:
        """Asks Redis, in case the news of a commit got lost."""
        await self._show(await self._services.desk.read(self.table, lambda at: self._sights(at, [onlooker])))

    async def _sights(
        self, croupier: Croupier, onlookers: Collection[Onlooker]
    ) -> dict[Onlooker, TableView | Refusal]:
        guests, invitation = croupier.table.guests, self._services.links.invitation(croupier.table)
        admitted = [onlooker for onlooker in onlookers if onlooker.person.id in guests]
        views = await table_views(croupier, [onlooker.person.id for onlooker in admitted], invitation)
        sights: dict[Onlooker, TableView | Refusal] = dict(zip(admitted, views, strict=True))
        return sights | {onlooker: turned_away(croupier) for onlooker in onlookers if onlooker not in sights}

    async def _show(self, sights: dict[Onlooker, TableView | Refusal]) -> None:
        now = self._services.parlour.pace.now()
        for onlooker, sight in sights.items():
            await onlooker.show(sight, now)
