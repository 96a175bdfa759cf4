"""The table of points: what each hand, bonus, chicken and kong is worth under a set of rules."""

from functools import lru_cache
from typing import get_args

from msgspec import Struct

from engine.zhuoji.rules import Bonus, HandName, MeldKind, Rules

PLAIN = 1
"""The unit of all the other values, so no room can change it."""
PLUS_THREE = 3
BLACK_TIMES = 2
STANDING_TIMES = 2
SILVER_TIMES = 2
LAST_HAND_TIMES = 2
REPEAT_POINTS = 1
VOID_TILE_POINTS = 1

_STANDARD = {
    "all_triplets_points": 5,
    "seven_pairs_points": 10,
    "dragon_pairs_points": 20,
    "pure_plain_points": 10,
    "single_wait_points": 10,
    "declared_points": 10,
    "declared_discarder_points": 10,
    "self_draw_points": 1,
    "kong_bloom_points": 3,
    "hot_cannon_points": 1,
    "robbed_kong_points": 1,
    "heavenly_points": 20,
    "earthly_points": 10,
    "chicken_points": 1,
    "hero_points": 3,
    "responsibility_points": 2,
    "flipped_points": 1,
    "golden_times": 2,
    "concealed_kong_points": 3,
    "added_kong_points": 3,
    "exposed_kong_points": 1,
}
_BY_HOUSE_RULE = {
    "low_table": {"seven_pairs_points": 7, "dragon_pairs_points": 10},
    "low_chickens": {"hero_points": 2, "responsibility_points": 1},
    "plus_three": {"self_draw_points": 0},
}
_SUMS = {
    "pure_all_triplets_points": ("pure_plain_points", "all_triplets_points"),
    "pure_seven_pairs_points": ("pure_plain_points", "seven_pairs_points"),
    "pure_dragon_pairs_points": ("pure_plain_points", "dragon_pairs_points"),
    "pure_single_wait_points": ("pure_plain_points", "single_wait_points"),
    "earth_dragon_points": ("dragon_pairs_points",),
    "pure_earth_dragon_points": ("pure_dragon_pairs_points",),
}
"""Values that follow from others, unless a room sets them."""


class Points(Struct, frozen=True):
    hands: dict[HandName, int]
    bonuses: dict[Bonus, int]
    """Without `plus_three`, which depends on the hand: see `plus_three`."""
    chicken: int
    hero: int
    responsibility: int
    flipped: int
    golden: int
    """What a golden chicken's value is multiplied by."""
    kongs: dict[MeldKind, int]


def editable(rules: Rules) -> dict[str, int]:
    """Each value that a room can set, by its field in `Rules`: as it is set, or else as the rules give it."""
    chosen = {name: value for name in (*_STANDARD, *_SUMS) if (value := getattr(rules, name)) is not None}
    values = dict(_STANDARD)
    for rule, changes in _BY_HOUSE_RULE.items():
        if getattr(rules, rule):
            values |= changes
    values |= chosen
    for name, terms in _SUMS.items():
        values.setdefault(name, sum(values[term] for term in terms))
    return values


@lru_cache(maxsize=1024)
def points_of(rules: Rules) -> Points:
    values = editable(rules) | {"plain_points": PLAIN}
    return Points(
        hands={hand: values[f"{hand}_points"] for hand in get_args(HandName)},
        bonuses={bonus: values[f"{bonus}_points"] for bonus in get_args(Bonus) if bonus != "plus_three"},
        chicken=values["chicken_points"],
        hero=values["hero_points"],
        responsibility=values["responsibility_points"],
        flipped=values["flipped_points"],
        golden=values["golden_times"],
        kongs={kind: values.get(f"{kind}_points", 0) for kind in get_args(MeldKind)},
    )


def plus_three(hand: HandName, rules: Rules) -> int:
    """通三: what it adds to a win. A plain hand comes to 3, and any other to 3 more than usual."""
    if not rules.plus_three:
        return 0
    return PLUS_THREE - PLAIN if hand == "plain" else PLUS_THREE
