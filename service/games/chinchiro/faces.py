"""Dice as text. The faces are small, and would run together without spaces."""

from engine.chinchiro.hands import Dice

_FACES = "⚀⚁⚂⚃⚄⚅"
_SPILL = "💥"


def faces(dice: Dice, *, spilled: bool) -> str:
    return _SPILL if spilled else " ".join(_FACES[pips - 1] for pips in dice)
