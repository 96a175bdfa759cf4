"""One chat's queue: the most urgent job first, as fast as Telegram allows, until it is done or can't be."""

import asyncio
import logging
import math
from collections.abc import Callable
from contextlib import suppress

from aiogram.exceptions import (
    TelegramAPIError,
    TelegramForbiddenError,
    TelegramMigrateToChat,
    TelegramRetryAfter,
)

from service import metrics, outbox
from service.bot.budget import Budget, Turnstile
from service.bot.client import PASSING_TROUBLE
from service.bot.errands import Errands
from service.bot.sender import Sender
from service.outbox import Pending, Redraw, Say, Urgency
from service.rooms import directory, people
from service.services import Services
from service.store.connection import REDIS_TROUBLE
from service.tasks import report, unhurried

log = logging.getLogger(__name__)

_LONGEST_BACKOFF_SECONDS = 30
_REPLY_LIFETIME_SECONDS = 600
_MERGED_CHARACTERS = 3000
_DRAIN_SECONDS = 3
"""On shutdown, for a message that is on its way: cut off, it would be sent again after the restart."""


class Courier:
    def __init__(
        self, services: Services, chat: int, overall: Turnstile, take_back: Callable[[Pending], None]
    ) -> None:
        self.jobs: dict[str, Pending] = {}
        self._parlour, self._chat, self._take_back = services.parlour, chat, take_back
        self._budget = Budget(services.parlour.redis, services.parlour.pace, chat, overall)
        self._sender = Sender(services, chat, self._budget)
        self._errands = Errands(services)
        self._backoff = 0.0

    def add(self, pending: Pending) -> None:
        earlier = self.jobs.get(pending.job.name)
        # A job that is asked for again keeps its place, or a busy table would never get its turn.
        self.jobs[pending.job.name] = (
            pending._replace(at=earlier.at, order=earlier.order) if earlier else pending
        )
        self._budget.bell.set()

    async def run(self) -> None:
        await self._budget.load()
        while self.jobs:
            try:
                first = await self._next_allowed()
                await unhurried(self._attempt(self._batch(first)), _DRAIN_SECONDS)
            finally:
                self._budget.give_back()

    async def _next_allowed(self) -> Pending:
        while True:
            first = min(
                self.jobs.values(), key=lambda pending: (_urgency(pending), pending.at, pending.order)
            )
            if not (wait := self._budget.ask(_urgency(first))):
                return first
            self._budget.bell.clear()
            with suppress(TimeoutError):
                async with asyncio.timeout(wait if wait < math.inf else None):
                    await self._budget.bell.wait()

    def _batch(self, first: Pending) -> list[Pending]:
        """The jobs that one message can do together: redraws of one post, or short replies in one topic."""
        job, waiting = first.job, sorted(self.jobs.values(), key=lambda pending: (pending.at, pending.order))
        if isinstance(job, Redraw):
            return [
                other for other in waiting if isinstance(other.job, Redraw) and other.job.post == job.post
            ]
        if not (isinstance(job, Say) and job.is_plain):
            return [first]
        batch, length = [first], len(job.html)
        for other in waiting:
            say = other.job
            if other is not first and isinstance(say, Say) and say.is_plain and say.topic == job.topic:
                if (length := length + len(say.html)) > _MERGED_CHARACTERS:
                    break
                batch.append(other)
        return batch

    async def _attempt(self, batch: list[Pending]) -> None:
        try:
            await self._deliver(batch)
        except TelegramRetryAfter as error:
            self._budget.pause(error.retry_after)
            await self._budget.save()
        except (*PASSING_TROUBLE, *REDIS_TROUBLE):
            self._backoff = min(max(2 * self._backoff, 1), _LONGEST_BACKOFF_SECONDS)
            self._budget.pause(self._backoff / self._parlour.pace.speed)
        else:
            self._backoff = 0
            for pending in batch:
                if self.jobs[pending.job.name].stored == pending.stored:
                    del self.jobs[pending.job.name]

    async def _deliver(self, batch: list[Pending]) -> None:
        """Raises only what is worth trying again."""
        age = self._parlour.pace.now() - batch[-1].at
        try:
            if not (isinstance(batch[0].job, Say) and age > _REPLY_LIFETIME_SECONDS * 1000):
                await self._errands.run([pending.job for pending in batch], self._sender)
        except (TelegramRetryAfter, *PASSING_TROUBLE, *REDIS_TROUBLE):
            raise
        except TelegramMigrateToChat as error:
            await directory.migrate(self._parlour, self._chat, error.migrate_to_chat_id)
            if not isinstance(batch[0].job, Say):
                for pending in batch:
                    self._take_back(pending)
                return
        except TelegramAPIError as error:
            await self._refused(error)
            await self._errands.give_up(batch)
            return
        except Exception as error:
            report(f"job {batch[0].job.name}", error)
        await outbox.finish(self._parlour.redis, batch)
        metrics.JOB_SECONDS.observe((self._parlour.pace.now() - batch[0].at) / 1000)

    async def _refused(self, error: TelegramAPIError) -> None:
        log.info("Telegram refused a message: %s", error.message)
        redis = self._parlour.redis
        if isinstance(error, TelegramForbiddenError) and (
            person := await people.find_user(redis, self._chat)
        ):
            await people.set_reachable(redis, person.id, False)


def _urgency(pending: Pending) -> Urgency:
    return pending.job.urgency if isinstance(pending.job, Redraw) else Urgency.REPLY
