"""What a room can set for mahjong."""

from engine.zhuoji.rules import STANDARD
from service.games.zhuoji import rulebook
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
_CHICKENS = ("up_and_down", "own_chicken", "black_chicken", "weekday_chicken", "wind_chicken", "inner_only")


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
    pages={"chickens": _CHICKENS},
    others={"zhuoji.stake": _STAKE, "top_stake": _TOP_STAKE, "untimed": _UNTIMED},
    rulebook=GameRulebook(
        rulebook.figures, rulebook.describe, lambda settings: {"stake": usual_stake(settings)}
    ),
)
