"""A game's house rules as a room chooses them, and their names."""

from collections.abc import Collection, Mapping
from typing import Any

import msgspec

from engine.events import RuleValues
from engine.game import Game
from engine.refusal import Refusal
from service.texts import Texts

Value = bool | int | str
_SHOWN_CHARACTERS = 40


def differences(game: Game[Any, Any], rules: Mapping[str, Value]) -> RuleValues:
    """The house rules among these values that aren't at their defaults, and then the points that are set."""
    choices = game.choices.items()
    chosen = {rule: rules[rule] for rule, (default, *_) in choices if rules.get(rule, default) != default}
    return chosen | {name: rules[name] for name in game.point_ranges if name in rules}


def checked(game: Game[Any, Any], rules: Mapping[str, Value]) -> RuleValues:
    """The differences among values that come from outside. It refuses whatever no room may choose."""
    for rule, value in rules.items():
        offered = game.choices.get(rule) or game.point_ranges.get(rule)
        if offered is None:
            raise Refusal("unknown_rule", rule=rule[:_SHOWN_CHARACTERS])
        if type(value) is not type(offered[0]) or value not in offered:
            raise Refusal("unknown_rule_value", rule=rule, value=spelled(value)[:_SHOWN_CHARACTERS])
    chosen = differences(game, rules)
    for group in game.exclusive:
        if len(together := [rule for rule in group if rule in chosen]) > 1:
            raise Refusal("rules_exclusive", first=together[0], second=together[1])
    return chosen


def excluded_by(game: Game[Any, Any], rule: str) -> list[str]:
    """The house rules that can't be played together with this one."""
    return [other for group in game.exclusive if rule in group for other in group if other != rule]


def replaced(game: Game[Any, Any], rules: Mapping[str, Value], chosen: RuleValues) -> RuleValues:
    """A room's rules with other house rules. What is no house rule, such as its usual stake, stays."""
    known = game.choices.keys() | game.point_ranges.keys()
    return {rule: value for rule, value in rules.items() if rule not in known} | chosen


def usual_points(game: Game[Any, Any], rules: Mapping[str, Value], name: str) -> int:
    """What a value of the table of points comes to under these rules if it isn't set."""
    others = {rule: value for rule, value in rules.items() if rule != name}
    return game.points(msgspec.convert(others, game.rules))[name]


def preset_of(game: Game[Any, Any], rules: Mapping[str, Value], limits: Collection[str]) -> str | None:
    """The preset that these values amount to. The rules in `limits` count only for one that sets them."""
    chosen = differences(game, rules)
    unlimited = {rule: value for rule, value in chosen.items() if rule not in limits}
    presets = game.presets.items()
    return next(
        (name for values in (chosen, unlimited) for name, preset in presets if preset == values), None
    )


def with_preset(
    game: Game[Any, Any], rules: Mapping[str, Value], limits: Collection[str], preset: str
) -> RuleValues:
    """The rules after choosing a preset. Limits stay, unless it has its own or they came with the last."""
    came_with_last = differences(game, rules) in game.presets.values()
    kept = {rule: value for rule, value in rules.items() if rule in limits and not came_with_last}
    return replaced(game, rules, kept | game.presets[preset])


def spelled(value: Value) -> str:
    """A value as it stands in a button's data or a link's query."""
    return str(value).lower()


def value_name(key: str, value: Value, texts: Texts) -> str:
    """A value in the reader's language. `key` is that of the rule's or the setting's own name."""
    if isinstance(value, bool):
        return texts("settings.on" if value else "settings.off")
    if f"{key}.{value}" in texts:
        return texts(f"{key}.{value}")
    return texts(f"{key}.value" if f"{key}.value" in texts else "rules.value", value=value)


def name(game: str, rule: str, value: Value, texts: Texts) -> str:
    """A rule at this value, in a few words."""
    key = f"rule.{game}.{rule}"
    if isinstance(value, str):
        return value_name(key, value, texts)
    return texts(key) if value is True else f"{texts(key)} {value_name(key, value, texts)}"
