"""One attempt to change a room, in plain synchronous code.

Work never waits for Redis. When it asks for something that hasn't been fetched, it is abandoned, the store
fetches that, and it runs again. A room's documents stay cached, so most work runs once.
"""

import asyncio
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Any, TypeVar

import msgspec
from msgspec import Struct
from redis.asyncio import Redis

from service.store import keys
from service.store.connection import Argument, call

D = TypeVar("D", bound=Struct)
Query = tuple[Argument, ...]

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


class NotFetched(BaseException):
    """Not an `Exception`, so that no handler in the work can mistake it for an error."""

    def __init__(self, wanted: Address | Query) -> None:
        self.wanted = wanted


class Transaction:
    def __init__(self, room: str, snapshot: Snapshot, now: int, replies: dict[Query, Any]) -> None:
        self.room, self.now = room, now
        self.deadlines: dict[str, int | None] = {}
        self.jobs = 0
        self._snapshot, self._replies = snapshot, replies
        self._edited: dict[Address, Struct] = {}
        self._derived: dict[str, Any] = {}
        self._changed: dict[Address, bytes] = {}
        self._forgotten: list[tuple[Address, str]] = []
        self._writes: list[Write] = []

    @property
    def version(self) -> bytes:
        return self._snapshot.version

    def find(self, address: Address, kind: type[D]) -> D | None:
        """The document, only to be read: it is shared with other transactions. See `edit`."""
        if isinstance(known := self._edited.get(address) or self._snapshot.decoded.get(address), kind):
            return known
        if (data := self._stored(address)) is None:
            return None
        document = self._snapshot.decoded[address] = unpack(data, kind)
        return document

    def load(self, address: Address, kind: type[D]) -> D:
        if (document := self.find(address, kind)) is None:
            raise LookupError(f"{address} is missing")
        return document

    def edit(self, address: Address, kind: type[D], first: D | None = None) -> D:
        """A copy to change in place, which is committed. What was read of it earlier doesn't follow it.

        `first` is for a document that doesn't exist yet.
        """
        if isinstance(edited := self._edited.get(address), kind):
            return edited
        if (data := self._stored(address)) is not None:
            return self.put(address, unpack(data, kind))
        if first is None:
            raise LookupError(f"{address} is missing")
        return self.put(address, first)

    def put(self, address: Address, document: D) -> D:
        self._edited[address] = document
        return document

    def query(self, *command: Argument) -> Any:
        """Reads a key that is no document. It doesn't see this transaction's writes."""
        if command not in self._replies:
            raise NotFetched(command)
        return self._replies[command]

    def _stored(self, address: Address) -> bytes | None:
        if address not in self._snapshot.documents:
            raise NotFetched(address)
        return self._snapshot.documents[address]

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
        for address, document in self._edited.items():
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
        for address in self._changed:
            commit.documents[address] = self._snapshot.decoded[address] = self._edited[address]
        for address, name in self._forgotten:
            self._snapshot.decoded.pop(address, None)
            self._snapshot.documents.pop(address, None)
            self._snapshot.derived.pop(name, None)
        return commit
