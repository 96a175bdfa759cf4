"""Runs work against a room as if nothing else were running, in this process or any other."""

import asyncio
import secrets
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from itertools import count
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from cachetools import TTLCache
from msgspec import Struct
from redis import exceptions
from redis.asyncio import Redis

from engine.refusal import Refusal
from service.pace import Pace
from service.redis_errors import REDIS_TROUBLE, UNREACHABLE, UNWRITABLE, Contended
from service.store import keys, primary
from service.store.answer import Answer, IdempotencyKey
from service.store.commit_counts import CommitCounts, fresh_count
from service.store.connection import Argument, Script, call
from service.store.transaction import (
    Address,
    Commit,
    NotFetched,
    Query,
    Snapshot,
    Transaction,
    Write,
    pack,
    unpack,
)
from service.telemetry import metrics

T = TypeVar("T")
Work = Callable[[Transaction], Answer]

_COMMIT = Script(__file__, "commit.lua")
_CACHED_ROOMS = 4000
_CACHED_DOCUMENTS_PER_ROOM = 512
_CACHED_SECONDS = 300
"""However busy the room: its snapshot gathers finished tables and their hands."""
_MAX_CONFLICTS = 50
_RETRY_SECONDS = (0, 0.1, 0.4)
_SILENCE_SECONDS = 2


class Change(Struct, frozen=True):
    room: str
    has_jobs: bool
    deadlines: Mapping[str, int | None]
    """Only those that this process set."""
    commit: Commit | None = None
    """If this process made it."""


class _Fenced(Exception):
    """The partition has yet to be settled on this Redis server or, for a recovery, already has been."""


class Emptied(exceptions.ReadOnlyError):
    """A partition that has been written to is gone altogether. Playing on would start every wallet anew."""


class Store:
    def __init__(self, redis: Redis, pace: Pace) -> None:
        self.redis = redis
        self.watchers: list[Callable[[Change], None]] = []
        self.after_rollback: Callable[[str], Awaitable[None]] | None = None
        """Makes a partition safe to play in again, through `recover`."""
        self.counts = CommitCounts()
        self.rollbacks = 0
        """How many partitions this process has recovered."""
        self.restarts = 0
        """How many it has found on a new run of Redis."""
        self.emptied: set[str] = set()
        self.pace = pace
        self._worker = secrets.token_hex(4)
        # Not a count for each room: after a rollback, that could come round again with other contents.
        self._versions = count(secrets.randbits(96))
        self._channel = keys.changes(self._worker)
        self._snapshots: TTLCache[str, Snapshot] = TTLCache(_CACHED_ROOMS, _CACHED_SECONDS)
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._settling: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def transact(self, room: str, work: Work, once: IdempotencyKey | None = None) -> Answer:
        """Commits what `work` did, or nothing if it raises `Refusal`. `work` may be run several times.

        Without `once`, it must do no harm when run again after it has been committed.
        """
        pauses = iter(_RETRY_SECONDS)
        while True:
            try:
                try:
                    async with self._lock(room):
                        return await self._transact(room, work, once, recovering=False)
                except _Fenced:
                    await self.settle(room[0])
            except UNWRITABLE:
                first_answer = once and await call(self.redis, "GET", keys.receipt(room, once.key))
                return unpack(first_answer, Answer) if first_answer else Answer("unavailable", refused=True)
            except UNREACHABLE:
                if (pause := next(pauses, None)) is None:
                    raise
                await asyncio.sleep(pause)
            except Refusal as refusal:
                return Answer.of(refusal)

    async def read(self, room: str, work: Callable[[Transaction], T], *, fresh: bool = True) -> T:
        """Runs `work` on one consistent version: the latest, or without `fresh` the latest we've heard of."""
        async with self._lock(room):
            for _ in range(_MAX_CONFLICTS):
                snapshot = await self._snapshot(room)
                try:
                    _, result, has_fetched = await self._run(room, snapshot, work)
                except Exception:
                    if await self._is_current(room, snapshot):
                        raise
                    continue
                if not (fresh or has_fetched) or await self._is_current(room, snapshot):
                    return result
        raise Contended("busy")

    async def settle(self, partition: str) -> None:
        """Accepts the server that now holds the partition, after a recovery if it may have lost writes."""
        async with self._settling[partition]:
            while not await self._settle(partition):
                pass

    def drop_snapshots(self) -> None:
        """For when the data may have changed unannounced."""
        for room in list(self._snapshots):
            self._changed_elsewhere(room, has_jobs=False)

    async def recover(self, room: str, work: Work) -> Answer:
        async with self._lock(room):
            return await self._transact(room, work, None, recovering=True)

    async def follow_others(self) -> None:
        """Tells the watchers of other processes' commits, until the connection breaks."""
        async with self.redis.pubsub(ignore_subscribe_messages=True) as channel:
            await channel.psubscribe(*keys.changes_by_others(self._worker))
            self.drop_snapshots()
            while True:
                message = await channel.get_message(timeout=_SILENCE_SECONDS)
                if message is None:
                    await channel.ping()
                elif message["type"] == "pmessage":
                    room, has_jobs = message["data"].decode().split()
                    self._changed_elsewhere(room, has_jobs=has_jobs == "1")

    async def _settle(self, partition: str) -> bool:
        """False if another worker came in between."""
        acknowledged = self.counts.highest(
            partition
        )  # Read first: Redis's count can only be as high or higher.
        status = await primary.look(self.redis, partition)
        if acknowledged and status.noted_run is None:
            self.emptied.add(partition)
            raise Emptied("Redis has lost data")
        self.emptied.discard(partition)
        if status.commits < acknowledged:
            status = await primary.fence(self.redis, partition, acknowledged)
        commits, is_lossy = status.commits, await primary.may_have_lost(self.redis, partition, status)
        if is_lossy:
            if self.after_rollback is None:
                raise Refusal("unavailable")
            with suppress(_Fenced):  # Another worker has finished first.
                await self.after_rollback(partition)
        if is_lossy or not commits:
            commits = max(fresh_count(), self.counts.highest(partition) + 1)
        if not await primary.note(self.redis, partition, status, commits):
            return False
        self.counts.note(partition, commits)
        self.restarts += status.noted_run is not None and not status.is_settled
        if is_lossy:
            self.rollbacks += 1
            metrics.ROLLBACKS.inc()
        return True

    async def _transact(
        self, room: str, work: Work, once: IdempotencyKey | None, *, recovering: bool
    ) -> Answer:
        for _ in range(_MAX_CONFLICTS):
            snapshot = await self._snapshot(room)
            try:
                transaction, answer, _ = await self._run(room, snapshot, work)
                writes = transaction.writes()
            except Refusal as refusal:
                transaction, answer, writes = Transaction(room, snapshot, 0, {}), Answer.of(refusal), []
            except Exception as error:
                # Documents of two versions can contradict each other, which is no fault of the work's.
                if isinstance(error, REDIS_TROUBLE) or await self._is_current(room, snapshot):
                    raise
                continue
            if not (writes or once):
                if await self._is_current(room, snapshot):
                    return answer
            elif stands := await self._commit(transaction, snapshot, writes, answer, once, recovering):
                return stands
        return Answer("busy", refused=True)

    async def _run(
        self, room: str, snapshot: Snapshot, work: Callable[[Transaction], T]
    ) -> tuple[Transaction, T, bool]:
        """Also whether anything was fetched for it, which may be newer than the snapshot."""
        now, replies, has_fetched = self.pace.now(), dict[Query, Any](), False
        while True:
            transaction = Transaction(room, snapshot, now, replies)
            try:
                return transaction, work(transaction), has_fetched
            except NotFetched as missing:
                wanted, has_fetched = missing.wanted, True
            if isinstance(wanted, Address):
                snapshot.documents[wanted] = await wanted.fetch(self.redis)
            else:
                replies[wanted] = await call(self.redis, *wanted)

    async def _commit(
        self,
        transaction: Transaction,
        snapshot: Snapshot,
        writes: list[Write],
        answer: Answer,
        once: IdempotencyKey | None,
        recovering: bool,
    ) -> Answer | None:
        """The answer that stands, or None if the room has changed since the snapshot."""
        room, (key, lifetime) = transaction.room, once or ("", 0)
        version = b"%x" % next(self._versions)
        notice = f"{room} {transaction.jobs > 0:d}"
        touched = [keys.room(room), keys.receipt(room, key), keys.primary(room)]
        arguments: list[Argument] = [snapshot.version, version, pack(answer), lifetime, self._channel, notice]
        arguments.append(int(recovering))
        for write in writes:
            touched.append(write.key)
            arguments += (write.command, len(write.arguments), *write.arguments)
        began = time.perf_counter()
        try:
            outcome, *rest = await _COMMIT(self.redis, touched, *arguments)
        except BaseException:
            self._changed_elsewhere(room, has_jobs=False)  # Perhaps it was committed all the same.
            raise
        metrics.COMMIT_SECONDS.observe(time.perf_counter() - began)
        if outcome == b"done":
            if writes:
                self.counts.note(room[0], rest[0])
                commit = transaction.advance(version)
                self._tell(Change(room, transaction.jobs > 0, transaction.deadlines, commit))
            return answer
        metrics.COMMITS_TURNED_BACK.labels(outcome.decode()).inc()
        # A repeat's first commit may be our own, with its reply lost and its watchers never told.
        self._changed_elsewhere(room, has_jobs=outcome == b"repeat")
        if outcome == b"fenced":
            raise _Fenced
        return unpack(rest[0], Answer) if rest else None

    def _lock(self, room: str) -> asyncio.Lock:
        return self._locks.get(room) or self._locks.setdefault(room, asyncio.Lock())

    async def _snapshot(self, room: str) -> Snapshot:
        try:
            if len((snapshot := self._snapshots[room]).documents) <= _CACHED_DOCUMENTS_PER_ROOM:
                return snapshot
        except KeyError:  # The cache's `get` takes three times as long.
            pass
        snapshot = self._snapshots[room] = Snapshot(await self._version(room), self._lock(room))
        return snapshot

    async def _version(self, room: str) -> bytes:
        return await call(self.redis, "HGET", keys.room(room), "version") or b""

    async def _is_current(self, room: str, snapshot: Snapshot) -> bool:
        current = await self._version(room) == snapshot.version
        if not current:
            self._changed_elsewhere(room, has_jobs=False)
        return current

    def _changed_elsewhere(self, room: str, *, has_jobs: bool) -> None:
        self._snapshots.pop(room, None)
        self._tell(Change(room, has_jobs, {}))

    def _tell(self, change: Change) -> None:
        for watcher in self.watchers:
            watcher(change)
