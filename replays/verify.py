"""Checks a record from its bytes alone."""

import json
import unicodedata
from collections.abc import Collection, Iterator, Sequence

import msgspec
from msgspec.structs import replace

from engine.events import Cancel, Ended, Entropy, Event, Opened, Sit
from engine.fairness import seating
from engine.games import GAMES
from replays.format import Name, Seal, chain, encode
from replays.reading import Record, Unreadable, read
from replays.rerun import CheckFailed, bounds, check_commitment, decode_events, game_of, rerun
from replays.signing import is_signed
from replays.verdict import CHECKS, Check, Verdict


def verify(data: bytes, trusted_keys: Collection[str] | None = None) -> Verdict:
    """Checks a record, or raises `Unreadable`. Without `trusted_keys`, who signed isn't checked."""
    return verify_record(read(data), trusted_keys)


def verify_record(record: Record, trusted_keys: Collection[str] | None = None) -> Verdict:
    checks: list[Check] = []
    events: list[Event] = []
    opened = ended = seal = None
    try:
        events = decode_events(game_of(record), record.events)
        opened, ended = bounds(events)
        checks.append(check_commitment(opened, ended))
        checks.append(_check_names(record, events))
        rerun(record.game, events)
        checks += [Check("moves", "passed"), Check("draws", "passed"), Check("payouts", "passed")]
    except CheckFailed as failed:
        checks.append(failed.check)
    try:
        seal = record.decoded_seal()
        checks += _check_seal(record, seal, events, trusted_keys)
    except (msgspec.DecodeError, UnicodeDecodeError):
        checks.append(Check("chain", "failed", len(record.events) + 1, "the seal is malformed"))
    made = {check.name: check for check in checks}
    return Verdict(
        checks=[made.get(name, Check(name, "skipped")) for name in CHECKS],
        opened=opened,
        head=seal.head if seal else None,
        key=seal.key if seal else None,
        contributors=sorted({event.seat for event in events if isinstance(event, Entropy)}),
        cancelled=next((event.reason for event in events if isinstance(event, Cancel)), None),
        net=ended.net if ended else (),
        seats_drawn=_seats_drawn(opened, ended, events) if opened and ended else None,
    )


def _seats_drawn(opened: Opened, ended: Ended, events: Sequence[Event]) -> bool | None:
    sits = [event for event in events if isinstance(event, Sit)]
    has_company = sum(sit.name is not None for sit in sits) > 1
    if not (has_company and GAMES[opened.game, opened.version].draws_seats(opened.rules)):
        return None
    sitters = [sit.name or sit.computer or "" for sit in sits]
    return [sitters[index] for index in seating(bytes.fromhex(ended.secret), sitters)] == sitters


def _check_seal(
    record: Record, seal: Seal, events: Sequence[Event], trusted_keys: Collection[str] | None
) -> Iterator[Check]:
    line, head = len(record.events) + 1, chain(record.events).hex()
    if head == seal.head:
        yield Check("chain", "passed")
    elif _was_reformatted(record, events, seal):
        raise Unreadable("reformatted")
    else:
        yield Check("chain", "failed", line, "the events don't hash to the sealed head", seal.head, head)
    if not is_signed(seal):
        yield Check("signature", "failed", line, "the signature doesn't match the head and the key")
        return
    yield Check("signature", "passed")
    if trusted_keys is None:
        return
    if seal.key in trusted_keys:
        yield Check("signer", "passed")
    else:
        yield Check("signer", "failed", line, "signed with another key", ", ".join(trusted_keys), seal.key)


def _was_reformatted(record: Record, events: Sequence[Event], seal: Seal) -> bool:
    """Whether the same events, written our way again, are the sealed ones. It only chooses the message."""
    if not events or not isinstance(opened := events[0], Opened):
        return False
    fields = (name for name in record.game.rules.__struct_fields__ if name in opened.rules)
    rules = dict.fromkeys(fields, 0) | opened.rules
    lines = [encode(event) for event in (replace(opened, rules=rules), *events[1:])]
    composed = (_composed(line.decode()).encode() for line in lines)
    return seal.head in (chain(lines).hex(), chain(composed).hex())


def _composed(text: str) -> str:
    """The text in NFC, because some programs split each accented letter in two as they save."""
    return unicodedata.normalize("NFC", text)


def _check_names(record: Record, events: Sequence[Event]) -> Check:
    unnamed = {event.seat: event.name for event in events if isinstance(event, Sit)}
    for number, line in enumerate(record.names, len(record.events) + 2):
        try:
            name = msgspec.json.decode(line, type=Name)
        except (msgspec.DecodeError, UnicodeDecodeError):
            return Check("names", "failed", number, "only names may follow the seal")
        expected = unnamed.pop(name.seat, None)
        if expected != name.digest:
            if expected == replace(name, name=_composed(name.name)).digest:
                raise Unreadable("reformatted")
            reason = f"{json.dumps(name.name[:64], ensure_ascii=False)} is not the name of seat {name.seat}"
            return Check("names", "failed", number, reason, expected or "no name", name.digest)
    return Check("names", "passed" if record.names else "skipped")
