"""The pages of `/sheet`, `/history` and `/luck`, and how one fits in a button's 64 bytes."""

import re
from typing import Literal, NamedTuple, cast

from engine.games import CURRENT
from replays.games import replays_of
from service.botapi.keyboard import Button
from service.telegram.buttons import command_button

COMMAND, PICTURE_COMMAND = "sh", "shp"
LATEST = "-"
"""In place of a period, for the latest evening that had a hand."""
View = Literal["s", "p", "c", "m", "h", "f", "l"]
"""The sheet, its picture, its CSV, a list of matches, one match's hands, a person's figures, and luck."""

_DATA = re.compile(
    r"([spcmhfl])([0-9a-z]{12})([0-9a-f-]) (\S{1,21}) ([0-9a-f]{1,4}) ([0-9a-f]{1,4}) ?(\w{0,12})"
)


class Page(NamedTuple):
    view: View
    room: str
    game: str | None
    period: str
    owner: int = 0
    """Whose own history it is. People go by their numbers in the room's glossary, and 0 is nobody."""
    other: int = 0
    """Somebody who must have played in each match, or whose luck is shown."""
    place: str = ""
    """The match to show or, in hexadecimal, the moment before which a list goes on."""

    @property
    def before(self) -> int | None:
        return int(self.place, 16) if re.fullmatch("[0-9a-f]{1,11}", self.place) else None

    def button(self, label: str) -> Button:
        game = f"{_numbers()[self.game]:x}" if self.game else "-"
        data = f"{self.view}{self.room}{game} {self.period} {self.owner:x} {self.other:x} {self.place}"
        return command_button(label, f"{PICTURE_COMMAND if self.view == 'p' else COMMAND} {data}".rstrip())


def page_in(data: str) -> Page | None:
    if (found := _DATA.fullmatch(data)) is None:
        return None
    view, room, digit, period, owner, other, place = found.groups()
    game = next((game for game, number in _numbers().items() if f"{number:x}" == digit), None)
    return Page(cast(View, view), room, game, period, int(owner, 16), int(other, 16), place)


def _numbers() -> dict[str, int]:
    return {name: replays_of(game).number for name, game in CURRENT.items()}
