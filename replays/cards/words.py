"""A card's texts and names, limited to what the fonts at hand can show."""

import json
from collections.abc import Sequence
from functools import cache

import webapp
from replays.cards.canvas import shortened
from replays.cards.fonts import drawable
from replays.frames import Player
from replays.names import legible, told_apart

_NAME_EMS = 8.5


class Words:
    def __init__(self, language: str, players: Sequence[Player]) -> None:
        self._catalog = _catalog(language)
        self._labels = [
            self("seat.computer" if player.computer else "seat.unnamed", number=seat + 1)
            for seat, player in enumerate(players)
        ]
        # Names can become alike by losing their emoji or their ends, so they are told apart last.
        drawn = [drawable(legible(player.name) or "") for player in players]
        fitted = [name and shortened(name, _NAME_EMS) for name in drawn]
        self._names = told_apart(fitted, [*self._labels, self("seat.dealer")])

    def __call__(self, key: str, /, **values: object) -> str:
        return self._catalog[key].format_map(values)

    def name(self, seat: int) -> str:
        return self._names[seat] or self._labels[seat]


def chips(amount: int) -> str:
    return f"{amount:+,}".replace("-", "−") if amount else "±0"


@cache
def _catalog(language: str) -> dict[str, str]:
    files = (webapp.ROOT / "texts" / language).glob("*.json")
    texts: dict[str, str] = {
        key: text for file in files for key, text in json.loads(file.read_bytes()).items()
    }
    is_drawable = texts and all(drawable(text) for key, text in texts.items() if key.startswith("card."))
    return texts if is_drawable or language == "en" else _catalog("en")
