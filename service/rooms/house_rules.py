"""A game's house rules as a room chooses them, and their names."""

from collections.abc import Collection, Mapping
from typing import Any

from engine.events import RuleValues
from engine.game import Game
from service.texts import Texts

Value = bool | int | str


def differences(game: Game[Any, Any], rules: Mapping[str, Value]) -> RuleValues:
    """The house rules among these values that aren't at their defaults."""
    choices = game.choices.items()
    return {rule: rules[rule] for rule, (default, *_) in choices if rules.get(rule, default) != default}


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
    kept = {
        rule: value
        for rule, value in rules.items()
        if rule not in game.choices or (rule in limits and not came_with_last)
    }
    return kept | game.presets[preset]


def spelled(value: Value) -> str:
    """A value as it stands in a button's data or a link's query."""
    return str(value).lower()


def value_name(key: str, value: Value, texts: Texts) -> str:
    """A value in the reader's language. `key` is that of the rule's or the setting's own name."""
    if isinstance(value, bool):
        return texts("settings.on" if value else "settings.off")
    return texts(f"{key}.{value}") if isinstance(value, str) else texts(f"{key}.value", value=value)


def name(game: str, rule: str, value: Value, texts: Texts) -> str:
    """A rule at this value, in a few words."""
    key = f"rule.{game}.{rule}"
    if isinstance(value, str):
        return value_name(key, value, texts)
    return texts(key) if value is True else f"{texts(key)} {value_name(key, value, texts)}"
