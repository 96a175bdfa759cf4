"""What a seat can work out from its own view: the tiles it hasn't seen, and how good each discard is."""

from collections.abc import Iterable

from msgspec import Struct

from engine.zhuoji import shapes
from engine.zhuoji.hands import EARTH_DRAGON_PAIRS, Melds, earth_dragon_tile, melded, waiting_on
from engine.zhuoji.rules import STANDARD, Rules
from engine.zhuoji.tiles import (
    IN_SUIT,
    ONE,
    ONES,
    TILES,
    Counts,
    Suit,
    Tile,
    fours,
    kinds,
    only,
    pack,
    size,
    unpack,
)
from engine.zhuoji.view import Offer, SeatView


class Outlook(Struct, frozen=True):
    """How near to winning a hand is, between its discard and its next draw."""

    steps: int
    """To ready; 0 is ready."""
    useful: Counts
    """One of each tile that would save a step, or complete the hand."""
    unseen: int
    """How many such tiles the seat hasn't seen."""

    @property
    def merit(self) -> tuple[int, int]:
        """A sort key in which greater is better: fewest steps, then most useful tiles."""
        return -self.steps, self.unseen


def concealed(seat: SeatView) -> Counts:
    """A seat's concealed tiles with the drawn one, or no tiles if they are hidden."""
    return pack(seat.hand or ()) + (ONE[seat.drawn] if seat.drawn else 0)


def unseen_tiles(seats: Iterable[SeatView], offer: Offer | None, rules: Rules = STANDARD) -> Counts:
    """While a hand runs, the tiles in the wall and in the hands that these views hide."""
    seen = ONE[offer.tile] if offer and offer.kind != "discard" else 0
    for seat in seats:
        seen += concealed(seat) + pack(seat.river) + melded(seat.melds)
    return rules.tile_counts - seen


def outlook(
    hand: Counts, melds: Melds, unseen: Counts, void: Suit | None = None, rules: Rules = STANDARD
) -> Outlook:
    void_tiles, hand = size(hand & IN_SUIT[void]), hand & ~IN_SUIT[void]
    steps = steps_to_ready(hand, melds, rules)
    possible = ~(fours(hand + melded(melds)) | IN_SUIT[void])
    useful = _improving(hand, melds, steps, rules) & possible
    if void_tiles > steps:
        # Each void tile takes a turn to go, and any other tile will do in its place.
        steps, useful = void_tiles, ONES & possible
    elif steps == 0 and not useful:
        # The shape waits only on a fifth copy, so the hand must change once more to be ready.
        draws = (tile for tile in TILES if ONE[tile] & possible)
        steps, useful = 1, pack(tile for tile in draws if _can_be_ready(hand + ONE[tile], melds))
    return Outlook(steps, useful, size(only(unseen, useful)))


def best_discard(
    hand: Counts,
    melds: Melds,
    unseen: Counts,
    among: Iterable[Tile],
    void: Suit | None = None,
    rules: Rules = STANDARD,
) -> tuple[Tile, Outlook]:
    """The discard with the best outlook. Ties go to the tile nearest its suit's edge, then the first."""
    steps = {tile: steps_to_ready((hand - ONE[tile]) & ~IN_SUIT[void], melds, rules) for tile in among}
    best: tuple[Tile, Outlook] | None = None
    for tile in sorted(steps, key=lambda tile: (steps[tile], -abs(int(tile[0]) - 5))):
        if best and steps[tile] > best[1].steps:
            break
        after = outlook(hand - ONE[tile], melds, unseen, void, rules)
        if not best or after.merit > best[1].merit:
            best = tile, after
    assert best, "a seat always has a tile to discard"
    return best


def steps_to_ready(hand: Counts, melds: Melds, rules: Rules) -> int:
    """By the nearest winning shape that the rules have."""
    steps = shapes.steps(hand, len(melds))
    if rules.earth_dragon and earth_dragon_tile(melds, rules):
        return min(steps, EARTH_DRAGON_PAIRS - shapes.pairs(hand))
    return steps


def _improving(hand: Counts, melds: Melds, steps: int, rules: Rules) -> Counts:
    fourth = earth_dragon_tile(melds, rules)
    if not fourth or EARTH_DRAGON_PAIRS - shapes.pairs(hand) > steps:
        return shapes.improving(hand, len(melds))
    to_earth_dragon = hand & ONES if steps else fourth
    return to_earth_dragon | (
        shapes.improving(hand, len(melds)) if shapes.steps(hand, len(melds)) == steps else 0
    )


def _can_be_ready(hand: Counts, melds: Melds) -> bool:
    return any(waiting_on(hand - ONE[tile], melds) for tile in unpack(kinds(hand)))
