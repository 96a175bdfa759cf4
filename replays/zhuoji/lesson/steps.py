"""Plays the script through the engine, and keeps what the learner sees at each stop."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TypeVar

from msgspec import Struct

from engine.events import CLOCK, PLAYER, Event, Move, Sit
from engine.fairness import Stream
from engine.zhuoji import ZHUOJI, Rules, awaited, shapes
from engine.zhuoji.events import Deal, Discard, Pass, Resolve, SeatMove
from engine.zhuoji.tiles import ONE, Tile, parse
from engine.zhuoji.view import View
from replays.zhuoji.lesson.script import (
    DRAWS,
    HANDS,
    LEARNER,
    REPLACEMENTS,
    SCRIPT,
    FirstDraw,
    Line,
    Onward,
    Say,
    Screen,
    Spot,
)

T = TypeVar("T")

RULES = Rules(dealer=LEARNER)


class Step(Struct, frozen=True):
    """A `Say`, with the table as it then stands."""

    name: str
    lead_in: tuple[View, ...]
    """What happens between the step before and this one."""
    view: View
    move: SeatMove | None
    spare: tuple[Tile, ...]
    """Where `move` is a discard, those that would leave the learner as near to ready."""
    held: tuple[Tile, ...]
    spots: tuple[Spot, ...]
    figure: tuple[tuple[Tile, ...], ...]
    screen: Screen
    bill: int
    lines: tuple[int, ...]
    """Indexes into that seat's bill."""


def steps(script: Iterable[Line] = SCRIPT) -> list[Step]:
    """The lesson's steps. Raises `Refusal` at a move that the rules don't allow."""
    table, result = _Table(), []
    for line in script:
        match line:
            case FirstDraw():
                table.apply([table.first_draw])
            case Onward():
                table.close_window()
            case Discard():
                table.close_window()
                table.play(line)
            case Say():
                result.append(table.stop(line))
                if line.move:
                    table.play(line.move)
                if line.move and not isinstance(line.move, Discard):
                    table.close_window()
    return result


def wall() -> list[Tile]:
    """The scripted tiles at either end, and the rest of the set between them."""
    front, back = parse("".join(HANDS) + DRAWS), parse(REPLACEMENTS)
    rest = Counter(RULES.tiles)
    rest.subtract(front + back)
    return [*front, *rest.elements(), *reversed(back)]


class _Stacked(Stream):
    def shuffled(self, items: Sequence[T]) -> list[T]:
        # Taken from the real set, so that a fifth copy of a tile is an error.
        left = list(items)
        return [left.pop(left.index(tile)) for tile in wall()]  # type: ignore[arg-type]


class _Table:
    def __init__(self) -> None:
        self.state = ZHUOJI.start(RULES)
        self.seen: list[View] = []
        for seat in range(RULES.seats):
            self.play(Sit(seat, by=PLAYER))
        *dealing, self.first_draw = self.decide(Deal(by=PLAYER))
        self.apply(dealing)
        self.seen.clear()

    def decide(self, move: Move) -> list[Event]:
        return [move, *ZHUOJI.decide(self.state, move, lambda label: _Stacked(b"", label))]

    def apply(self, events: Iterable[Event]) -> None:
        for event in events:
            self.state = ZHUOJI.evolve(self.state, event)
        self.seen.append(self.view())

    def play(self, move: Move) -> None:
        self.apply(self.decide(move))

    def view(self) -> View:
        view = ZHUOJI.view(self.state, LEARNER)
        assert isinstance(view, View)
        return view

    def close_window(self) -> None:
        """Passes for the other seats, but not the learner, so a claim that the script overlooks fails."""
        if self.state.offer:
            for seat in sorted(set(awaited(self.state)) - {LEARNER}):
                self.play(Pass(seat, by=PLAYER))
            self.play(Resolve(by=CLOCK))

    def stop(self, say: Say) -> Step:
        view, lead_in = self.view(), tuple(self.seen[:-1])
        self.seen.clear()
        return Step(
            name=say.name,
            lead_in=lead_in,
            view=view,
            move=say.move,
            spare=self.spare() if isinstance(say.move, Discard) else (),
            held=parse(say.held),
            spots=say.spots,
            figure=tuple(map(parse, say.figure)),
            screen=say.screen,
            bill=say.bill,
            lines=_lines(view, say),
        )

    def spare(self) -> tuple[Tile, ...]:
        place = self.state.seats[LEARNER]
        tiles = [move.tile for move in self.state.moves[LEARNER] if isinstance(move, Discard)]
        away = {tile: shapes.steps(place.hand - ONE[tile], len(place.melds)) for tile in tiles}
        return tuple(tile for tile in away if away[tile] == min(away.values()))


def _lines(view: View, say: Say) -> tuple[int, ...]:
    if not (settled := view.settlement):
        return ()
    bill = settled.seats[say.bill].lines
    return tuple(at for at, line in enumerate(bill) if settled.payments[line.payment].reason in say.reasons)
