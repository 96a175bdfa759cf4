"""One attempt to change a room: documents read, changed in place, and written back together."""

import asyncio
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Any, Literal, TypeVar

import msgspec
from msgspec import Struct
from redis.asyncio import Redis

from service.store import keys
from service.store.connection import Argument, call

D = TypeVar("D", bound=Struct)
Access = Literal["copy", "glance", "borrow"]
"""Decoding is dear, so a snapshot keeps what it has decoded. A glance shares those documents and must not
change them. A borrower takes them away, and those that it hasn't changed are given back."""

pack = msgspec.msgpack.Encoder().encode


@cache
def _decoder(kind: Any) -> msgspec.msgpack.Decoder[Any]:
    return msgspec.msgpack.Decoder(kind)


def unpack(data: bytes, kind: type[D]) -> D:
    document: D = _decoder(kind).decode(data)
    return document


class Address(Struct, frozen=True, gc=False):
    """Where a document lives: a key of its own, or a field of a hash."""

    key: str
    field: str | None = None

    async def fetch(self, redis: Redis) -> bytes | None:
        command = ("HGET", self.key, self.field) if self.field else ("GET", self.key)
        data: bytes | None = await call(redis, *command)
        return data


cached_address = lru_cache(maxsize=2**13)
"""For the addresses that every move needs."""


class Write(Struct, frozen=True, gc=False):
    command: str
    key: str
    arguments: tuple[Argument, ...]


@dataclass
class Snapshot:
    """What this process knows of a room at one version."""

    version: bytes
    lock: asyncio.Lock
    """The room's. Held here, it isn't made anew for each move."""
    documents: dict[Address, bytes | None] = field(default_factory=dict)
    derived: dict[str, Any] = field(default_factory=dict)
    """Immutable values that are dear to rebuild, such as a replayed hand."""
    decoded: dict[Address, Struct] = field(default_factory=dict)


class Commit(Struct, frozen=True, gc=False):
    """What a transaction changed."""

    before: bytes
    version: bytes
    documents: dict[Address, Struct]
    derived: dict[str, Any]


class Transaction:
    def __init__(self, redis: Redis, room: str, snapshot: Snapshot, now: int, access: Access) -> None:
        self.redis, self.room, self.now = redis, room, now
        self.fetched = False
        """Whether anything came from Redis, and so may be newer than the snapshot."""
        self.deadlines: dict[str, int | None] = {}
        self.jobs = 0
        self._snapshot = snapshot
        self._documents: dict[Address, Struct] = snapshot.decoded if access == "glance" else {}
        self._lent = snapshot.decoded if access == "borrow" else {}
        self._derived: dict[str, Any] = {}
        self._changed: dict[Address, bytes] = {}
        self._forgotten: list[tuple[Address, str]] = []
        self._writes: list[Write] = []

    @property
    def version(self) -> bytes:
        return self._snapshot.version

    async def find(self, address: Address, kind: type[D]) -> D | None:
        """The document, to be changed in place."""
        if isinstance(loaded := self._documents.get(address), kind):
            return loaded
        if isinstance(lent := self._lent.pop(address, None), kind):
            return self.add(address, lent)
        if address not in self._snapshot.documents:
            self.fetched = True
            self._snapshot.documents[address] = await address.fetch(self.redis)
        data = self._snapshot.documents[address]
        return None if data is None else self.add(address, unpack(data, kind))

    async def load(self, address: Address, kind: type[D]) -> D:
        document = await self.find(address, kind)
        if document is None:
            raise LookupError(f"{address} is missing")
        return document

    def add(self, address: Address, document: D) -> D:
        self._documents[address] = document
        return document

    async def query(self, *command: Argument) -> Any:
        """Reads one of the room's keys that is no document. It doesn't see this transaction's writes."""
        self.fetched = True
        return await call(self.redis, *command)

    def write(self, command: str, key: str, *arguments: Argument) -> None:
        self._writes.append(Write(command, key, arguments))

    def set_deadline(self, table: str, due: int | None) -> None:
        self.deadlines[table] = due

    def recall(self, name: str) -> Any:
        return self._derived.get(name) or self._snapshot.derived.get(name)

    def remember(self, name: str, value: Any, *, committed: bool = False) -> None:
        """`committed` says that the value follows from what is stored, whatever becomes of this attempt."""
        (self._snapshot.derived if committed else self._derived)[name] = value

    def forget(self, address: Address, name: str) -> None:
        """Frees the memory of a document and a derived value that play no longer needs."""
        self._forgotten.append((address, name))

    def writes(self) -> list[Write]:
        writes = list(self._writes)
        for address, document in self._documents.items():
            if (data := pack(document)) != self._snapshot.documents.get(address):
                self._changed[address] = data
                key, name = address.key, address.field
                writes.append(Write("HSET", key, (name, data)) if name else Write("SET", key, (data,)))
        for table, due in self.deadlines.items():
            key = keys.deadlines(table)
            writes.append(Write("ZREM", key, (table,)) if due is None else Write("ZADD", key, (due, table)))
        return writes

    def advance(self, version: bytes) -> Commit:
        """Brings the snapshot up to the version that these writes made."""
        commit = Commit(self._snapshot.version, version, {}, self._derived)
        self._snapshot.version = version
        self._snapshot.documents.update(self._changed)
        self._snapshot.derived.update(self._derived)
        self._snapshot.decoded.update(self._documents)
        for address in self._changed:
            # Decoded afresh, it shares no list with anything else.
            commit.documents[address] = self._snapshot.decoded.pop(address)
        for address, name in self._forgotten:
            self._snapshot.decoded.pop(address, None)
            self._snapshot.documents.pop(address, None)
            self._snapshot.derived.pop(name, None)
        return commit
