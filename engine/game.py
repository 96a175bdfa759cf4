"""What a game gives to the rest of Oyako."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from msgspec import Struct

from engine.disclosure import Disclosure
from engine.events import Event, Move, RuleValues
from engine.fairness import Stream

R = TypeVar("R", bound=Struct)
S = TypeVar("S")

Draws = Callable[[str], Stream]
"""Gives the hand's stream for a label, always from its start."""


@dataclass(frozen=True, eq=False)
class Game(Generic[R, S]):
    """One version of one game's rules, over rule options `R` and an immutable state `S`."""

    name: str
    version: int
    rules: type[R]
    events: tuple[type[Event], ...]
    drawn: tuple[type[Event], ...]
    """The outcomes among `events` that show dice or tiles drawn from the seed."""
    start: Callable[[R], S]
    decide: Callable[[S, Move, Draws], Sequence[Event]]
    """The outcomes of a move (one of the game's own, or `Sit`), or it raises `Refusal`."""
    evolve: Callable[[S, Event], S]
    entry_open: Callable[[S], bool]
    """Whether the `closing` move has yet to be made. Nothing is drawn before it."""
    closing: type[Move]
    """It has no field of its own, since it is made when the seed is known."""
    is_over: Callable[[S], bool]
    holds: Callable[[S], tuple[int, ...]]
    """By seat, the most chips that it can still lose."""
    net: Callable[[S], tuple[int, ...]]
    """By seat, the chips that it has won or lost so far. The house makes up the sum."""
    views: Callable[[S], Callable[[int | None], Struct]]
    """Gives `view` for one state, so that several viewers share the work."""
    open_view: Callable[[S], Struct]
    """Everything on the table, for the replay of a finished hand."""
    disclose: Callable[[S, Event], Disclosure]
    """Who is told what of one of the game's own events, given the state before it."""
    choices: Mapping[str, tuple[bool | int | str, ...]] = field(default_factory=dict)
    """The house rules: the fields of `rules` that a room may choose, with their values, the default first."""
    presets: Mapping[str, RuleValues] = field(default_factory=dict)
    """Named sets of house rules."""
    exclusive: Sequence[Sequence[str]] = ()
    """Groups of house rules, of each of which at most one may be off its default."""
    point_ranges: Mapping[str, range] = field(default_factory=dict)
    """The table of points: the fields of `rules` that are None until a room sets them, with their values."""
    points: Callable[[R], Mapping[str, int]] = lambda _: {}
    """What each of those comes to, whether it is set or follows from the other rules."""
    while_locked: tuple[type[Move], ...] = ()
    """The moves that bear on no stake and no draw, and so may be made while reveals are awaited."""
    draws_seats: Callable[[RuleValues], bool] = lambda rules: False
    """Whether a hand with these rules is one whose seed draws the seats, if two or more people play.

    The state is then built anew from the `Sit` events, so the game can have no other move before `closing`.
    """
    extends: "Game[Any, S] | None" = None
    """The version before, if this one only adds rules to it and derives the same events without them."""

    def oldest_for(self, rules: RuleValues) -> "Game[Any, S]":
        """The version that a hand is recorded under, so that older verifiers check all the hands they can."""
        if self.extends and rules.keys() <= set(self.extends.rules.__struct_fields__):
            return self.extends.oldest_for(rules)
        return self

    def view(self, state: S, seat: int | None) -> Struct:
        """What a seat, or with None a spectator, may know."""
        return self.views(state)(seat)
