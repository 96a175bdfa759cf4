"""House rules and computer players, as they are named on the command line."""

import unicodedata
from collections.abc import Iterable, Sequence
from typing import Any, Literal

import msgspec

from engine.events import RuleValues
from engine.game import Game
from engine.games import CURRENT
from replays.game import GameReplays
from replays.games import replays_of
from service.errors import SetupError

_SWITCHES = dict.fromkeys(("on", "true", "yes", "1"), True) | dict.fromkeys(
    ("off", "false", "no", "0"), False
)
_MOST_DIGITS = 12


def games_with(part: Literal["computers", "duel"]) -> str:
    return " and ".join(name for name, game in CURRENT.items() if getattr(replays_of(game), part))


def rules(game: Game[Any, Any], settings: Sequence[str]) -> RuleValues:
    """A rule given by name overrides a preset's, in whichever order they come."""
    types = {field.name: field.type for field in msgspec.structs.fields(game.rules)}
    preset: RuleValues = {}
    values: RuleValues = {}
    for setting in settings:
        name, equals, value = (part.strip() for part in _plain(setting).partition("="))
        name = name.replace("-", "_")
        if name == "preset":
            preset = game.presets[_one_of(value.replace("-", "_"), game.presets, f"a preset of {game.name}")]
        elif types[_one_of(name, ["preset", *types], f"a rule of {game.name}")] is bool:
            values[name] = not equals or _SWITCHES[_one_of(value, _SWITCHES, f"a value for {name}")]
        elif value.removeprefix("-").isdecimal() and len(value) <= _MOST_DIGITS:
            values[name] = int(value)
        else:
            values[name] = value.replace("-", "_")
    try:
        msgspec.convert(preset | values, game.rules)
    except msgspec.ValidationError as error:
        raise SetupError(
            f"{game.name} can't be played by these rules: {str(error).replace('$.', '')}"
        ) from None
    return preset | values


def in_words(values: RuleValues) -> str:
    return "Rules: " + ", ".join(f"{name}={str(value).lower()}" for name, value in values.items())


def player(chosen: GameReplays[Any], name: str) -> str:
    known = {**chosen.levels, **{computer: computer for computer in chosen.computers}}
    return known[_one_of(_plain(name), known, "a computer player")]


def players(chosen: GameReplays[Any], names: str, values: RuleValues) -> list[str]:
    seats = chosen.seats(msgspec.convert(values, chosen.game.rules)) if chosen.seats else 1
    seated = [player(chosen, name) for name in _plain(names).replace(",", " ").split()]
    if len(seated) not in (1, seats):
        each = f" or {seats}, one for each seat" if seats > 1 else ""
        raise SetupError(f"--players takes one name{each}, but got {len(seated)}")
    return seated


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip().lower()


def _one_of(word: str, known: Iterable[str], what: str) -> str:
    if word not in known:
        raise SetupError(f"{word[:40]!r} is not {what}; choose from {', '.join(known) or 'none'}")
    return word
