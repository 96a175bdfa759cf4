"""What a room may choose. docs/mahjong-house-rules.md describes each rule."""

from typing import get_args

from msgspec import inspect

from engine.events import RuleValues
from engine.zhuoji.points import editable
from engine.zhuoji.rules import HIGHEST_BID, STANDARD, Form, Rules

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
    "low_chickens": _SWITCH,
    "plus_three": _SWITCH,
    "bidding": _SWITCH,
    "fixed_bid": tuple(range(HIGHEST_BID + 1)),
    "earth_dragon": _SWITCH,
    "standing_chicken": _SWITCH,
    "exchange": _SWITCH,
    "collect_without_win": _SWITCH,
    "silver_chicken": _SWITCH,
    "last_hand_doubles": _SWITCH,
}
"""Fields of `Rules` with their values, the default first. Any that aren't `EXCLUSIVE` can be combined."""


def _range_of(annotation: object) -> range:
    limits = inspect.type_info(get_args(annotation)[0])
    assert isinstance(limits, inspect.IntType) and limits.ge is not None and limits.le is not None
    return range(limits.ge, limits.le + 1)


POINT_RANGES = {
    name: _range_of(annotation)
    for name, annotation in Rules.__annotations__.items()
    if name in editable(STANDARD)
}
"""The fields of the table of points, with the values that each can take."""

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
    # One game server's defaults for 铜仁, the only town whose rules there need nothing that Oyako lacks.
    "tongren": {
        "inner_only": True,
        "all_triplets_points": 8,
        "seven_pairs_points": 12,
        "dragon_pairs_points": 24,
        "pure_plain_points": 12,
        "responsibility_points": 1,
        "golden_times": 3,
        "exposed_kong_points": 3,
    },
}
"""A preset replaces a room's choices: what it leaves out is off."""
