"""A finished hand as the pictures that a viewer steps through. Step N is the table after event N."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from engine import hand
from engine.entries import Entry
from engine.events import CLOCK, HOUSE, PLAYER, Entropy, Event, Move, Opened, Sit, Unrevealed
from engine.hand import Hand
from replays.personal import drawn_seats
from replays.reading import Record
from replays.rerun import bounds, decode_events

StandIn = Literal["clock", "computer"]


class Player(Struct, frozen=True, gc=False):
    name: str | None
    """None for a computer seat, and where the record leaves the name out."""
    computer: str | None = None


class Frame(Struct, frozen=True, omit_defaults=True):
    event: Event
    view: Struct
    made_by: StandIn | None = None
    passed_win: int | None = None
    """The seat on whose move a person here chose not to win."""


class Replay(Struct, frozen=True):
    opened: Opened
    players: list[Player]
    frames: list[Frame]
    net: tuple[int, ...]
    cancelled: str | None


def steps(record: Record) -> Iterator[tuple[Event, Hand[Any]]]:
    """Each event with the hand after it. Verify first a record that comes from outside.

    The events are as a reader wants them: with their seed words, and with seats numbered as they were drawn.
    """
    events = decode_events(record.game, record.events)
    opened, ended = bounds(events)
    current = hand.start(record.game, opened, bytes.fromhex(ended.secret))
    seats, words = drawn_seats(events), {line.digest: line.text for line in record.decoded_words()}
    yield opened, current
    for event in events[1:]:
        current = hand.evolve(current, event)
        yield _as_read(event, seats, words), current


def _as_read(event: Event, seats: dict[int, int], words: dict[str, str]) -> Event:
    if isinstance(event, Entropy) and event.digest in words:
        event = replace(event, text=words[event.digest])
    if seats and isinstance(event, Sit | Entry | Unrevealed):
        return replace(event, seat=seats[event.seat])
    return event


def made_by(event: Event, current: Hand[Any]) -> StandIn | None:
    """What made a move for a person's seat, if the person didn't."""
    seat = getattr(event, "seat", None)
    if not isinstance(event, Move) or event.by in (PLAYER, HOUSE) or seat is None:
        return None
    if current.seats[seat].computer:
        return None
    return "clock" if event.by == CLOCK else "computer"


def players(record: Record) -> list[Player]:
    """The players by seat, with the names as the record has them."""
    names = {name.seat: name.name for name in record.decoded_names()}
    events = decode_events(record.game, record.events)
    return [Player(names.get(seat), sit.computer) for seat, sit in enumerate(sits_by_seat(events))]


def sits_by_seat(events: Sequence[Event]) -> list[Sit]:
    seats, sits = drawn_seats(events), (event for event in events if isinstance(event, Sit))
    return sorted(sits, key=lambda sit: seats.get(sit.seat, sit.seat))


def replay(record: Record, passed_win: Callable[[Any, Event], int | None] | None = None) -> Replay:
    """`passed_win` is that of the game's `GameReplays`."""
    history = list(steps(record))
    finished, frames = history[-1][1], []
    for (_, before), (event, after) in zip([history[0], *history], history, strict=False):
        giver = passed_win(before.state, event) if passed_win else None
        frames.append(Frame(event, record.game.open_view(after.state), made_by(event, after), giver))
    return Replay(
        opened=finished.opened,
        players=players(record),
        frames=frames,
        net=finished.net,
        cancelled=finished.cancelled.reason if finished.cancelled else None,
    )
