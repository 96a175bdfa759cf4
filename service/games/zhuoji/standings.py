"""A finished match's ranking. The chat and the Mini App both draw this one."""

from msgspec import Struct

from service.games.zhuoji.table import Match
from service.games.zhuoji.turns import computer_of

_MEDALS = 3


class Standing(Struct, frozen=True, gc=False):
    place: int
    """From 1. Equal totals share one."""
    medal: bool
    """For the first three places, if they won chips."""
    name: str | None
    computer: str | None
    seat: int
    """Those who left before the end are numbered on from the last chair."""
    total: int
    left: bool
    you: bool


def standings(match: Match, viewer: str | None) -> list[Standing]:
    everyone = [*match.chairs, *match.departed]
    rows = []
    for seat, chair in enumerate(everyone):
        place = 1 + sum(other.total > chair.total for other in everyone)
        rows.append(
            Standing(
                place=place,
                medal=place <= _MEDALS and chair.total > 0,
                name=chair.name or None,
                computer=None if chair.person else computer_of(match, chair),
                seat=seat,
                total=chair.total,
                left=chair.left or seat >= len(match.chairs),
                you=viewer is not None and chair.person == viewer,
            )
        )
    return sorted(rows, key=lambda row: row.place)
