"""What a dishonest holder of a signing key could do to a record."""

import json

from replays.format import chain, encode, join
from replays.reading import read
from tests.replays.rounds import SAMPLES, SIGNER

SAMPLE_FILES = sorted(SAMPLES.glob("*.jsonl"))


def resealed(events, names=(), signer=SIGNER):
    return join([*events, encode(signer.seal(chain(events))), *names])


def changed(line, **fields):
    return encode(json.loads(line) | fields)


def first(events, kind):
    return next(index for index, line in enumerate(events) if json.loads(line)["type"] == kind)


def forged(data, kind, change):
    """Sealed anew after `change(event) -> fields` on the first event of a kind; and that event's number."""
    record = read(data)
    events, index = list(record.events), first(record.events, kind)
    events[index] = changed(events[index], **change(json.loads(events[index])))
    return resealed(events, record.names), index + 1
