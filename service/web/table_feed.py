"""Everybody who has one table open. A commit is read once for all of them, and a play not at all."""

import asyncio
from dataclasses import dataclass
from typing import Any, Protocol

from engine.disclosure import Disclosure
from engine.refusal import Refusal
from service.records.links import Links
from service.redis_errors import Contended
from service.rooms.people import Person
from service.rooms.room import Room, room_address
from service.store.transaction import Address, Commit
from service.tables import events
from service.tables.admission import turned_away
from service.tables.croupier import Croupier
from service.tables.events import HandEvents, Position
from service.tables.table import Table, table_address
from service.tables.table_store import TableStore
from service.tables.viewing import table_views, visible_room
from service.tables.views import HandViewCache, TableView
from service.tasks import report


class Subscriber(Protocol):
    """Showing never waits, so one slow socket delays no other, and views leave in the order of commits."""

    person: Person
    takes_plays: bool
    takes_events: bool

    @property
    def has_table(self) -> bool: ...

    def show(
        self, view: TableView, news: list[HandEvents] | None, cache: HandViewCache | None, now: int
    ) -> None:
        """`news` is None if events have been missed."""

    def show_play(self, news: list[Disclosure], cache: HandViewCache, now: int) -> None: ...

    def deny(self, refusal: Refusal) -> None: ...

    def drop(self) -> None: ...


@dataclass(slots=True)
class _Shown:
    """What the views were last built from."""

    version: bytes
    documents: set[Address]
    room: Room
    kind: type[Table]
    cache: HandViewCache | None


@dataclass(slots=True)
class _Reading:
    views: dict[Subscriber, TableView | Refusal]
    news: list[HandEvents] | None
    position: Position
    shown: _Shown


class TableFeed:
    def __init__(self, table_store: TableStore, links: Links, table: str) -> None:
        self.table = table
        self.subscribers: set[Subscriber] = set()
        self._table_store, self._links, self._now = table_store, links, table_store.store.pace.now
        self._address = table_address(table)
        self._stale = asyncio.Event()
        self._shown: _Shown | None = None
        """None while the room must be read."""
        self._position = Position(0, None)

    def notice(self, commit: Commit | None) -> None:
        """The room has changed: by `commit`, if that is known."""
        try:
            if commit and self._shown and self._follow(commit, self._shown):
                return
        except Exception as error:
            self._fail(error)
        else:
            self._shown = None
            self._stale.set()

    async def keep_showing(self) -> None:
        while True:
            await self._stale.wait()
            await self.catch_up()

    async def catch_up(self) -> None:
        """Shows everybody the latest commit that this process has heard of, unless that has been done."""
        if self._stale.is_set():
            try:
                self._show(await self._table_store.read(self.table, self._read_if_changed, fresh=False))
            except Exception as error:
                self._fail(error)

    async def refresh(self) -> None:
        """Asks Redis, in case the news of a commit got lost."""
        try:
            self._show(await self._table_store.read(self.table, self._read_if_changed))
        except BaseException:
            self.notice(None)  # The read may have taken on a change that it will now never show.
            raise

    def _follow(self, commit: Commit, shown: _Shown) -> bool:
        """Shows the commit without reading the room, if it is a play or nothing that a viewer can see."""
        if commit.before != shown.version:
            return False
        snapshot, earlier = commit.snapshot, self._position.log
        shown.version = snapshot.version
        changed = shown.documents.intersection(commit.documents)
        hand = earlier.hand.opened.hand if earlier else ""
        if not changed and hand not in commit.logs:
            return True
        for address in changed:
            if address != self._address:
                room = snapshot.find(address, Room) if address == room_address(shown.room.id) else None
                if room is None or visible_room(room) != shown.room:
                    return False
        if self._address not in changed and hand not in commit.logs:
            return True
        table, log, cache = snapshot.find(self._address, shown.kind), snapshot.logs.get(hand), shown.cache
        if not (table and log and cache and cache.take_in(table, log.hand)):
            return False
        has_events = False
        for subscriber in self.subscribers:
            if not (subscriber.takes_events or subscriber.takes_plays):
                return False
            has_events |= subscriber.takes_events
        news, now = events.added(earlier, log) if has_events else [], self._now()
        self._position = Position(table.number, log)
        for subscriber in self.subscribers:
            subscriber.show_play(news, cache, now)
        return True

    def _read_if_changed(self, croupier: Croupier[Any]) -> _Reading | None:
        self._stale.clear()
        is_shown = self._shown and self._shown.version == croupier.transaction.version
        return None if is_shown and all(each.has_table for each in self.subscribers) else self._look(croupier)

    def _look(self, croupier: Croupier[Any]) -> _Reading:
        table, transaction, flow = croupier.table, croupier.transaction, self._table_store.flows.of(croupier)
        admitted = [each for each in self.subscribers if each.person.id in table.guests]
        invitation = self._links.invitation(table.id, table.invitation)
        built = table_views(flow, croupier, [each.person.id for each in admitted], invitation)
        views: dict[Subscriber, TableView | Refusal] = dict(zip(admitted, built, strict=True))
        views |= {each: turned_away(croupier) for each in self.subscribers if each not in views}
        has_events = any(each.takes_events and each.has_table for each in admitted)
        news = events.since(self._position, croupier) if has_events else []
        room, cache = visible_room(croupier.room), flow.view_cache(croupier)
        shown = _Shown(transaction.version, transaction.found, room, flow.table, cache)
        return _Reading(views, news, Position.of(croupier), shown)

    def _show(self, reading: _Reading | None) -> None:
        if reading is None:
            return
        self._position, self._shown, now = reading.position, reading.shown, self._now()
        for subscriber, view in reading.views.items():
            if isinstance(view, Refusal):
                subscriber.deny(view)
            else:
                subscriber.show(view, reading.news, reading.shown.cache, now)

    def _fail(self, error: Exception) -> None:
        """They reconnect, and are sent the table as it is by then."""
        self._stale.clear()
        self._shown = None
        for subscriber in self.subscribers:
            subscriber.drop()
        if isinstance(error, Contended) or not isinstance(error, Refusal):
            report("showing a table", error)
