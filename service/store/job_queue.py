"""Work that a commit leaves for later: messages to draw or send, and indexes to feed.

Each partition's outbox is a hash from a job's name to the job, so the same redraw asked twice is one job.
A job stays until it is done, and is only removed if nobody has asked for it again meanwhile.
"""

import secrets
from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace
from redis.asyncio import Redis

from service.ids import PARTITIONS
from service.store import keys
from service.store.connection import Script, call
from service.store.transaction import Transaction, pack, unpack

_FINISH = Script(__file__, "job_finish.lua")


class Urgency(IntEnum):
    PROMPT = 0
    """Somebody's clock waits for it."""
    RESULT = 1
    REPLY = 2
    REFRESH = 3


class Post(Struct, frozen=True, tag=True):
    """A chat message that is kept up to date."""

    table: str
    hand: str | None = None
    person: str | None = None
    """Whose private chat it is in; None for the room's group."""
    seat: int | None = None
    """Set if it shows one seat's own tiles."""

    @property
    def name(self) -> str:
        return f"{self.table}:{self.hand}:{self.person}:{self.seat}"


class Panel(Struct, frozen=True, tag=True):
    """A room's message for settings, events and bars. Each topic has its own."""

    room: str
    person: str | None = None
    topic: int | None = None

    @property
    def name(self) -> str:
        return f"{self.room}:settings:{self.person}:{self.topic}"


class Button(Struct, frozen=True, omit_defaults=True):
    label: str
    data: str | None = None
    url: str | None = None
    app: str | None = None
    """The address of a Mini App page, for private chats only."""
    inline: str | None = None
    """An inline query to start in a chat of the person's choice."""


Keyboard = list[list[Button]]


class Redraw(Struct, frozen=True, tag=True):
    room: str
    post: Post | Panel
    urgency: Urgency
    anew: bool = False
    """Send it again at the bottom of the chat, which notifies, in place of the old message."""
    page: str = ""
    """Which of a panel's pages to show."""

    @property
    def name(self) -> str:
        return f"{self.post.name}:{self.urgency}:{self.anew:d}"


class Say(Struct, frozen=True, tag=True):
    """A message that is sent once."""

    name: str
    chat: int
    html: str
    topic: int | None = None
    reply_to: int | None = None
    keyboard: Keyboard = []
    replaces: int | None = None
    """A message to edit into this one, if it is still there."""

    @property
    def is_plain(self) -> bool:
        return not self.keyboard and self.replaces is None


class Tell(Struct, frozen=True, tag=True):
    """A text for one person's private chat, or the room's group, in whatever language they read."""

    name: str
    room: str
    person: str | None
    text: str
    details: dict[str, int | str] = {}
    topic: int | None = None
    record: str | None = None
    """The link of a record to attach as a file."""


class Index(Struct, frozen=True, tag=True):
    """Adds a room to a person's home, or a finished hand to its players' histories."""

    room: str
    person: str | None = None
    hand: str | None = None

    @property
    def name(self) -> str:
        return f"index:{self.room}:{self.person}:{self.hand}"


Job = Redraw | Say | Tell | Index


class _Envelope(Struct, frozen=True):
    job: Job
    at: int
    order: int
    nonce: bytes


class Pending(NamedTuple):
    job: Job
    at: int
    order: int
    """Among jobs of the same instant."""
    partition: str
    stored: bytes


def enqueue(transaction: Transaction, job: Job) -> None:
    envelope = _Envelope(job, transaction.now, transaction.jobs, secrets.token_bytes(4))
    transaction.write("HSET", keys.outbox(transaction.room), job.name, pack(envelope))
    transaction.jobs += 1


async def enqueue_reply(redis: Redis, say: Say, now: int) -> str:
    """Adds a job outside any commit, and returns its partition."""
    partition = PARTITIONS[say.chat % len(PARTITIONS)]
    await call(
        redis,
        "HSET",
        keys.outbox(partition),
        say.name,
        pack(_Envelope(replace(say, html=str(say.html)), now, 0, b"")),
    )
    return partition


async def pending(redis: Redis, partition: str) -> list[Pending]:
    return opened(partition, await waiting(redis, partition))


async def waiting(redis: Redis, partition: str) -> set[bytes]:
    """The jobs as they are stored."""
    return set(await call(redis, "HVALS", keys.outbox(partition)))


def opened(partition: str, envelopes: Iterable[bytes]) -> list[Pending]:
    """Oldest first."""
    jobs = []
    for stored in envelopes:
        envelope = unpack(stored, _Envelope)
        jobs.append(Pending(envelope.job, envelope.at, envelope.order, partition, stored))
    return sorted(jobs, key=lambda job: (job.at, job.order))


async def finish(redis: Redis, jobs: Iterable[Pending]) -> None:
    for done in jobs:
        await _FINISH(redis, [keys.outbox(done.partition)], done.job.name, done.stored)
