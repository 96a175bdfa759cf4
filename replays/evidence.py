"""Judges the evidence that a device saves with an alarm. docs/evidence.md is the specification.

Only what the house signed counts. The device's own account is never read, since anybody can write one.
"""

import re
from collections.abc import Collection, Iterator
from itertools import accumulate
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from engine import events
from engine.hand import Hand, evolve, start
from replays.acknowledgements import (
    Acknowledgement,
    HandMissing,
    HandShown,
    Lock,
    MovesTaken,
    Statement,
    is_genuine,
    statement_of,
)
from replays.format import chain
from replays.log import resume
from replays.public_log.forks import Fork, is_proven
from replays.reading import BEGINNING_BYTES, MAX_RECORD_BYTES, Record, Unreadable, as_utf8, read
from replays.verify import verify_record

MAX_EVIDENCE_BYTES = 2 * MAX_RECORD_BYTES
MOST_ACKNOWLEDGEMENTS = 1000
RECOVERIES = ("rollback", "restored", "moved")
"""The reasons for which an honest house cancels a hand at any point, perhaps having lost some of it."""
_BEGINNING = re.compile(rb'\s*{\s*"type"\s*:\s*"evidence"')

Charge = Literal["record", "commitment", "entries", "move", "shown", "cancelled", "dropped", "fork"]
"""Each is worded by the text `witness.charge.<name>`."""
Outcome = Literal["proven", "unconfirmed", "unproven", "forged"]


class _Fork(Fork, frozen=True, tag="fork"):
    keys: Annotated[tuple[events.Digest, ...], Meta(max_length=2)] = ()
    """Those that signed its checkpoints."""


class Evidence(Struct, frozen=True, tag="evidence"):
    format: Literal[1]
    acknowledgements: list[Acknowledgement] = []
    record: str | None = None
    fork: _Fork | None = None


class Finding(Struct, frozen=True, omit_defaults=True):
    charge: Charge
    signed: str | None = None
    """What the house had signed."""
    recorded: str | None = None


class Judgement(Struct, frozen=True):
    outcome: Outcome
    findings: list[Finding] = []
    keys: list[str] = []
    """Every key that signed a part of it."""


class _Forged(Exception):
    pass


def is_evidence(data: bytes) -> bool:
    return _BEGINNING.match(as_utf8(data[:BEGINNING_BYTES])) is not None


def judge(data: bytes, trusted_keys: Collection[str] | None) -> Judgement:
    """Raises `Unreadable` for a file that isn't whole evidence."""
    evidence = _read(data)
    if not all(map(is_genuine, evidence.acknowledgements)):
        return Judgement("forged")
    keys = {each.key for each in evidence.acknowledgements}
    statements = [statement for each in evidence.acknowledgements if (statement := statement_of(each))]
    try:
        findings = list(_dropped(statements))
        if evidence.record is not None:
            findings += _against_record(read(evidence.record.encode()), statements, keys)
        if evidence.fork and is_proven(evidence.fork, evidence.fork.keys):
            keys.update(evidence.fork.keys)
            findings.append(Finding("fork"))
    except _Forged:
        return Judgement("forged")
    if trusted_keys is not None and not keys <= set(trusted_keys):
        return Judgement("forged", keys=sorted(keys))
    outcome: Outcome = "unproven" if not findings else "unconfirmed" if trusted_keys is None else "proven"
    return Judgement(outcome, list(dict.fromkeys(findings)), sorted(keys))


def _read(data: bytes) -> Evidence:
    if len(data) > MAX_EVIDENCE_BYTES:
        raise Unreadable("broken_evidence")
    try:
        evidence = msgspec.json.decode(as_utf8(data), type=Evidence)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        raise Unreadable("broken_evidence") from None
    if len(evidence.acknowledgements) > MOST_ACKNOWLEDGEMENTS:
        raise Unreadable("broken_evidence")
    return evidence


def _dropped(statements: list[Statement]) -> Iterator[Finding]:
    shown = {each.hand: each for each in statements if isinstance(each, HandShown)}
    for missing in statements:
        hand = shown.get(missing.hand)
        if hand and isinstance(missing, HandMissing) and missing.whole_since < hand.opened:
            yield Finding("dropped", hand.commitment)


def _against_record(record: Record, statements: list[Statement], keys: set[str]) -> Iterator[Finding]:
    verdict = verify_record(record)
    passed = {check.name for check in verdict.checks if check.status == "passed"}
    if not (verdict.key and {"chain", "signature"} <= passed):
        raise _Forged
    keys.add(verdict.key)
    if failure := verdict.failure:
        # The lines after the seal are unsigned, so anybody could have spoilt them.
        if failure.name not in ("commitment", "moves", "draws", "payouts"):
            raise _Forged
        yield Finding("record", failure.expected, failure.found)
        return
    ended = msgspec.json.decode(record.events[-1], type=events.Ended)
    log = resume(record.events, bytes.fromhex(ended.secret))
    opened, played = log.hand.opened, log.events_in(log.text)
    statements = [each for each in statements if each.hand == opened.hand]
    for each in statements:
        if isinstance(each, HandShown) and each.commitment != opened.commitment:
            yield Finding("commitment", each.commitment, opened.commitment)
    if verdict.cancelled in RECOVERIES:
        return
    lock = _lock(record, played)
    if verdict.cancelled and lock:
        yield Finding("cancelled", lock.head, verdict.cancelled)
    hands = list(accumulate(played, evolve, initial=start(log.hand.game, opened, log.hand.secret)))
    for each in statements:
        yield from _contradictions(each, record, lock, hands)


def _lock(record: Record, played: list[events.Event]) -> Lock | None:
    place = next((place for place, event in enumerate(played) if isinstance(event, events.Lock)), None)
    if place is None:
        return None
    pledges = [event.digest for event in played if isinstance(event, events.Pledge)]
    return Lock(chain(record.events[: place + 1]).hex(), pledges)


def _contradictions(
    statement: Statement, record: Record, lock: Lock | None, hands: list[Hand[Any]]
) -> Iterator[Finding]:
    match statement:
        case HandShown():
            seat = None
            if statement.lock and statement.lock != lock:
                yield Finding("entries", statement.lock.head, lock.head if lock else None)
        case MovesTaken():
            seat = statement.seat
            for move in map(bytes, statement.moves):
                if move not in record.events:
                    yield Finding("move", move.decode())
        case _:
            return
    from replays.games import replays_of  # It loads every game's folder, which only this needs.

    sight = replays_of(hands[0].game).sight
    seen = (sight(hand.state, seat) for hand in hands if seat is None or 0 <= seat < len(hand.seats))
    if statement.shown is not None and statement.shown not in seen:
        yield Finding("shown", statement.shown)
