"""What a seat sees of a mahjong hand, as the text that the house signs. See docs/evidence.md."""

from engine.zhuoji import State
from engine.zhuoji.tiles import unpack


def sight(state: State, seat: int | None) -> str | None:
    """The result once there is one; until then the length of the wall and a seat's concealed tiles."""
    if state.settled:
        return "=" + ",".join(map(str, state.settled.chips))
    if seat is None or not (tiles := state.seats[seat].hand):
        return None
    return f"{len(state.wall)}:{''.join(unpack(tiles))}"
