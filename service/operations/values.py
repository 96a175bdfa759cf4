"""A key's content in a form that any version of Redis can take back."""

from collections.abc import Iterator
from typing import Any, Literal

from msgspec import Struct

from service.store.connection import Argument

Kind = Literal["string", "hash", "list", "set", "zset", "stream"]

_ADD = {"string": "SET", "hash": "HSET", "list": "RPUSH", "set": "SADD", "zset": "ZADD", "stream": "XADD"}
_ROWS_PER_COMMAND = 500


class Value(Struct, frozen=True, array_like=True):
    """Values for one key add up, so a long list or a shared hash can come in parts."""

    key: str
    kind: Kind
    rows: list[list[bytes]]
    """The words that add each element: a field and its value, a score and its member, and so on."""
    lifetime: int | None = None
    """In milliseconds."""

    @classmethod
    def of(cls, key: str, kind: Kind, reply: Any, lifetime: int = -1) -> "Value":
        """From the raw reply of the command that reads a key of this kind."""
        match kind:
            case "string":
                rows = [[reply]]
            case "list" | "set":
                rows = [[item] for item in reply]
            case "hash":
                rows = [[field, item] for field, item in zip(reply[::2], reply[1::2], strict=True)]
            case "zset":
                rows = [[score, item] for item, score in zip(reply[::2], reply[1::2], strict=True)]
            case "stream":
                rows = [[entry, *fields] for entry, fields in reply]
        return cls(key, kind, rows, max(lifetime, 1) if lifetime >= 0 else None)

    def commands(self) -> Iterator[tuple[Argument, ...]]:
        step = 1 if self.kind == "stream" else _ROWS_PER_COMMAND
        for start in range(0, len(self.rows), step):
            yield (
                _ADD[self.kind],
                self.key,
                *(word for row in self.rows[start : start + step] for word in row),
            )
        if self.lifetime:
            yield "PEXPIRE", self.key, self.lifetime
