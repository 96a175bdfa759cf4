"""Amounts of chips as people type them, in the chat or the Mini App: `$100`, `100块`, `1k`, `max`."""

import re
import unicodedata

from engine.refusal import Refusal
from service.rooms import numerals
from service.texts import Language

_AMOUNT = re.compile(rf"[$¥]? ?(?P<sign>[-+−负負]?) ?[$¥]?(?P<number>.*?) ?(?:{numerals.CHIPS})?")
_MOST = re.compile(
    r"max(?:imum)?|max bet|most|all(?:[- ]?in)?|everything|limit"
    r"|全部?|全[押压壓下梭额額]|梭哈?了?|最[大多高][值额額注]?|上限|封顶|封頂|[满滿]注"
    r"|ぜんぶ|全て|すべて|全賭け|全ツッパ|マックス|オール・?イン"
)
_SENTENCE_ENDS = ".。!~〜 "


def read(text: str, language: Language = "zh") -> int:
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
    return " ".join(unicodedata.normalize("NFKC", text).lower().split()).rstrip(_SENTENCE_ENDS)
