"""What a room may choose. docs/mahjong-house-rules.md describes each rule."""

from typing import get_args

from engine.events import RuleValues
from engine.zhuoji.rules import Form

_SWITCH = (False, True)

CHOICES: dict[str, tuple[bool | int | str, ...]] = {
    "form": get_args(Form),
    "up_and_down": _SWITCH,
    "own_chicken": _SWITCH,
    "black_chicken": _SWITCH,
    "weekday_chicken": _SWITCH,
    "wind_chicken": _SWITCH,
    "inner_only": _SWITCH,
    "kong_forfeits": _SWITCH,
    "dealer_streak": _SWITCH,
    "single_wait": _SWITCH,
    "blessings": _SWITCH,
    "low_table": _SWITCH,
}
"""Fields of `Rules` with their values, the default first. Any combination can be played."""

PRESETS: dict[str, RuleValues] = {
    "standard": {},
    "three_seats": {"form": "three"},
    "two_seats": {"form": "two"},
    "lively": {
        "up_and_down": True,
        "black_chicken": True,
        "kong_forfeits": True,
        "dealer_streak": True,
        "single_wait": True,
        "blessings": True,
    },
    "gentle": {"inner_only": True, "low_table": True},
}
"""A preset replaces a room's choices: what it leaves out is off."""
