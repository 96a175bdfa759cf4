"""Mahjong tiles as chat text. Unicode's own tiles are too small to read, so a tile is its number and suit."""

import re
from collections.abc import Iterable
from itertools import groupby

from engine.zhuoji.view import MeldView, SeatView, View
from service.texts import UNBROKEN, Texts

_CHICKEN = "1s"
_BLACK_MARK = "🐓"
_BEFORE_A_SUIT = re.compile(r"(?<=\d)(?=[^\d\s])")
_WORD_JOINER = "\u2060"


def tile(code: str, texts: Texts) -> str:
    return texts("bot.tile.chicken") if code == _CHICKEN else code[0] + texts(f"bot.suit.{code[1]}")


def marked(code: str, view: View, texts: Texts) -> str:
    """With the mark of the black chicken, where that is played."""
    return tile(code, texts) + _BLACK_MARK * (code != _CHICKEN and code in view.fixed_chickens)


def row(codes: Iterable[str], texts: Texts) -> str:
    return " ".join(tile(code, texts) for code in codes)


def hand(codes: Iterable[str], texts: Texts) -> str:
    """Sorted tiles, with each suit named once: `1 2 3万  5 5筒`."""
    suits = groupby(codes, key=lambda code: code[1])
    return "   ".join(
        UNBROKEN.join(code[0] for code in run) + texts(f"bot.suit.{suit}") for suit, run in suits
    )


def melds(shown: Iterable[MeldView], texts: Texts) -> str:
    return " ".join(f"[{meld.tile[0] * meld.size}{texts(f'bot.suit.{meld.tile[1]}')}]" for meld in shown)


def holding(seat: SeatView, texts: Texts) -> str:
    """Melds, hand, and the tile apart."""
    parts = (
        melds(seat.melds, texts),
        hand(seat.hand or (), texts),
        seat.drawn and f"+{UNBROKEN}{tile(seat.drawn, texts)}",
    )
    return "   ".join(part for part in parts if part)


def unbroken(text: str) -> str:
    """Tiles that may fill several lines, of which none ends between a number and its suit."""
    return _BEFORE_A_SUIT.sub(_WORD_JOINER, text)
