"""Plays a record's computer moves again, each from its seat's own view, and requires the same move.

A shipped player is a function of one view. If it makes the recorded move, that move needed no hidden tile.
"""

from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from engine.events import CLOCK, HOUSE, PLAYER, Move, Sit
from engine.zhuoji import COMPUTERS, ZHUOJI, sight
from replays.format import encode
from replays.frames import steps
from replays.reading import Record
from replays.verdict import Status


class Replayed(Struct, frozen=True, omit_defaults=True):
    """The moves that one computer player made for one seat, which may be a person's."""

    seat: int
    computer: str
    status: Status
    """`skipped` for a player that isn't shipped."""
    moves: int
    event: int | None = None
    """The first move that differs, counted from 1."""
    expected: str | None = None
    found: str | None = None


def replay_computers(record: Record) -> list[Replayed]:
    """By seat. The record must be valid."""
    shipped = COMPUTERS if record.game is ZHUOJI else {}
    results: dict[tuple[int, str], Replayed] = {}
    for number, ((_, before), (move, _)) in enumerate(pairwise(steps(record)), 2):
        if not isinstance(move, Move) or isinstance(move, Sit) or move.by in (PLAYER, CLOCK, HOUSE):
            continue
        seat: int | None = getattr(move, "seat", None)
        if seat is None:
            continue
        first = Replayed(seat, move.by, "passed" if move.by in shipped else "skipped", 0)
        result = results.get((seat, move.by), first)
        if result.status == "passed":
            chosen = shipped[move.by](sight.view(before.state, seat))
            if chosen != move:
                expected, found = encode(chosen).decode(), encode(move).decode()
                result = replace(result, status="failed", event=number, expected=expected, found=found)
        results[seat, move.by] = replace(result, moves=result.moves + 1)
    return [results[key] for key in sorted(results)]
