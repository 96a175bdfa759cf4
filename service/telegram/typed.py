"""Commands and amounts as people type them."""

import re
import unicodedata
from typing import NamedTuple

from engine.refusal import Refusal
from service.rooms import numerals
from service.texts import Language

_COMMAND = re.compile(r"\s*[/／]([A-Za-z_Ａ-Ｚａ-ｚ]+)(?:(\w*)[@＠](\w+))?(.*)", re.DOTALL)
_AMOUNT = re.compile(rf"[$¥]? ?(?P<sign>[-+−负負]?) ?[$¥]?(?P<number>.*?) ?(?:{numerals.CHIPS})?")
_MOST = re.compile(
    r"max(?:imum)?|max bet|most|all(?:[- ]?in)?|everything|limit"
    r"|全部?|全[押压壓下梭额額]|梭哈?了?|最[大多高][值额額注]?|上限|封顶|封頂|[满滿]注"
    r"|ぜんぶ|全て|すべて|全賭け|全ツッパ|マックス|オール・?イン"
)
_SENTENCE_ENDS = ".。!~〜 "


class Typed(NamedTuple):
    name: str
    argument: str
    is_addressed: bool
    """It named this bot, as in `/bet@oyako_bot`."""


def command(text: str, bot: str) -> Typed | None:
    """None for ordinary talk, and for another bot's command."""
    match = _COMMAND.fullmatch(text)
    if match is None:
        return None
    name, attached, addressee, rest = match.groups("")
    if addressee and plain(addressee) != bot.lower():
        return None
    return Typed(plain(name), (attached + rest).strip(), bool(addressee))


def plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).lower().strip()


def amount(text: str, language: Language = "zh") -> int:
    """A whole number of chips, perhaps with a word or sign for them. Its size is for the rules to judge."""
    if not text.strip():
        raise Refusal("amount_missing")
    match = _AMOUNT.fullmatch(_phrase(text))
    chips = numerals.read(match["number"], language) if match else None
    if match is None or chips is None:
        raise Refusal("amount_unreadable")
    if chips.denominator != 1:
        raise Refusal("amount_fraction")
    if chips and match["sign"] not in ("", "+"):
        raise Refusal("amount_negative")
    return int(chips)


def is_most(text: str) -> bool:
    """Whether it asks for the most that is allowed: `max`, `all in`, `梭哈`, `全額`."""
    return _MOST.fullmatch(_phrase(text)) is not None


def _phrase(text: str) -> str:
    return " ".join(plain(text).split()).rstrip(_SENTENCE_ENDS)
