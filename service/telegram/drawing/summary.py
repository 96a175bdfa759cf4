"""Finished hands in a line each, with their links, where they don't get a message of their own."""

from collections.abc import Sequence
from typing import NamedTuple

from replays.names import cut, isolated
from replays.texts import signed
from service.telegram.drawing.scene import Scene, T, V
from service.texts import Html, in_one_piece, lines

_NAME_CHARACTERS = 12


class Result(NamedTuple):
    number: int
    link: str
    net: list[tuple[str, int]]
    """By name."""
    note: str | None = None


def aside(scene: Scene[T, V], rows: Sequence[Html]) -> Html:
    return scene.texts.html("bot.aside", text=lines(scene.texts.html("bot.summary"), *rows))


def row(scene: Scene[T, V], result: Result) -> Html:
    texts, label, url = scene.texts, f"▶️ {result.number}", scene.links.replay(result.link)
    link = (
        texts.html("bot.link", url=url, label=label)
        if url
        else texts.html("bot.link.typed", label=label, link=result.link)
    )
    net = " · ".join(in_one_piece(f"{isolated(_short(name))} {signed(chips)}") for name, chips in result.net)
    return lines(lines(link, net or None, separator="  "), result.note)


def _short(name: str) -> str:
    """Shortens a name, but keeps its end, where namesakes differ."""
    if len(name) <= _NAME_CHARACTERS:
        return name
    stem, bracket, number = name.rpartition(" (")
    ending = bracket + number if stem and len(number) <= len("99)") else ""
    return f"{cut(name, _NAME_CHARACTERS - 1 - len(ending))}…{ending}"
