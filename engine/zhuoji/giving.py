"""How a computer player comes to its three tiles for the exchange: one at a time, the worst first."""

from collections.abc import Callable

from engine.events import PLAYER
from engine.zhuoji.efficiency import concealed
from engine.zhuoji.events import Give
from engine.zhuoji.rules import EXCHANGED_TILES
from engine.zhuoji.tiles import IN_SUIT, ONE, Counts, Suit, Tile, kinds, pack, unpack
from engine.zhuoji.view import View

Worst = Callable[[Counts, tuple[Tile, ...]], Tile]
"""Given the tiles still held and those of them that may go, the one to do without."""


def give(view: View, worst: Worst, void: Suit | None = None) -> Give:
    """Tiles of the suit that the player means to name as `void` go first."""
    seat = view.moves[0].seat
    held, allowed, given = concealed(view.seats[seat]), pack(view.seats[seat].hand or ()), 0
    for _ in range(EXCHANGED_TILES):
        left = allowed - given
        given += ONE[worst(held - given, unpack(kinds(left & IN_SUIT[void] or left)))]
    return Give(seat, unpack(given), by=PLAYER)
