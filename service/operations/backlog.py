"""Measures the updates and jobs that are waiting, for `oyako status` and the monitor."""

from msgspec import Struct
from redis.asyncio import Redis

from service.ids import PARTITIONS
from service.store import job_queue, keys
from service.store.connection import call

_STUCK_SECONDS = 600
"""Telegram itself can ask a bot to wait for some minutes."""


class Backlog(Struct, frozen=True):
    updates: int
    messages: int
    oldest_seconds: int

    @property
    def is_stuck(self) -> bool:
        return self.oldest_seconds > _STUCK_SECONDS

    def __str__(self) -> str:
        if not (self.updates or self.messages):
            return "nothing is waiting"
        return (
            f"updates to handle: {self.updates:,}; messages to send: {self.messages:,}; "
            f"the oldest has waited {self.oldest_seconds:,} s"
        )


async def measure(redis: Redis, now: int) -> Backlog:
    jobs = [
        job_queue.queued_at(job)
        for partition in PARTITIONS
        for job in await job_queue.waiting(redis, partition)
    ]
    first = [
        int(fields[b"at"]) for _, fields in await call(redis, "XRANGE", keys.INBOX, "-", "+", "COUNT", 1)
    ]
    return Backlog(
        await call(redis, "XLEN", keys.INBOX), len(jobs), (now - min([now, *jobs, *first])) // 1000
    )
