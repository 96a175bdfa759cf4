"""Everybody who has one table open. A commit is read once for all of them, and a play not at all."""

import asyncio
from collections.abc import Collection
from typing import Any, Protocol

from engine.refusal import Refusal
from service.records.links import Links
from service.redis_errors import Contended
from service.rooms.people import Person
from service.store.transaction import Commit
from service.tables.admission import turned_away
from service.tables.croupier import Croupier
from service.tables.table_store import TableStore
from service.tables.viewing import table_views
from service.tables.views import HandViewCache, TableView
from service.tasks import report


class Subscriber(Protocol):
    """Showing never waits, so one slow socket delays no other, and views leave in the order of commits."""

    person: Person
    takes_plays: bool

    async def show(self, sight: TableView | Refusal, cache: HandViewCache | None, now: int) -> None: ...

    async def show_play(self, cache: HandViewCache, now: int) -> None: ...

    def drop(self) -> None: ...


_Sights = dict[Subscriber, TableView | Refusal]


class TableFeed:
    def __init__(self, table_store: TableStore, links: Links, table: str) -> None:
        self.table = table
        self.subscribers: set[Subscriber] = set()
        self._table_store, self._links, self._now = table_store, links, table_store.store.pace.now
        self._flows = table_store.flows
        self._stale = asyncio.Event()
        self._cache: HandViewCache | None = None

    def notice(self, commit: Commit | None) -> None:
        """The room has changed: by `commit`, if it was this process that changed it."""
        news = self._cache.take_in(commit) if commit and self._cache else "lost"
        if news == "lost":
            self._cache = None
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
            if self._cache and all(subscriber.takes_plays for subscriber in self.subscribers):
                await self._show_play(self._cache)
            else:
                await self._show(*await self._table_store.read(self.table, self._look, fresh=False))
        except Exception as error:
            # They reconnect, and are sent the table as it is by then.
            self._stale.clear()
            self._cache = None
            for subscriber in self.subscribers:
                subscriber.drop()
            if isinstance(error, Contended) or not isinstance(error, Refusal):
                report("showing a table", error)

    async def refresh(self, subscriber: Subscriber) -> None:
        """Asks Redis, in case the news of a commit got lost."""

        def look(croupier: Croupier[Any]) -> tuple[_Sights, HandViewCache | None]:
            return self._sights(croupier, [subscriber]), self._flows.of(croupier).view_cache(croupier)

        await self._show(*await self._table_store.read(self.table, look))

    def _look(self, croupier: Croupier[Any]) -> tuple[_Sights, HandViewCache | None]:
        self._stale.clear()
        cache = self._cache = self._flows.of(croupier).view_cache(croupier)
        return self._sights(croupier, list(self.subscribers)), cache

    def _sights(self, croupier: Croupier[Any], subscribers: Collection[Subscriber]) -> _Sights:
        guests, invitation = (
            croupier.table.guests,
            self._links.invitation(croupier.table.id, croupier.table.invitation),
        )
        admitted = [subscriber for subscriber in subscribers if subscriber.person.id in guests]
        views = table_views(
            self._flows.of(croupier), croupier, [subscriber.person.id for subscriber in admitted], invitation
        )
        sights: _Sights = dict(zip(admitted, views, strict=True))
        return sights | {
            subscriber: turned_away(croupier) for subscriber in subscribers if subscriber not in sights
        }

    async def _show(self, sights: _Sights, cache: HandViewCache | None) -> None:
        now = self._now()
        for subscriber, sight in sights.items():
            await subscriber.show(sight, cache, now)

    async def _show_play(self, cache: HandViewCache) -> None:
        self._stale.clear()
        now = self._now()
        for subscriber in self.subscribers:
            await subscriber.show_play(cache, now)
