"""The last line of a downloaded record, which proves that the public log holds its seal."""

from collections.abc import Collection, Sequence

import msgspec
from msgspec import Struct

from engine.events import Cancel, Digest, Ended, Event, Opened
from replays.format import Seal
from replays.public_log.checkpoints import open_checkpoint
from replays.public_log.entries import Entry, sealing
from replays.public_log.merkle import is_included
from replays.verdict import Check, Logged


class Inclusion(Struct, frozen=True, tag="logged", forbid_unknown_fields=True):
    index: int
    proof: list[bytes]
    checkpoint: str
    key: Digest
    """The one that signed the checkpoint, which may be newer than the seal's."""


def sealing_in(events: Sequence[Event], seal: Seal) -> Entry | None:
    """None if the events aren't a whole hand."""
    if not (events and isinstance(opened := events[0], Opened) and isinstance(ended := events[-1], Ended)):
        return None
    is_cancelled = any(isinstance(event, Cancel) for event in events)
    return sealing(opened, ended, bytes.fromhex(seal.head), is_cancelled=is_cancelled)


def check_inclusion(
    line: bytes, number: int, entry: Entry | None, trusted_keys: Collection[str] | None
) -> tuple[Check, Logged | None]:
    """Checks line `number` of a record. Anyone can make a log, so an untrusted one counts as no proof."""
    if entry is None:
        return Check("log", "skipped"), None
    try:
        inclusion = msgspec.json.decode(line, type=Inclusion)
    except (msgspec.DecodeError, UnicodeDecodeError):
        return Check("log", "failed", number, "the proof is malformed"), None
    checkpoint = open_checkpoint(inclusion.checkpoint, [inclusion.key])
    if checkpoint is None:
        return Check("log", "failed", number, "the checkpoint isn't signed with the key beside it"), None
    if not is_included(entry.encode(), inclusion.index, checkpoint.size, checkpoint.root, inclusion.proof):
        return Check("log", "failed", number, "the proof doesn't lead from this seal to the checkpoint"), None
    logged = Logged(inclusion.index, checkpoint.origin, checkpoint.size, checkpoint.root.hex(), inclusion.key)
    is_trusted = trusted_keys is None or inclusion.key in trusted_keys
    return Check("log", "passed" if is_trusted else "skipped"), logged
