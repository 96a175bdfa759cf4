"""Empties the outboxes: each chat's jobs go to a courier of its own, so one slow chat delays no other."""

import asyncio
from functools import partial

from service import history, metrics, outbox
from service.bot.budget import Turnstile
from service.bot.courier import Courier
from service.bot.errands import Errands
from service.ids import PARTITIONS
from service.outbox import Index, Pending
from service.services import Services
from service.store.store import Change
from service.tasks import Tasks, forever, report

_SWEEP_SECONDS = 2
"""Commits announce their jobs. The sweep is for an announcement that got lost."""


class PostOffice:
    def __init__(self, services: Services) -> None:
        self._services, self._redis = services, services.parlour.redis
        self._errands = Errands(services)
        self._overall = Turnstile(services.parlour.pace)
        self._couriers: dict[int, Courier] = {}
        self._handed_out: dict[str, set[bytes]] = {partition: set() for partition in PARTITIONS}
        self._has_news = {partition: asyncio.Event() for partition in PARTITIONS}

    def wake(self, partition: str) -> None:
        self._has_news[partition].set()

    async def run(self) -> None:
        watchers = self._services.parlour.store.watchers
        watchers.append(self._watch)
        try:
            async with Tasks() as tasks:
                for partition in PARTITIONS:
                    tasks.spawn(forever(partial(self._sort, tasks, partition)))
                await self._sweep()
        finally:
            watchers.remove(self._watch)

    def _watch(self, change: Change) -> None:
        if change.has_jobs:
            self.wake(change.room[0])

    async def _sweep(self) -> None:
        while True:
            for partition in PARTITIONS:
                self.wake(partition)
            await asyncio.sleep(_SWEEP_SECONDS)

    async def _sort(self, tasks: Tasks, partition: str) -> None:
        """Each partition has its own, so that one's backlog holds up no other."""
        await self._has_news[partition].wait()
        self._has_news[partition].clear()
        waiting = await outbox.waiting(self._redis, partition)
        handed_out = self._handed_out[partition]
        handed_out &= waiting
        for pending in outbox.opened(partition, waiting - handed_out):
            # One job that can't be routed mustn't hold up those behind it; the next sweep retries it.
            try:
                await self._route(tasks, pending)
                handed_out.add(pending.stored)
            except Exception as error:
                report(f"job {pending.job.name}", error)

    async def _route(self, tasks: Tasks, pending: Pending) -> None:
        if isinstance(pending.job, Index):
            await history.feed(self._redis, pending.job)
            metrics.HANDS.inc(pending.job.hand is not None)
        elif (chat := await self._errands.destination(pending.job)) is not None:
            if chat not in self._couriers:
                self._couriers[chat] = Courier(self._services, chat, self._overall, self._take_back)
                tasks.spawn(self._employ(chat))
            self._couriers[chat].add(pending)
            return
        await self._errands.give_up([pending])

    async def _employ(self, chat: int) -> None:
        try:
            await self._couriers[chat].run()
        finally:
            for pending in self._couriers.pop(chat).backlog.pending():
                self._take_back(pending)

    def _take_back(self, pending: Pending) -> None:
        """The next sweep routes it again."""
        self._handed_out[pending.partition].discard(pending.stored)
