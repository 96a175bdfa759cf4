"""Tells this worker's sockets who is online and what is said, and the other workers who is here."""

import asyncio
import secrets
import time
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from aiohttp import web
from msgspec import Struct

from service.store.store import Store
from service.talk import channel
from service.talk.attendance import Attendance
from service.talk.channel import News, Online, Said, VoicesChanged
from service.tasks import Tasks, forever

REPORT_SECONDS: float = 2
WORKER_SILENCE_SECONDS: float = 7
PAGE_SILENCE_SECONDS: float = 12
"""A page says `here` every 4 s while it is in view. A phone that has lost its signal closes no socket."""


class Greeting(Struct, frozen=True, tag="talk"):
    you: str
    phrases: list[str]
    emotes: tuple[str, ...]
    muted: list[str]


class WhoIsOnline(Struct, frozen=True, tag="online"):
    people: list[str]


@dataclass(eq=False)
class Attendee:
    """One socket."""

    person: str
    room: str
    table: str
    send: Callable[[object], None] | None
    """None if it didn't ask for talk. It is then online for as long as it is open."""
    heard: float = field(default_factory=time.monotonic)
    shown: set[str] | None = None

    @property
    def is_online(self) -> bool:
        return self.send is None or time.monotonic() - self.heard < PAGE_SILENCE_SECONDS


class TalkFeed:
    def __init__(self, store: Store) -> None:
        self._store, self._worker = store, secrets.token_hex(8)
        self._attendees: dict[str, set[Attendee]] = {}
        self._attendance = Attendance()
        self._unreported: set[str] = set()
        self._has_news = asyncio.Event()
        self._last_whole = 0.0
        self._is_asking = False

    async def running(self, _app: web.Application) -> AsyncIterator[None]:
        async with Tasks() as tasks:
            tasks.spawn(forever(self._listen))
            tasks.spawn(forever(self._report))
            yield

    @contextmanager
    def attending(self, attendee: Attendee) -> Iterator[None]:
        table = attendee.table
        self._attendees.setdefault(table, set()).add(attendee)
        self._recount(table)
        try:
            yield
        finally:
            self._attendees[table].remove(attendee)
            if not self._attendees[table]:
                del self._attendees[table]
            self._recount(table)

    def hear_from(self, attendee: Attendee) -> None:
        was_online, attendee.heard = attendee.is_online, time.monotonic()
        if not was_online:
            self._recount(attendee.table)

    def _recount(self, table: str) -> None:
        self._attendance.take_in(self._own_report([table], is_whole=False))
        self._show([table])
        self._unreported.add(table)
        self._has_news.set()

    def _own_report(self, tables: Iterable[str], *, is_whole: bool) -> Online:
        people = {
            table: {each.person for each in self._attendees.get(table, ()) if each.is_online}
            for table in tables
        }
        return Online(self._worker, people, is_whole, self._is_asking)

    def _show(self, tables: Iterable[str]) -> None:
        for table in tables:
            online = self._attendance.at(table)
            for attendee in self._attendees.get(table, ()):
                if attendee.send and attendee.shown != online:
                    attendee.shown = online
                    attendee.send(WhoIsOnline(sorted(online)))

    async def _report(self) -> None:
        """Publishes each change at once, and everything every so often, which makes up for a lost message."""
        with suppress(TimeoutError):
            async with asyncio.timeout(self._last_whole + REPORT_SECONDS - time.monotonic()):
                await self._has_news.wait()
        self._has_news.clear()
        changed, self._unreported = self._unreported, set()
        if time.monotonic() < self._last_whole + REPORT_SECONDS:
            report = self._own_report(changed, is_whole=False)
        else:
            self._last_whole = time.monotonic()
            report = self._own_report(self._attendees, is_whole=True)
            self._show(self._attendance.take_in(report))
            self._show(self._attendance.forget_silent(WORKER_SILENCE_SECONDS))
        if report.tables or changed or report.is_asking:
            await channel.publish(self._store, report)
            self._is_asking &= not report.is_asking

    def _report_everything(self) -> None:
        self._last_whole = 0
        self._has_news.set()

    async def _listen(self) -> None:
        await channel.listen(self._store, self._ask, self._hear)

    def _ask(self) -> None:
        self._is_asking = True
        self._report_everything()

    def _hear(self, news: News) -> None:
        match news:
            case Online() if news.worker != self._worker:
                self._show(self._attendance.take_in(news))
                if news.is_asking:
                    self._report_everything()
            case Said():
                _send(news, self._attendees.get(news.table, ()))
            case VoicesChanged():
                everybody = (each for table in self._attendees.values() for each in table)
                _send(news, (each for each in everybody if each.room == news.room))


def _send(message: object, attendees: Iterable[Attendee]) -> None:
    for attendee in attendees:
        if attendee.send:
            attendee.send(message)
