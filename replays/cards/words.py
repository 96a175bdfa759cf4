"""A card's texts and names, limited to what the fonts at hand can show."""

import json
from collections.abc import Sequence
from functools import cache

import webapp
from replays.cards.canvas import shortened
from replays.cards.fonts import drawable
from replays.frames import Player

_NAME_EMS = 8.5


class Words:
    def __init__(self, language: str, players: Sequence[Player]) -> None:
        self._catalog = _catalog(language)
        self._players = players

    def __call__(self, key: str, /, **values: object) -> str:
        return self._catalog[key].format_map(values)

    def name(self, seat: int) -> str:
        player = self._players[seat]
        if name := drawable(player.name or ""):
            return shortened(name, _NAME_EMS)
        return self("seat.computer" if player.computer else "seat.unnamed", number=seat + 1)


def chips(amount: int) -> str:
    return f"{amount:+,}".replace("-", "−") if amount else "±0"


@cache
def _catalog(language: str) -> dict[str, str]:
    files = (webapp.ROOT / "texts" / language).glob("*.json")
    texts: dict[str, str] = {
        key: text for file in files for key, text in json.loads(file.read_bytes()).items()
    }
    legible = texts and all(drawable(text) for key, text in texts.items() if key.startswith("card."))
    return texts if legible or language == "en" else _catalog("en")
