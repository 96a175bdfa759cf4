"""Each discard of a mahjong hand beside the best one, judged from what its seat could see."""

from msgspec import Struct

from engine.zhuoji.tiles import Tile


class Useful(Struct, frozen=True):
    tile: Tile
    unseen: int


class Choice(Struct, frozen=True):
    discard: Tile
    steps: int
    """To ready, after this discard; 0 is ready."""
    useful: tuple[Useful, ...]
    """The draws that would bring the hand a step closer, or complete it."""
    unseen: int
    """Of all the useful tiles together."""


class Reviewed(Struct, frozen=True):
    step: int
    """The discard's event number, counted from 1. The seat chose at the step before."""
    seat: int
    chosen: Choice
    best: Choice
    """The same as `chosen` unless another legal discard was better."""
    differs: bool
