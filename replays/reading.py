"""From a file as somebody saved it to the lines of a record, or to the reason why it isn't one."""

import codecs
import json
import re
from typing import Any, Literal

import msgspec
from msgspec import Struct

from engine.game import Game
from engine.games import GAMES
from replays.format import FORMAT, Name, Seal

MAX_RECORD_BYTES = 1_000_000
MAX_DEPTH = 16

Problem = Literal["empty", "too_large", "too_deep", "not_a_record", "truncated", "reformatted", "newer"]
PROBLEMS: dict[Problem, str] = {
    "empty": "the file is empty",
    "too_large": "the file is over 1 MB, larger than any record",
    "too_deep": "the file nests brackets deeper than any record",
    "not_a_record": "this is not an Oyako record",
    "truncated": "the record is cut short; download it again",
    "reformatted": "the record was reformatted, so its hashes no longer apply; use the file as downloaded",
    "newer": "the record is in a newer format or rules version; update Oyako to read it",
}

_JSON_STRING = re.compile(rb'"(?:[^"\\\n]++|\\.)*+"?')
_BRACKET = re.compile(rb"[][{}]")
_OPENING = b'{"type":"opened"'


class Unreadable(Exception):
    """Says nothing about the hand's honesty, only that the file can't be checked."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(PROBLEMS[problem])
        self.problem = problem


class Record(Struct, frozen=True):
    """Split into its parts, but not yet checked."""

    game: Game[Any, Any]
    events: list[bytes]
    seal: bytes
    names: list[bytes]

    def decoded_seal(self) -> Seal:
        return msgspec.json.decode(self.seal, type=Seal)

    def decoded_names(self) -> list[Name]:
        return [msgspec.json.decode(line, type=Name) for line in self.names]


class _Glance(Struct):
    """The fields that every format keeps, so that a newer record can be told from a broken one."""

    type: Any = None
    format: Any = None
    game: Any = None
    version: Any = None


_glance = msgspec.json.Decoder(_Glance).decode


def read(data: bytes) -> Record:
    if len(data) > MAX_RECORD_BYTES:
        raise Unreadable("too_large")
    text = as_utf8(data)
    check_depth(text)
    lines = [stripped for line in text.splitlines() if (stripped := line.strip())]
    if not lines:
        raise Unreadable("empty")
    glances = [_glance_at(line) for line in lines]
    kinds = [glance and glance.type for glance in glances]
    opening = glances[kinds.index("opened")] if "opened" in kinds else None
    game = _game(opening) if opening else None
    if None in glances and _is_reformatted(text):
        raise Unreadable("reformatted")
    if "seal" not in kinds or (glances[-1] is None and lines[-1].startswith(b"{")):
        began = game is not None or lines[0].startswith(_OPENING) or _OPENING.startswith(lines[0])
        raise Unreadable("truncated" if began else "not_a_record")
    seal = kinds.index("seal")
    # A sealed log without its opening has been altered, and any game's rules will say so.
    return Record(game or next(iter(GAMES.values())), lines[:seal], lines[seal], lines[seal + 1 :])


def as_utf8(data: bytes) -> bytes:
    """Undoes what editors and shells do to a text file's encoding: a byte-order mark, UTF-16 or UTF-32."""
    encoding = json.detect_encoding(data)
    if encoding in ("utf-8", "utf-8-sig"):
        return data.removeprefix(codecs.BOM_UTF8)
    return data.decode(encoding, errors="ignore").encode()


def check_depth(text: bytes) -> None:
    depth = 0
    for bracket in _BRACKET.findall(_JSON_STRING.sub(b"", text)):
        depth += 1 if bracket in b"[{" else -1
        if depth > MAX_DEPTH:
            raise Unreadable("too_deep")
        depth = max(depth, 0)


def _glance_at(line: bytes) -> _Glance | None:
    try:
        return _glance(line) if line.startswith(b"{") else None
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        return None


def _game(opening: _Glance) -> Game[Any, Any] | None:
    if type(opening.format) is int and opening.format > FORMAT:
        raise Unreadable("newer")
    if not isinstance(opening.game, str) or type(opening.version) is not int or opening.version < 1:
        return None
    if (opening.game, opening.version) not in GAMES:
        raise Unreadable("newer")
    return GAMES[opening.game, opening.version]


def _is_reformatted(text: bytes) -> bool:
    """Whether the file holds a record's objects, but indented, run together or wrapped in an array."""
    source, position, values = text.decode(errors="replace").strip(), 0, []
    decoder, gap = json.JSONDecoder(), re.compile(r"[\s,]*")
    try:
        while position < len(source):
            value, end = decoder.raw_decode(source, position)
            values += value if isinstance(value, list) else [value]
            position = spacing.end() if (spacing := gap.match(source, end)) else end
    except (ValueError, RecursionError):
        return False
    return any(isinstance(value, dict) and value.get("type") == "opened" for value in values)
