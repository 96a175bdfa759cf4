"""Hands each waiting job to the handler of its type.

Every worker has one runner, but a handler only while it holds the lease for that type of job. A job without a
handler here is left in the queue, for the worker that has one.
"""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager
from functools import partial
from typing import Any, TypeVar

from service.ids import PARTITIONS
from service.store import job_queue
from service.store.job_queue import Job, Pending
from service.store.snapshots import Change
from service.store.store import Store
from service.tasks import Tasks, end, forever, report

J = TypeVar("J", bound=Job)
Handler = Callable[[Pending[J]], Awaitable[bool]]
"""True if the job is done. False if the handler keeps it, to finish it or give it back later."""

_SWEEP_SECONDS = 2
"""Commits announce their jobs. The sweep is for an announcement that got lost, and for a job that failed."""


class JobRunner:
    def __init__(self, store: Store) -> None:
        self._store, self._redis = store, store.redis
        self._handlers: dict[type[Job], Handler[Any]] = {}
        self._handed_out: dict[str, dict[bytes, type[Job]]] = {partition: {} for partition in PARTITIONS}
        self._calls: dict[asyncio.Task[None], type[Job]] = {}
        self._has_news = {partition: asyncio.Event() for partition in PARTITIONS}

    async def run(self) -> None:
        self._store.watchers.append(self._watch)
        try:
            async with Tasks() as tasks:
                for partition in PARTITIONS:
                    tasks.spawn(forever(partial(self._work_through, partition)))
                while True:
                    self._wake_all()
                    await asyncio.sleep(_SWEEP_SECONDS)
        finally:
            self._store.watchers.remove(self._watch)

    @asynccontextmanager
    async def handling(self, kinds: Iterable[type[J]], handler: Handler[J]) -> AsyncIterator[None]:
        """Gives `handler` the jobs of these types. No call of it outlasts the block, as the lease may not."""
        added: dict[type[Job], Handler[Any]] = dict.fromkeys(kinds, handler)
        self._handlers |= added
        self._wake_all()
        try:
            yield
        finally:
            for kind in added:
                del self._handlers[kind]
            for handed_out in self._handed_out.values():
                for stored in [stored for stored, kind in handed_out.items() if kind in added]:
                    del handed_out[stored]
            await end([call for call, kind in self._calls.items() if kind in added])

    def wake(self, partition: str) -> None:
        """Announces a job that was added outside any commit."""
        self._has_news[partition].set()

    def give_back(self, pending: Pending[Job]) -> None:
        """Has the next sweep hand the job out again."""
        self._handed_out[pending.partition].pop(pending.stored, None)

    def _wake_all(self) -> None:
        for partition in PARTITIONS:
            self.wake(partition)

    def _watch(self, change: Change) -> None:
        if change.has_jobs:
            self.wake(change.room[0])

    async def _work_through(self, partition: str) -> None:
        """Each partition has a task of its own for this, so that one's backlog holds up no other."""
        await self._has_news[partition].wait()
        self._has_news[partition].clear()
        if not self._handlers:
            return
        waiting, handed_out = await job_queue.waiting(self._redis, partition), self._handed_out[partition]
        for stored in handed_out.keys() - waiting:
            del handed_out[stored]
        for pending in job_queue.decode(partition, waiting - handed_out.keys(), self._handlers):
            if handler := self._handlers.get(kind := type(pending.job)):
                handed_out[pending.stored] = kind
                call = asyncio.create_task(self._call(handler, pending))
                self._calls[call] = kind
                try:
                    await asyncio.wait([call])
                finally:
                    await end([call])
                    del self._calls[call]

    async def _call(self, handler: Handler[Any], pending: Pending[Job]) -> None:
        try:
            if await handler(pending):
                await job_queue.finish(self._redis, [pending])
                self.give_back(pending)  # In case a rollback brings it back.
        except Exception as error:  # One job that fails mustn't hold up those behind it.
            self.give_back(pending)
            report(f"job {pending.job.name}", error)
