"""Plays a record's computer moves again, each from its seat's own view, and requires the same move.

A shipped player is a function of one view. If it makes the recorded move, that move needed no hidden tile.
"""

from itertools import pairwise

from msgspec.structs import replace

from engine.events import CLOCK, HOUSE, PLAYER, Move, Sit, untimed
from replays.format import encode
from replays.frames import steps
from replays.games import replays_of
from replays.reading import Record
from replays.verdict import Replayed


def replay_computers(record: Record) -> list[Replayed]:
    """The result for each seat and computer player, in seat order. The record must be valid."""
    shipped = replays_of(record.game).computers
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
            chosen = shipped[move.by](record.game.view(before.state, seat))
            if chosen != untimed(move):
                expected, found = encode(replace(chosen, at=move.at)).decode(), encode(move).decode()
                result = replace(result, status="failed", event=number, expected=expected, found=found)
        results[seat, move.by] = replace(result, moves=result.moves + 1)
    return [results[key] for key in sorted(results)]
