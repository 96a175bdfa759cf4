"""Moves entries from the partitions' queues into the public log, a batch at a time."""

import asyncio
from collections.abc import Awaitable, Callable

from service.ids import PARTITIONS
from service.public_log import queue
from service.public_log.log import PublicLog
from service.public_log.tree import TreeDamaged
from service.store.snapshots import Change
from service.store.store import Store
from service.tasks import Tasks, forever
from service.telemetry.health import Health

_BATCH_SECONDS = 0.1
_SWEEP_SECONDS = 2
"""A commit that opens or seals a hand leaves jobs, which wakes its partition. The sweep is for the rest."""
_CURE = (
    "Play goes on. To rebuild it, stop the workers and run `oyako backup`, then `oyako restore --replace`."
)


class Sequencer:
    def __init__(
        self, store: Store, log: PublicLog, health: Health, review: Callable[[], Awaitable[None]]
    ) -> None:
        """`review` brings the log into line with the records. It is run when a queue asks for it."""
        self._store, self._log, self._health, self._review = store, log, health, review
        self._awake: set[str] = set()
        self._has_news = asyncio.Event()
        self._reviews: dict[str, list[bytes]] = {}

    async def run(self) -> None:
        self._store.watchers.append(self._watch)
        try:
            async with Tasks() as tasks:
                tasks.spawn(forever(self._take_news, pause=_BATCH_SECONDS))
                tasks.spawn(forever(self._review_if_asked, pause=_SWEEP_SECONDS))
                await forever(self._sweep, pause=_SWEEP_SECONDS)
        finally:
            self._store.watchers.remove(self._watch)
            self._health.clear("public log")  # The lease's next holder finds it for itself.

    def _watch(self, change: Change) -> None:
        if change.has_jobs:
            self._awake.add(change.room[0])
            self._has_news.set()

    async def _sweep(self) -> None:
        try:
            await (await self._log.tree()).edge()  # Notices a fork or damage even while nobody plays.
        except TreeDamaged as damage:
            self._health.report("public log", f"The public log has stopped growing: {damage}. {_CURE}")
            return
        self._health.clear("public log")
        self._awake.update(PARTITIONS)
        self._has_news.set()

    async def _take_news(self) -> None:
        await self._has_news.wait()
        self._has_news.clear()
        partitions, self._awake = self._awake, set()
        self._reviews |= await self._log.take_queued(partitions)

    async def _review_if_asked(self) -> None:
        if asked := dict(self._reviews):
            await self._review()
            for partition, requests in asked.items():
                await queue.remove(self._log.redis, partition, requests)
            self._reviews.clear()  # The next sweep finds any request that has come since.
