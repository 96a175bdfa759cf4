"""Where a file differs from another record of its hand. Names are outside the seal, and are not compared."""

from itertools import zip_longest
from typing import Any

import msgspec
from msgspec import Struct

from replays.reading import Record

_SHOWN_CHARACTERS = 2_000
_MOST_FIELDS = 6


class Claim(Struct, frozen=True):
    """Which hand a file says that it is. A file that fails every check can still say so."""

    hand: str | None = None
    table: str | None = None
    number: int | None = None
    secret: str | None = None


class Difference(Struct, frozen=True, omit_defaults=True):
    event: int
    """The first line that differs, counted from 1."""
    found: str
    """That line of the file."""
    held: str | None = None
    """That line of the other record, unless it is withheld."""
    fields: tuple[str, ...] = ()
    """Those that differ, if both lines are of one type."""
    seal_only: bool = False
    held_net: tuple[int, ...] | None = None
    """The other record's result, if the file's is another."""


def claim(record: Record) -> Claim:
    lines = [_fields(line) for line in record.events]
    opened, ended = (
        next((line for line in lines if line.get("type") == kind), {}) for kind in ("opened", "ended")
    )
    number = opened.get("number")
    hand, table, secret = (
        value if isinstance(value, str) else None
        for value in (opened.get("hand"), opened.get("table"), ended.get("secret"))
    )
    return Claim(hand, table, number if type(number) is int else None, secret)


def difference(held: Record, found: Record) -> Difference | None:
    """The first line at which two records differ, if any. `held` must be a valid record."""
    pairs = zip_longest([*held.events, held.seal], [*found.events, found.seal], fillvalue=b"")
    for number, (ours, theirs) in enumerate(pairs, 1):
        if ours == theirs:
            continue
        one, other = _fields(ours), _fields(theirs)
        is_seal = number > len(held.events) and number > len(found.events)
        if is_seal and one == other:
            return None  # The seal's line isn't hashed, so its spacing is free.
        names = [name for name in one | other if one.get(name) != other.get(name)]
        net = _fields(held.events[-1])["net"]
        return Difference(
            number,
            found=theirs.decode(errors="replace")[:_SHOWN_CHARACTERS],
            held=ours.decode()[:_SHOWN_CHARACTERS],
            fields=() if "type" in names else tuple(filter(_is_field, names))[:_MOST_FIELDS],
            seal_only=is_seal,
            held_net=None if found.events and _fields(found.events[-1]).get("net") == net else tuple(net),
        )
    return None


def _is_field(name: str) -> bool:
    """Whether a name is safe to print among our own words, as a made-up one could say anything."""
    return name.isascii() and name.isidentifier() and len(name) <= 20


def _fields(line: bytes) -> dict[str, Any]:
    try:
        return msgspec.json.decode(line, type=dict[str, Any])
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        return {}
