"""What a dishonest holder of a signing key could do to a record."""

import json

from msgspec.structs import replace

from engine.chinchiro.events import Bet
from engine.events import Move
from replays.format import chain, encode, join
from replays.log import open_log
from replays.reading import read
from replays.rerun import decode_events
from tests.replays.rounds import SAMPLES, SIGNER

SAMPLE_FILES = sorted(SAMPLES.glob("*.jsonl"))


def resealed(events, names=(), signer=SIGNER):
    return join([*events, encode(signer.seal(chain(events))), *names])


def signed_by(signer, data):
    record = read(data)
    return resealed(record.events, record.names, signer)


def cheapened(data, hand=None):
    """The round with every bet made 5, and all that follows from that put right."""
    record = read(data)
    opened, *events, ended = decode_events(record.game, record.events)
    log = open_log(
        record.game,
        record.game.rules(**opened.rules),
        secret=bytes.fromhex(ended.secret),
        hand_id=hand or opened.hand,
        table=opened.table,
        number=opened.number,
        previous=opened.previous,
        now=opened.at,
        record_format=opened.format,
    )
    for event in events:
        if isinstance(event, Move):
            log = log.play(replace(event, chips=5) if isinstance(event, Bet) else event, event.at or ended.at)
    return log.record(SIGNER, record.decoded_names())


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
