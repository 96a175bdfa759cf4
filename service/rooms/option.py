"""One thing that a room's admins can set, and the kinds of it that games have."""

from collections.abc import Callable
from dataclasses import dataclass
from operator import attrgetter

from engine.games import CURRENT
from service.rooms.house_rules import Value, excluded_by, usual_points
from service.rooms.room import Settings
from service.rooms.timer import Timer

SWITCH = (False, True)
POINTS_PAGE = "points"


@dataclass(frozen=True)
class Option:
    page: str
    """Where `/settings` lists it."""
    text: str
    """The key of its name. `<text>.about` says what it does."""
    values: tuple[Value, ...]
    read: Callable[[Settings], Value]
    write: Callable[[Settings, Value], None]
    usual: Callable[[Settings], int] | None = None
    """For a value of the table of points, what the other rules make it. Such a value has no `about`."""


def field_option(name: str, values: tuple[Value, ...]) -> Option:
    """A field of `Settings` itself."""
    return Option(
        "home", f"settings.{name}", values, attrgetter(name), lambda to, value: setattr(to, name, value)
    )


def timer_option(timer: Timer) -> Option:
    def write(settings: Settings, seconds: Value) -> None:
        settings.timers[timer.name] = int(seconds)

    return Option("timers", f"settings.timer.{timer.name}", timer.choices, timer.seconds, write)


def limit_option(name: str, default: int, values: tuple[int, ...]) -> Option:
    """An entry of `Settings.limits`."""

    def write(settings: Settings, value: Value) -> None:
        settings.limits[name] = int(value)

    return Option("limits", f"settings.{name}", values, lambda of: of.limits.get(name, default), write)


def rule_option(page: str, game: str, rule: str, default: Value, values: tuple[Value, ...]) -> Option:
    """A field of the game's rules. Choosing it turns off any that it can't be played with."""

    def read(settings: Settings) -> Value:
        return settings.rules.get(game, {}).get(rule, default)

    def write(settings: Settings, value: Value) -> None:
        replaced = [rule] if value == default else [rule, *excluded_by(CURRENT[game], rule)]
        others = {name: kept for name, kept in settings.rules.get(game, {}).items() if name not in replaced}
        settings.rules[game] = others if value == default else others | {rule: value}

    return Option(page, f"rule.{game}.{rule}", values, read, write)


def points_option(game: str, rule: str) -> Option:
    """A value of the game's table of points. Set to its usual value, it follows the other rules again."""

    def usual(settings: Settings) -> int:
        return usual_points(CURRENT[game], settings.rules.get(game, {}), rule)

    def read(settings: Settings) -> Value:
        return settings.rules.get(game, {}).get(rule, usual(settings))

    def write(settings: Settings, value: Value) -> None:
        others = {name: kept for name, kept in settings.rules.get(game, {}).items() if name != rule}
        settings.rules[game] = others if value == usual(settings) else others | {rule: value}

    values = tuple(CURRENT[game].point_ranges[rule])
    return Option(POINTS_PAGE, f"rule.{game}.{rule}", values, read, write, usual)


def open_option(game: str) -> Option:
    """Whether the game may be played in the room."""

    def write(settings: Settings, is_open: Value) -> None:
        others = [closed for closed in settings.closed_games if closed != game]
        settings.closed_games = others if is_open else [*others, game]

    return Option("games", f"settings.open.{game}", SWITCH, lambda of: game not in of.closed_games, write)
