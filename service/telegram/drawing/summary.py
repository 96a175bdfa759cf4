"""Finished hands in a line each, with their links, where they don't get a message of their own."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from replays.names import cut, isolated
from replays.texts import signed
from service.records.hand_info import HandInfo
from service.store import keys
from service.store.transaction import Transaction, unpack
from service.tables import folding
from service.telegram.drawing.parts import Drawing, Scene, paragraphs
from service.texts import Html, lines

_NAME_CHARACTERS = 12


class Result(NamedTuple):
    number: int
    link: str
    net: list[tuple[str, int]]
    """By name."""
    note: str | None = None


def aside(scene: Scene, rows: Sequence[Html]) -> Html:
    return scene.texts.html("bot.aside", text=lines(scene.texts.html("bot.summary"), *rows))


def row(scene: Scene, result: Result) -> Html:
    texts, label, url = scene.texts, f"▶ {result.number}", scene.links.replay(result.link)
    link = (
        texts.html("bot.link", url=url, label=label)
        if url
        else texts.html("bot.link.typed", label=label, link=result.link)
    )
    net = " · ".join(f"{isolated(_short(name))} {signed(chips)}" for name, chips in result.net)
    return lines(lines(link, net or None, separator="  "), result.note)


def fold(scene: Scene, drawing: Drawing, transaction: Transaction) -> Drawing:
    """In a quiet room, a finished mahjong hand's message lists those before it, whose own messages go."""
    earlier = folding.before(scene.table, scene.post.hand) if scene.post.hand else []
    if not earlier:
        return drawing
    rows = []
    for folded in earlier:
        # Not as a document, which would keep every one of these records in memory.
        if data := transaction.query("GET", keys.hand(folded.hand)):
            hand_info = unpack(data, HandInfo)
            net = [
                (scene.plain_name(seat, occupant.name, is_computer=not occupant.person), chips)
                for seat, (occupant, chips) in enumerate(zip(hand_info.seats, folded.net, strict=True))
            ]
            rows.append(row(scene, Result(hand_info.ordinal or folded.number, hand_info.link(), net)))
    replaced = replace(scene.post, hand=earlier[-1].hand)
    return drawing._replace(html=paragraphs(aside(scene, rows), drawing.html), replaces=replaced)


def _short(name: str) -> str:
    """It keeps its end, where namesakes differ."""
    if len(name) <= _NAME_CHARACTERS:
        return name
    stem, bracket, number = name.rpartition(" (")
    ending = bracket + number if stem and len(number) <= len("99)") else ""
    return f"{cut(name, _NAME_CHARACTERS - 1 - len(ending))}…{ending}"
