"""What a set of rules comes to: every value and chance that a rules page shows."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import msgspec
from msgspec import Struct

from engine.events import RuleValues
from engine.games import CURRENT
from service.rooms.house_rules import differences, preset_of, usual_points
from service.rooms.room import Settings
from service.texts import Texts


@dataclass(frozen=True)
class GameRulebook:
    """How a game explains its rules."""

    figures: Callable[[Any], Struct]
    """Works them out from the game's rules, for `/api/rules` and `describe`."""
    describe: Callable[[RuleValues, Any, Texts], Iterable[str]]
    """The lines of `/rules`, from the rules and their figures: a summary, then what is folded away."""
    usual_terms: Callable[[Settings], RuleValues] | None = None
    """The rules that each table sets for itself, as a new one in this room would."""


class Rulebook(Struct, frozen=True):
    game: str
    rules: RuleValues
    differences: RuleValues
    preset: str | None
    """The preset that the differences amount to."""
    usual_points: dict[str, int]
    """What each value of the table of points would be if it weren't set."""
    values: Struct
    """The game's own figures. It is empty for a game that has no rulebook."""


def rulebook(game: str, given: GameRulebook | None, chosen: dict[str, Any]) -> Rulebook:
    """Reads rules, which may be spelled as text. Raises `msgspec.ValidationError` for unknown ones."""
    rules = msgspec.convert(chosen, CURRENT[game].rules, strict=False)
    values = {rule: value for rule, value in msgspec.structs.asdict(rules).items() if value is not None}
    figures = given.figures(rules) if given else Struct()
    current = CURRENT[game]
    usual = {name: usual_points(current, values, name) for name in current.point_ranges}
    return Rulebook(
        game, values, differences(current, values), preset_of(current, values, ()), usual, figures
    )
