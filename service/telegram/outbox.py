"""The handler of message jobs. Each chat has a queue of its own, so one slow chat delays no other."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from aiogram import Bot

from service.store.job_queue import Pending
from service.store.job_runner import JobRunner
from service.tables.messages import MESSAGE_JOBS, MessageJob
from service.tables.table_store import TableStore
from service.tasks import Tasks
from service.telegram.chat_queue import ChatQueue
from service.telegram.delivery import Delivery
from service.telegram.pictures import Painter
from service.telegram.rate_limits import ChatLimiter, OverallLimiter
from service.telegram.sender import Sender


class Outbox:
    def __init__(
        self, bot: Bot, table_store: TableStore, delivery: Delivery, painter: Painter, jobs: JobRunner
    ) -> None:
        self._bot, self._table_store, self._delivery, self._jobs = bot, table_store, delivery, jobs
        self._painter = painter
        self._overall = OverallLimiter(table_store.store.pace)
        self._queues: dict[int, ChatQueue] = {}

    @asynccontextmanager
    async def sending(self) -> AsyncIterator[None]:
        async with Tasks() as tasks, self._jobs.handling(MESSAGE_JOBS, partial(self._route, tasks)):
            yield

    async def _route(self, tasks: Tasks, pending: Pending[MessageJob]) -> bool:
        if (chat := await self._delivery.destination(pending.job)) is None:
            await self._delivery.give_up([pending])
            return False
        if chat not in self._queues:
            store = self._table_store.store
            limiter = ChatLimiter(store.redis, store.pace, chat, self._overall)
            sender = Sender(self._bot, self._table_store, self._painter, chat, limiter)
            self._queues[chat] = ChatQueue(store, self._delivery, sender, self._jobs.give_back)
            tasks.spawn(self._run_queue(chat))
        self._queues[chat].add(pending)
        return False

    async def _run_queue(self, chat: int) -> None:
        try:
            await self._queues[chat].run()
        finally:
            for pending in self._queues.pop(chat).backlog.pending():
                self._jobs.give_back(pending)
