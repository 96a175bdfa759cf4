"""What the Mini App's editor offers of a game's house rules. It has the pages that `/settings` has."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from engine.events import RuleValues
from engine.games import CURRENT
from service.rooms.house_rules import Value, excluded_by
from service.rooms.options import Options


class Choice(Struct, frozen=True):
    rule: str
    values: tuple[Value, ...]
    """The default first."""
    excludes: list[str]


class Point(Struct, frozen=True):
    rule: str
    least: int
    most: int
    needs: str | None
    """The house rule without which it counts for nothing."""


class RulesForm(Struct, frozen=True):
    presets: dict[str, RuleValues]
    pages: dict[str, list[Choice]]
    points: dict[str, list[Point]]
    """The table of points, by group."""


def rules_form(options: Options, name: str) -> RulesForm:
    game, given = CURRENT[name], options.games[name]
    pages: dict[str, list[Choice]] = {page: [] for page in options.sections}
    for rule, values in game.choices.items():
        pages[options.by_name[f"{name}.{rule}"].page].append(Choice(rule, values, excluded_by(game, rule)))
    return RulesForm(
        presets=dict(game.presets),
        pages={page: choices for page, choices in pages.items() if choices},
        points={
            group: _points(rules, game.point_ranges, given.points_need)
            for group, rules in given.points.items()
        },
    )


def _points(rules: Sequence[str], ranges: Mapping[str, range], needs: Mapping[str, str]) -> list[Point]:
    return [Point(rule, ranges[rule][0], ranges[rule][-1], needs.get(rule)) for rule in rules]
