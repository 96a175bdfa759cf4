"""Empties the outboxes: each chat's jobs go to a courier of its own, so one slow chat delays no other."""

import asyncio
from functools import partial

from service.history import feeding
from service.ids import PARTITIONS
from service.services import Services
from service.store import job_queue
from service.store.job_queue import Index, Pending
from service.store.store import Change
from service.tasks import Tasks, forever, report
from service.telegram.chat_queue import ChatQueue
from service.telegram.delivery import Delivery
from service.telegram.game_chat import Chats
from service.telegram.rate_limits import OverallLimiter
from service.telemetry import metrics

_SWEEP_SECONDS = 2
"""Commits announce their jobs. The sweep is for an announcement that got lost."""


class Outbox:
    def __init__(self, services: Services, chats: Chats) -> None:
        self._services, self._redis = services, services.store.redis
        self._delivery = Delivery(services, chats)
        self._overall = OverallLimiter(services.store.pace)
        self._queues: dict[int, ChatQueue] = {}
        self._handed_out: dict[str, set[bytes]] = {partition: set() for partition in PARTITIONS}
        self._has_news = {partition: asyncio.Event() for partition in PARTITIONS}

    def wake(self, partition: str) -> None:
        self._has_news[partition].set()

    async def run(self) -> None:
        watchers = self._services.store.watchers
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
        waiting = await job_queue.waiting(self._redis, partition)
        handed_out = self._handed_out[partition]
        handed_out &= waiting
        for pending in job_queue.opened(partition, waiting - handed_out):
            # One job that can't be routed mustn't hold up those behind it; the next sweep retries it.
            try:
                await self._route(tasks, pending)
                handed_out.add(pending.stored)
            except Exception as error:
                report(f"job {pending.job.name}", error)

    async def _route(self, tasks: Tasks, pending: Pending) -> None:
        if isinstance(pending.job, Index):
            await feeding.feed(self._redis, pending.job)
            metrics.HANDS.inc(pending.job.hand is not None)
        elif (chat := await self._delivery.destination(pending.job)) is not None:
            if chat not in self._queues:
                self._queues[chat] = ChatQueue(
                    self._services, self._delivery, chat, self._overall, self._take_back
                )
                tasks.spawn(self._employ(chat))
            self._queues[chat].add(pending)
            return
        await self._delivery.give_up([pending])

    async def _employ(self, chat: int) -> None:
        try:
            await self._queues[chat].run()
        finally:
            for pending in self._queues.pop(chat).backlog.pending():
                self._take_back(pending)

    def _take_back(self, pending: Pending) -> None:
        """The next sweep routes it again."""
        self._handed_out[pending.partition].discard(pending.stored)
