"""A finished hand as the pictures that a viewer steps through. Step N is the table after event N."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from engine import hand
from engine.events import Event, Opened, Sit
from engine.hand import Hand
from replays.reading import Record
from replays.rerun import bounds, decode_events


class Player(Struct, frozen=True, gc=False):
    name: str | None
    """None for a computer seat, and where the record leaves the name out."""
    computer: str | None = None


class Frame(Struct, frozen=True):
    event: Event
    view: Struct


class Replay(Struct, frozen=True):
    opened: Opened
    players: list[Player]
    frames: list[Frame]
    net: tuple[int, ...]
    cancelled: str | None


def steps(record: Record) -> Iterator[tuple[Event, Hand[Any]]]:
    """Each event with the hand after it. Verify first a record that comes from outside."""
    events = decode_events(record.game, record.events)
    opened, ended = bounds(events)
    current = hand.start(record.game, opened, bytes.fromhex(ended.secret))
    yield opened, current
    for event in events[1:]:
        current = hand.evolve(current, event)
        yield event, current


def players(record: Record) -> list[Player]:
    """The players by seat, with the names as the record has them."""
    names = {name.seat: name.name for name in record.decoded_names()}
    events = decode_events(record.game, record.events)
    return [Player(names.get(event.seat), event.computer) for event in events if isinstance(event, Sit)]


def replay(record: Record) -> Replay:
    history = list(steps(record))
    finished = history[-1][1]
    return Replay(
        opened=finished.opened,
        players=players(record),
        frames=[Frame(event, record.game.open_view(after.state)) for event, after in history],
        net=finished.net,
        cancelled=finished.cancelled.reason if finished.cancelled else None,
    )
