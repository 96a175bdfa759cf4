"""House rules and computer players, as they are named on the command line."""

import unicodedata
from collections.abc import Iterable, Sequence

import msgspec

from engine import chinchiro, zhuoji
from engine.chinchiro.house_rules import PRESETS as CHINCHIRO_PRESETS
from engine.events import RuleValues
from engine.zhuoji.house_rules import PRESETS as ZHUOJI_PRESETS
from service.errors import SetupError

_RULES: dict[str, type[msgspec.Struct]] = {"chinchiro": chinchiro.Rules, "zhuoji": zhuoji.Rules}
_PRESETS = {"chinchiro": CHINCHIRO_PRESETS, "zhuoji": ZHUOJI_PRESETS}
_SWITCHES = dict.fromkeys(("on", "true", "yes", "1"), True) | dict.fromkeys(
    ("off", "false", "no", "0"), False
)
_PLAYERS = {
    "easy": zhuoji.EASY,
    "normal": zhuoji.BASELINE,
    "baseline": zhuoji.BASELINE,
    "strong": zhuoji.STRONG,
}
_MOST_DIGITS = 12


def rules(game: str, settings: Sequence[str]) -> RuleValues:
    """A rule given by name overrides a preset's, in whichever order they come."""
    types = {field.name: field.type for field in msgspec.structs.fields(_RULES[game])}
    preset: RuleValues = {}
    values: RuleValues = {}
    for setting in settings:
        name, equals, value = (part.strip() for part in _plain(setting).partition("="))
        name = name.replace("-", "_")
        if name == "preset":
            preset = _PRESETS[game][_one_of(value.replace("-", "_"), _PRESETS[game], f"a preset of {game}")]
        elif types[_one_of(name, ["preset", *types], f"a rule of {game}")] is bool:
            values[name] = not equals or _SWITCHES[_one_of(value, _SWITCHES, f"a value for {name}")]
        elif value.removeprefix("-").isdecimal() and len(value) <= _MOST_DIGITS:
            values[name] = int(value)
        else:
            values[name] = value.replace("-", "_")
    try:
        msgspec.convert(preset | values, _RULES[game])
    except msgspec.ValidationError as error:
        raise SetupError(f"{game} can't be played by these rules: {str(error).replace('$.', '')}") from None
    return preset | values


def in_words(values: RuleValues) -> str:
    return "Rules: " + ", ".join(f"{name}={str(value).lower()}" for name, value in values.items())


def player(name: str) -> str:
    known = _PLAYERS | {computer: computer for computer in zhuoji.COMPUTERS}
    return known[_one_of(_plain(name), known, "a computer player")]


def players(names: str, values: RuleValues) -> list[str]:
    seats = msgspec.convert(values, zhuoji.Rules).seats
    chosen = [player(name) for name in _plain(names).replace(",", " ").split()]
    if len(chosen) not in (1, seats):
        raise SetupError(f"--players takes one name or {seats}, one for each seat, but got {len(chosen)}")
    return chosen


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip().lower()


def _one_of(word: str, known: Iterable[str], what: str) -> str:
    if word not in known:
        raise SetupError(f"{word[:40]!r} is not {what}; choose from {', '.join(known)}")
    return word
