"""Each game's house rules as a room chooses them, and their names."""

from collections.abc import Mapping

from engine.chinchiro import house_rules as chinchiro
from engine.events import RuleValues
from engine.zhuoji import house_rules as zhuoji
from service.texts import Texts

Value = bool | int | str

CHOICES = {"chinchiro": chinchiro.CHOICES, "zhuoji": zhuoji.CHOICES}
PRESETS = {"chinchiro": chinchiro.PRESETS, "zhuoji": zhuoji.PRESETS}
STAKES = (1, 5, 10, 20, 50)
"""The chips that a mahjong point can be worth."""


def differences(game: str, rules: Mapping[str, Value]) -> RuleValues:
    """The house rules among these values that aren't at their defaults."""
    choices = CHOICES[game].items()
    return {rule: rules[rule] for rule, (default, *_) in choices if rules.get(rule, default) != default}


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
