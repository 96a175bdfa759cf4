"""Runs work against a room as if nothing else were running, in this process or any other."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable, Mapping
from typing import NamedTuple, TypeVar
from weakref import WeakValueDictionary

from cachetools import LRUCache
from redis import exceptions
from redis.asyncio import Redis

from engine.refusal import Refusal
from service.pace import Pace
from service.store import keys
from service.store.answer import Answer, Once
from service.store.connection import REDIS_TROUBLE, Argument, Script, call
from service.store.transaction import Snapshot, Transaction, Write, pack, unpack

T = TypeVar("T")

_COMMIT = Script(__file__, "commit.lua")
_CACHED_ROOMS = 4000
_CACHED_DOCUMENTS_PER_ROOM = 512
_MAX_CONFLICTS = 50
_RETRY_SECONDS = (0, 0.1, 0.4)


class Change(NamedTuple):
    room: str
    has_jobs: bool
    deadlines: Mapping[str, int | None]
    """Only those that this process set."""


class Store:
    def __init__(self, redis: Redis, pace: Pace) -> None:
        self.redis = redis
        self.watchers: list[Callable[[Change], None]] = []
        self._pace = pace
        self._worker = secrets.token_hex(4)
        self._snapshots: LRUCache[str, Snapshot] = LRUCache(_CACHED_ROOMS)
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def transact(
        self, room: str, work: Callable[[Transaction], Awaitable[Answer]], once: Once | None = None
    ) -> Answer:
        """Commits what `work` did, or nothing if it raises `Refusal`. `work` may be run several times.

        Without `once`, it must do no harm when run again after it has been committed.
        """
        async with self._lock(room):
            for pause in _RETRY_SECONDS:
                try:
                    return await self._transact(room, work, once)
                except (exceptions.ConnectionError, exceptions.TimeoutError):
                    await asyncio.sleep(pause)
            return await self._transact(room, work, once)

    async def read(self, room: str, work: Callable[[Transaction], Awaitable[T]], *, fresh: bool = True) -> T:
        """Runs `work` on one consistent version: the latest, or without `fresh` the latest we've heard of."""
        async with self._lock(room):
            for _ in range(_MAX_CONFLICTS):
                snapshot = await self._snapshot(room)
                transaction = Transaction(self.redis, room, snapshot, self._pace.now())
                try:
                    result = await work(transaction)
                except Exception:
                    if await self._is_current(room, snapshot):
                        raise
                    continue
                if not (fresh or transaction.fetched) or await self._is_current(room, snapshot):
                    return result
        raise Refusal("busy")

    async def follow_others(self) -> None:
        """Tells the watchers of other processes' commits, until the connection breaks."""
        async with self.redis.pubsub(ignore_subscribe_messages=True) as channel:
            await channel.subscribe(keys.CHANGES)
            for room in list(self._snapshots):
                self._changed_elsewhere(room, has_jobs=False)
            while True:
                if message := await channel.get_message(timeout=1):
                    worker, room, has_jobs = message["data"].decode().split()
                    if worker != self._worker:
                        self._changed_elsewhere(room, has_jobs=has_jobs == "1")

    async def _transact(
        self, room: str, work: Callable[[Transaction], Awaitable[Answer]], once: Once | None
    ) -> Answer:
        for _ in range(_MAX_CONFLICTS):
            snapshot = await self._snapshot(room)
            transaction = Transaction(self.redis, room, snapshot, self._pace.now())
            try:
                answer = await work(transaction)
                writes = transaction.writes()
            except Refusal as refusal:
                answer, writes = Answer.of(refusal), []
            except Exception as error:
                # Documents of two versions can contradict each other, which is no fault of the work's.
                if isinstance(error, REDIS_TROUBLE) or await self._is_current(room, snapshot):
                    raise
                continue
            # Random, not counted: after a rollback, a count could come round again with other contents.
            version = secrets.token_hex(8).encode()
            try:
                reply = await self._commit(transaction, snapshot.version, version, writes, answer, once)
            except BaseException:
                self._changed_elsewhere(room, has_jobs=False)  # Perhaps it was committed all the same.
                raise
            match reply:
                case [b"done"]:
                    if writes:
                        transaction.advance(version)
                        self._tell(Change(room, transaction.jobs > 0, transaction.deadlines))
                    return answer
                case [b"repeat", first_answer]:
                    # The first commit may be our own, with its reply lost and its watchers never told.
                    self._changed_elsewhere(room, has_jobs=True)
                    return unpack(first_answer, Answer)
                case _:
                    self._snapshots.pop(room, None)
        return Answer("busy", refused=True)

    async def _commit(
        self,
        transaction: Transaction,
        expected: bytes,
        version: bytes,
        writes: list[Write],
        answer: Answer,
        once: Once | None,
    ) -> list[bytes]:
        room, (key, lifetime) = transaction.room, once or ("", 0)
        notice = f"{self._worker} {room} {transaction.jobs > 0:d}"
        touched = [keys.room(room), keys.receipt(room, key)]
        arguments: list[Argument] = [expected, version, pack(answer), lifetime, keys.CHANGES, notice]
        for write in writes:
            touched.append(write.key)
            arguments += (write.command, len(write.arguments), *write.arguments)
        reply: list[bytes] = await _COMMIT(self.redis, touched, *arguments)
        return reply

    def _lock(self, room: str) -> asyncio.Lock:
        return self._locks.get(room) or self._locks.setdefault(room, asyncio.Lock())

    async def _snapshot(self, room: str) -> Snapshot:
        snapshot = self._snapshots.get(room)
        if snapshot is None or len(snapshot.documents) > _CACHED_DOCUMENTS_PER_ROOM:
            snapshot = self._snapshots[room] = Snapshot(await self._version(room))
        return snapshot

    async def _version(self, room: str) -> bytes:
        return await call(self.redis, "HGET", keys.room(room), "version") or b""

    async def _is_current(self, room: str, snapshot: Snapshot) -> bool:
        current = await self._version(room) == snapshot.version
        if not current:
            self._snapshots.pop(room, None)
        return current

    def _changed_elsewhere(self, room: str, *, has_jobs: bool) -> None:
        self._snapshots.pop(room, None)
        self._tell(Change(room, has_jobs, {}))

    def _tell(self, change: Change) -> None:
        for watcher in self.watchers:
            watcher(change)
