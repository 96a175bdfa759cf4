"""Checks the lines that erasure can take from a record: its names and its seed words."""

import json
import unicodedata
from collections import Counter
from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from engine.events import Ended, Entropy, Event, Seated, Sit
from engine.fairness import secret_from
from replays.format import Name, Words, decode_personal
from replays.reading import Record, Unreadable
from replays.verdict import Check


def check_personal(record: Record, events: Sequence[Event]) -> Check:
    seats = drawn_seats(events)
    unnamed = {seats.get(sit.seat, sit.seat): sit.name for sit in events if isinstance(sit, Sit)}
    unsaid: Counter[tuple[int, object]] = Counter(
        (seats.get(each.seat, each.seat), each.digest) for each in events if isinstance(each, Entropy)
    )
    secret = next(event.secret for event in events if isinstance(event, Ended))
    for number, text in enumerate(record.names, len(record.events) + 2):
        try:
            line = decode_personal(text)
        except (msgspec.DecodeError, UnicodeDecodeError):
            return Check("names", "failed", number, "only names and seed words may follow the seal")
        if isinstance(line, Name):
            fault = _name_fault(line, unnamed.pop(line.seat, None))
        else:
            fault = _words_fault(line, unsaid, secret)
        if fault:
            return replace(fault, event=number)
    return Check("names", "passed" if record.names else "skipped")


def drawn_seats(events: Sequence[Event]) -> dict[int, int]:
    """By the number of its `sit`, each seat's number after the draw of seats. Empty if there was none."""
    order = next((event.order for event in events if isinstance(event, Seated)), ())
    return {sat_as: seat for seat, sat_as in enumerate(order)}


def composed(text: str) -> str:
    """The text in NFC, because some programs split each accented letter in two as they save."""
    return unicodedata.normalize("NFC", text)


def _name_fault(name: Name, expected: str | None) -> Check | None:
    if expected == name.digest:
        return None
    if expected == replace(name, name=composed(name.name)).digest:
        raise Unreadable("reformatted")
    reason = f"{_quoted(name.name)} is not the name of seat {name.seat}"
    return Check("names", "failed", None, reason, expected or "no name", name.digest)


def _words_fault(words: Words, unsaid: Counter[tuple[int, object]], secret: str) -> Check | None:
    """Takes the words out of `unsaid`."""
    if (derived := secret_from(bytes.fromhex(words.salt)).hex()) != secret:
        return Check("names", "failed", None, "the words' salt doesn't give the secret", secret, derived)
    if unsaid[words.seat, words.digest]:
        unsaid[words.seat, words.digest] -= 1
        return None
    if unsaid[words.seat, replace(words, text=composed(words.text)).digest]:
        raise Unreadable("reformatted")
    return Check("names", "failed", None, f"{_quoted(words.text)} are not words that seat {words.seat} added")


def _quoted(text: str) -> str:
    return json.dumps(text[:64], ensure_ascii=False)
