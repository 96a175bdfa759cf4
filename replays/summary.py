"""What a finished hand came to for one seat, in terms that every game shares."""

from collections.abc import Mapping
from typing import ClassVar, NamedTuple, TypeVar

from msgspec import Struct

Who = TypeVar("Who")


class Outcome(NamedTuple):
    """One of the ways in which a hand can end for a seat."""

    number: int
    """Stands for it in people's histories, so it never changes. No two of one game's are the same."""
    results: tuple[str, ...]
    """The filters of a history that list it. Each is also the name of the figure that counts them."""


class Count(NamedTuple):
    """An amount that one hand adds to a counter. A room sums them over any period, by person and by pair."""

    name: str
    """It is stored. `hands`, `net`, `ahead`, `won`, `lost` and those that begin `hand.` are taken."""
    seat: int
    amount: int = 1
    other: int | None = None
    """For a counter of what one seat did to another."""


class Summary(Struct, frozen=True):
    """A game with more to say subclasses it. It is worked out from the record, and never stored."""

    outcomes: ClassVar[Mapping[str, Outcome]] = {
        "won": Outcome(0, ("won",)),
        "lost": Outcome(3, ("lost",)),
        "neither": Outcome(4, ()),
    }

    net: int = 0
    played: bool = False
    """False for a seat that only watched, or whose hand was cancelled before it had a result."""
    won: bool = False
    """By the game's own rules, which need not mean that it gained chips."""
    hand: str | None = None
    """The name of what it ended with, whose text is `<game>.hand.<hand>`."""
    rank: int = 0
    """Higher for a better hand of the same game, and 0 for one that is no candidate for a best hand."""

    @property
    def lost(self) -> bool:
        return self.net < 0 and not self.won

    @property
    def outcome(self) -> str:
        """Which of `outcomes` it is. Its text is `history.outcome.<outcome>`."""
        return "won" if self.won else "lost" if self.lost else "neither"

    @property
    def figures(self) -> dict[str, int]:
        """What it adds to the person's totals of the game's own figures. The names are stored."""
        return {}


def leaders(figures: Mapping[Who, int]) -> list[Who]:
    """Those with the highest figure, but nobody if all are equal."""
    most = max(figures.values(), default=0)
    highest = [who for who, figure in figures.items() if figure == most]
    return highest if len(highest) < len(figures) else []
