"""Commands and amounts as people type them."""

import re
import unicodedata
from typing import NamedTuple

from engine.refusal import Refusal

_COMMAND = re.compile(r"\s*[/／]([A-Za-z_Ａ-Ｚａ-ｚ]+)(?:(\w*)[@＠](\w+))?(.*)", re.DOTALL)
_AMOUNT = re.compile(r"[$¥]?([+-]?)[$¥]?(\d{1,3}(?:,\d{3})+|\d+)(?:\.(\d+))?(?:\$|chips?|筹码|枚|チップ|点)?")
_MAX_DIGITS = 9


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


def amount(text: str) -> int:
    """A whole number, in any width and perhaps with a currency sign. Its size is for the rules to judge."""
    if not text:
        raise Refusal("amount_missing")
    match = _AMOUNT.fullmatch(re.sub(r"(?<!\d)\s+|\s+(?!\d)", "", plain(text)).replace("−", "-"))
    if match is None:
        raise Refusal("amount_unreadable")
    sign, whole, fraction = match.groups()
    if fraction and fraction.strip("0"):
        raise Refusal("amount_fraction")
    if fraction and len(fraction) == 3:
        raise Refusal("amount_unreadable")  # 1.000 is a thousand in much of the world.
    digits = whole.replace(",", "").lstrip("0") or "0"
    if sign == "-" and digits != "0":
        raise Refusal("amount_negative")
    return int(digits) if len(digits) <= _MAX_DIGITS else 10**_MAX_DIGITS
