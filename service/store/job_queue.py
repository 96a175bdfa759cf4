"""The queue of jobs: work that a commit leaves for later, stored by that same commit.

Each partition's queue is a hash from a job's name to the job, so the same job asked for twice is one job.
A job stays until it is done, and is only removed if nobody has asked for it again meanwhile. The types of job
belong to the layers above: any struct with a pinned tag and a name will do.
"""

import secrets
import time
from collections.abc import Iterable
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

import msgspec
from msgspec import Raw, Struct
from redis.asyncio import Redis

from service.store import keys
from service.store.connection import Script, call
from service.store.transaction import Transaction, pack

_FINISH = Script(__file__, "job_finish.lua")


class Job(Protocol):
    @property
    def name(self) -> str: ...


J = TypeVar("J", bound=Job, covariant=True)


class _Envelope(Struct, frozen=True):
    job: Raw
    at: int
    order: int
    nonce: bytes


class _Tagged(Struct):
    type: str


_decode_envelope = msgspec.msgpack.Decoder(_Envelope).decode
_decode_tag = msgspec.msgpack.Decoder(_Tagged).decode


class Pending(NamedTuple, Generic[J]):
    job: J
    at: int
    order: int
    """Among jobs of the same instant."""
    partition: str
    stored: bytes


def enqueue(transaction: Transaction, job: Job) -> None:
    envelope = _Envelope(Raw(pack(job)), transaction.now, transaction.jobs, secrets.token_bytes(4))
    transaction.write("HSET", keys.outbox(transaction.room), job.name, pack(envelope))
    transaction.jobs += 1


async def add(redis: Redis, partition: str, job: Job, now: int) -> None:
    """Adds a job outside any commit. Those of one millisecond keep their order."""
    envelope = _Envelope(Raw(pack(job)), now, time.monotonic_ns(), b"")
    await call(redis, "HSET", keys.outbox(partition), job.name, pack(envelope))


async def pending(redis: Redis, partition: str, kinds: Iterable[type[J]]) -> list[Pending[J]]:
    """The waiting jobs of these types, oldest first."""
    return decode(partition, await waiting(redis, partition), kinds)


async def waiting(redis: Redis, partition: str) -> set[bytes]:
    """All the waiting jobs, as they are stored."""
    return set(await call(redis, "HVALS", keys.outbox(partition)))


def decode(partition: str, envelopes: Iterable[bytes], kinds: Iterable[type[J]]) -> list[Pending[J]]:
    """Those of the stored jobs that are of these types, oldest first."""
    by_tag, jobs = {_tag(kind): kind for kind in kinds}, []
    for stored in envelopes:
        envelope = _decode_envelope(stored)
        if kind := by_tag.get(_decode_tag(envelope.job).type):
            job = msgspec.msgpack.decode(envelope.job, type=kind)
            jobs.append(Pending(job, envelope.at, envelope.order, partition, stored))
    return sorted(jobs, key=lambda job: (job.at, job.order))


def queued_at(stored: bytes) -> int:
    return _decode_envelope(stored).at


async def is_waiting(redis: Redis, job: Pending[Job]) -> bool:
    """False once it has been finished, or withdrawn by an erasure."""
    return bool(await call(redis, "HEXISTS", keys.outbox(job.partition), job.job.name))


async def finish(redis: Redis, jobs: Iterable[Pending[Job]]) -> None:
    for done in jobs:
        await _FINISH(redis, [keys.outbox(done.partition)], done.job.name, done.stored)


def _tag(kind: type[Any]) -> str:
    return str(kind.__struct_config__.tag)
