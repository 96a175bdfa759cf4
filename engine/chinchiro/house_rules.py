"""What a room may choose. docs/chinchiro.md describes each rule."""

from engine.events import RuleValues

_SWITCH = (False, True)

CHOICES: dict[str, tuple[bool | int | str, ...]] = {
    "min_bet": (5, 1, 10, 20, 50, 100),
    "max_bet": (500, 100, 200, 1000, 2000, 5000),
    "spill_percent": (1, 0, *range(2, 11)),
    "hifumi_multiplies": _SWITCH,
    "traditional": _SWITCH,
}
"""Fields of `Rules` with their values, the default first. Any combination can be played."""

PRESETS: dict[str, RuleValues] = {
    "standard": {},
    "traditional": {"traditional": True},
    "gentle": {"min_bet": 1, "max_bet": 100, "spill_percent": 0},
    "wild": {"min_bet": 50, "max_bet": 1000, "spill_percent": 5, "hifumi_multiplies": True},
}
"""A preset replaces a room's choices: what it leaves out is the default."""
