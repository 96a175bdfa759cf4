"""Each game's house rules as a room chooses them, and their names."""

from collections.abc import Mapping

from engine.chinchiro import house_rules as chinchiro
from engine.events import RuleValues
from engine.zhuoji import house_rules as zhuoji
from service.texts import Texts

Value = bool | int | str

CHOICES = {"chinchiro": chinchiro.CHOICES, "zhuoji": zhuoji.CHOICES}
PRESETS = {"chinchiro": chinchiro.PRESETS, "zhuoji": zhuoji.PRESETS}
LIMITS = ("min_bet", "max_bet")
STAKES = (1, 5, 10, 20, 50)
"""The chips that a mahjong point can be worth."""


def differences(game: str, rules: Mapping[str, Value]) -> RuleValues:
    """The house rules among these values that aren't at their defaults."""
    choices = CHOICES[game].items()
    return {rule: rules[rule] for rule, (default, *_) in choices if rules.get(rule, default) != default}


def preset_of(game: str, rules: Mapping[str, Value]) -> str | None:
    """The preset that these values amount to. Bet limits count only for a preset that has its own."""
    chosen = differences(game, rules)
    unlimited = {rule: value for rule, value in chosen.items() if rule not in LIMITS}
    presets = PRESETS[game].items()
    return next(
        (name for values in (chosen, unlimited) for name, preset in presets if preset == values), None
    )


def with_preset(game: str, rules: Mapping[str, Value], preset: str) -> RuleValues:
    """Bet limits stay, unless this preset has its own or they merely came with the last one."""
    came_with_last = differences(game, rules) in PRESETS[game].values()
    kept = {
        rule: value
        for rule, value in rules.items()
        if rule not in CHOICES[game] or (rule in LIMITS and not came_with_last)
    }
    return kept | PRESETS[game][preset]


def spelled(value: Value) -> str:
    """As it stands in a button's data or a link's query."""
    return str(value).lower()


def value_name(key: str, value: Value, texts: Texts) -> str:
    """`key` is that of the rule's or the setting's own name."""
    if isinstance(value, bool):
        return texts("settings.on" if value else "settings.off")
    return texts(f"{key}.{value}") if isinstance(value, str) else texts(f"{key}.value", value=value)


def name(game: str, rule: str, value: Value, texts: Texts) -> str:
    """A rule at this value, in a few words."""
    key = f"rule.{game}.{rule}"
    if isinstance(value, str):
        return value_name(key, value, texts)
    return texts(key) if value is True else f"{texts(key)} {value_name(key, value, texts)}"
