"""A key's content in a form that any version of Redis can take back."""

import re
from collections.abc import Iterator
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from service.store.connection import Argument

Kind = Literal["string", "hash", "list", "set", "zset", "stream"]

_ADD = {"string": "SET", "hash": "HSET", "list": "RPUSH", "set": "SADD", "zset": "ZADD", "stream": "XADD"}
_ROWS_PER_COMMAND = 500
_SCORE = re.compile(rb"-?(inf|[0-9]{1,20}(\.[0-9]{1,30})?(e[-+]?[0-9]{1,3})?)")
_ENTRY_ID = re.compile(rb"[0-9]{1,19}-[0-9]{1,19}")


class Value(Struct, frozen=True, array_like=True):
    """Values for one key add up, so a long list or a shared hash can come in parts."""

    key: str
    kind: Kind
    rows: list[list[bytes]]
    """The words that add each element: a field and its value, a score and its member, and so on."""
    lifetime: Annotated[int, Meta(gt=0, lt=2**53)] | None = None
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

    @property
    def is_sound(self) -> bool:
        """Whether the key is Oyako's, and each row is what the command for its kind takes."""
        return self.key.startswith("oyako:") and all(map(self._fits, self.rows))

    def _fits(self, row: list[bytes]) -> bool:
        match self.kind:
            case "string":
                return len(row) == len(self.rows) == 1
            case "list" | "set":
                return len(row) == 1
            case "hash":
                return len(row) == 2
            case "zset":
                return len(row) == 2 and _SCORE.fullmatch(row[0]) is not None
            case "stream":
                return len(row) > 1 and len(row) % 2 == 1 and _ENTRY_ID.fullmatch(row[0]) is not None

    def parts(self) -> Iterator["Value"]:
        """Values that add up to this one, each small enough to read back in little memory."""
        for start in range(0, len(self.rows), _ROWS_PER_COMMAND):
            yield replace(self, rows=self.rows[start : start + _ROWS_PER_COMMAND])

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
