"""What a room can set for mahjong."""

from typing import get_args

from engine.zhuoji.rules import STANDARD, Bonus, HandName
from service.games.zhuoji import rulebook, words
from service.rooms.option import SWITCH, Option, limit_option, rule_option
from service.rooms.options import GameOptions
from service.rooms.room import Settings
from service.rooms.rulebook import GameRulebook
from service.rooms.timer import Timer

LOBBY = Timer("lobby", 600, (120, 300, 600, 1200, 1800, 3600))
READY = Timer("ready", 30, (10, 15, 30, 45, 60, 120))
TURN = Timer("turn", 20, (10, 15, 20, 30, 60, 120))
CLAIM = Timer("claim", 10, (5, 10, 15, 20, 30, 60))
EXTRA_TIME = Timer("bank", 20, (0, 10, 20, 30, 60, 120))
"""Extra thinking time for each seat, for one hand."""

STAKES = (1, 5, 10, 20, 50)
"""The chips that a point can be worth."""
_STAKE = rule_option("limits", "zhuoji", "stake", STANDARD.stake, STAKES)
_TOP_STAKE = limit_option("top_stake", max(STAKES), STAKES)
_PAGES = {
    "chickens": (
        *("up_and_down", "own_chicken", "black_chicken", "weekday_chicken", "wind_chicken", "inner_only"),
        *("standing_chicken", "silver_chicken", "collect_without_win"),
    ),
    "payments": ("dealer_streak", "low_chickens", "plus_three", "bidding", "fixed_bid", "last_hand_doubles"),
}
_POINTS = {
    "hands": [f"{hand}_points" for hand in get_args(HandName) if hand != "plain"],
    "bonuses": [f"{bonus}_points" for bonus in get_args(Bonus) if bonus != "plus_three"],
    "chickens": ["chicken_points", "hero_points", "responsibility_points", "flipped_points", "golden_times"],
    "kongs": ["concealed_kong_points", "added_kong_points", "exposed_kong_points"],
}
_POINTS_NEED = {
    f"{name}_points": rule
    for rule in ("single_wait", "earth_dragon", "blessings")
    for name in rulebook.ONLY_WITH[rule]
}


def top_stake(settings: Settings) -> int:
    """The highest that a lobby offers."""
    return int(_TOP_STAKE.read(settings))


def usual_stake(settings: Settings) -> int:
    return min(int(_STAKE.read(settings)), top_stake(settings))


def is_untimed(settings: Settings) -> bool:
    """Whether a lobby starts with its timers off."""
    return bool(settings.limits.get("untimed"))


_UNTIMED = Option(
    "timers", "settings.untimed", SWITCH, is_untimed, lambda to, on: to.limits.update(untimed=int(on))
)

OPTIONS = GameOptions(
    timers=(LOBBY, READY, TURN, CLAIM, EXTRA_TIME),
    pages=_PAGES,
    points=_POINTS,
    points_need=_POINTS_NEED,
    synonyms=words.SYNONYMS,
    opposites=words.OPPOSITES,
    others={"zhuoji.stake": _STAKE, "top_stake": _TOP_STAKE, "untimed": _UNTIMED},
    rulebook=GameRulebook(
        rulebook.figures, rulebook.describe, lambda settings: {"stake": usual_stake(settings)}
    ),
)
