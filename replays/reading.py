"""From a file as somebody saved it to the lines of a record, or to the reason why it isn't one."""

import codecs
import json
import re
from typing import Any, Literal

import msgspec
from msgspec import Struct

from engine.game import Game
from engine.games import GAMES
from replays.format import FORMAT, Name, Seal, Words, chain, decode_personal

MAX_RECORD_BYTES = 1_000_000
BEGINNING_BYTES = 4_096
MAX_DEPTH = 16
MAX_LINES = 50_000
"""No event is under 20 bytes, so no record that fits the size limit has more lines."""

Problem = Literal[
    "empty", "too_large", "too_deep", "not_a_record", "archive", "several",
    "truncated", "reformatted", "newer", "broken_evidence",
]  # fmt: skip
"""Each is explained by the text `refusal.unreadable_<name>`."""

_JSON_STRING = re.compile(rb'"(?:[^"\\\n]++|\\.)*+"?')
_OPENED = re.compile(rb'"type"\s*:\s*"opened"')
_BRACKET = re.compile(rb"[][{}]")
_OPENING = b'{"type":"opened"'
ZIP_SIGNATURE = b"PK\x03\x04"


class Unreadable(Exception):
    """The file can't be checked. That says nothing about the hand's honesty."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(f"the record is unreadable ({problem})")
        self.problem = problem

    def __reduce__(self) -> tuple[type["Unreadable"], tuple[Problem]]:
        """Makes it picklable, so that it can leave a worker process."""
        return Unreadable, (self.problem,)


class Record(Struct, frozen=True):
    """A record split into its parts, but not yet checked."""

    named_game: Game[Any, Any] | None
    """None if the opening is missing or names no game, which makes the record invalid."""
    events: list[bytes]
    seal: bytes
    names: list[bytes]
    """The lines with names and with seed words."""
    proof: bytes | None = None
    """The last line, if it is a proof of inclusion in the public log."""

    @property
    def game(self) -> Game[Any, Any]:
        assert self.named_game, "only a record that names its game can be played"
        return self.named_game

    def decoded_seal(self) -> Seal:
        return msgspec.json.decode(self.seal, type=Seal)

    def decoded_names(self) -> list[Name]:
        return [line for line in map(decode_personal, self.names) if isinstance(line, Name)]

    def decoded_words(self) -> list[Words]:
        return [line for line in map(decode_personal, self.names) if isinstance(line, Words)]


class _Header(Struct):
    """The fields that every format keeps, so that a newer record can be told from a broken one."""

    type: Any = None
    format: Any = None
    game: Any = None
    version: Any = None
    head: Any = None


_decode_header = msgspec.json.Decoder(_Header).decode


def read(data: bytes) -> Record:
    text = _text(data)
    lines = [stripped for line in text.splitlines() if (stripped := line.strip())]
    if len(lines) > MAX_LINES:
        raise Unreadable("not_a_record")
    headers = [_header_of(line) for line in lines]
    kinds = [header and header.type for header in headers]
    opening = headers[kinds.index("opened")] if "opened" in kinds else None
    game = _game(opening) if opening else None
    if kinds.count("opened") > 1 and kinds.count("seal") > 1:
        raise Unreadable("several")
    if None in headers and _is_reformatted(text):
        raise Unreadable("reformatted")
    if "seal" not in kinds or (headers[-1] is None and lines[-1].startswith(b"{")):
        if not _OPENED.search(text) and not _OPENING.startswith(lines[0]):
            raise Unreadable("not_a_record")
        reaches_its_end = b'"signature"' in text and text.endswith((b"}", b"},", b"]"))
        raise Unreadable("reformatted" if reaches_its_end else "truncated")
    if not _is_utf8(text) or (None in headers and _is_surrounded(lines, headers)):
        raise Unreadable("reformatted")
    seal = kinds.index("seal")
    proof = lines.pop() if kinds[-1] == "logged" else None
    return Record(game, lines[:seal], lines[seal], lines[seal + 1 :], proof)


def looks_like_record(data: bytes) -> bool:
    """Whether the first `BEGINNING_BYTES` look like a record's, whatever the file is called."""
    beginning = as_utf8(data[:BEGINNING_BYTES]).lstrip()
    return beginning.startswith((b"{", b"[")) and _OPENED.search(beginning) is not None


def as_utf8(data: bytes) -> bytes:
    """Undoes what editors and shells do to a text file's encoding: a byte-order mark, UTF-16 or UTF-32."""
    encoding = json.detect_encoding(data)
    if encoding in ("utf-8", "utf-8-sig"):
        return data.removeprefix(codecs.BOM_UTF8)
    return data.decode(encoding, errors="ignore").encode().removeprefix(codecs.BOM_UTF8)


def check_depth(text: bytes) -> None:
    depth = 0
    for bracket in _BRACKET.findall(_JSON_STRING.sub(b"", text)):
        depth += 1 if bracket in b"[{" else -1
        if depth > MAX_DEPTH:
            raise Unreadable("too_deep")
        depth = max(depth, 0)


def _text(data: bytes) -> bytes:
    """The file as UTF-8, once the refusals that need no parsing are out of the way."""
    if data.startswith(ZIP_SIGNATURE):
        raise Unreadable("archive")
    if len(data) > MAX_RECORD_BYTES:
        raise Unreadable("too_large")
    text = as_utf8(data).strip()
    if not text:
        raise Unreadable("empty")
    if not text.startswith((b"{", b"[")) and not _OPENED.search(text):
        raise Unreadable("not_a_record")
    check_depth(text)
    return text


def _is_utf8(text: bytes) -> bool:
    return text.isascii() or text.decode(errors="ignore").encode() == text


def _header_of(line: bytes) -> _Header | None:
    try:
        return _decode_header(line) if line.startswith(b"{") else None
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        return None


def _game(opening: _Header) -> Game[Any, Any] | None:
    if type(opening.format) is int and opening.format > FORMAT:
        raise Unreadable("newer")
    if not isinstance(opening.game, str) or type(opening.version) is not int or opening.version < 1:
        return None
    if (opening.game, opening.version) not in GAMES:
        raise Unreadable("newer")
    return GAMES[opening.game, opening.version]


def _is_surrounded(lines: list[bytes], headers: list[_Header | None]) -> bool:
    """Whether the sealed events are all there, among other text such as a title or a code fence."""
    events: list[bytes] = []
    for line, header in zip(lines, headers, strict=True):
        if header and header.type == "seal":
            return bool(header.head == chain(events).hex())
        if header:
            events.append(line)
    return False


def _is_reformatted(text: bytes) -> bool:
    """Whether the file holds a record's objects, but indented, run together or wrapped in an array."""
    if not _OPENED.search(text):
        return False
    source, position = text.decode(errors="replace"), 0
    values: list[object] = []
    decoder, gap = json.JSONDecoder(), re.compile(r"[\s,]*")
    try:
        for _ in range(MAX_LINES):
            if position == len(source):
                break
            value, end = decoder.raw_decode(source, position)
            values += value if isinstance(value, list) else [value]
            position = spacing.end() if (spacing := gap.match(source, end)) else end
    except (ValueError, RecursionError):
        return False
    return any(isinstance(value, dict) and value.get("type") == "opened" for value in values)
