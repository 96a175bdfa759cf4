"""Numbers as people type them in English, Chinese and Japanese: `1,000`, `1.5k`, `2w`, `两百五`, `千`."""

import re
import unicodedata
from fractions import Fraction

from service.texts import Language

HUGE = 10**9
"""Stands for any number of this size or more, which nothing accepts."""
CHIPS = (
    "chips?|coins?|points?|pts?|bucks?|dollars?|yen|yuan"
    "|个?筹码|個?籌碼|块钱?|塊錢?|[元円圆点點分枚个個$¥]|チップ|えん"
)
"""A pattern for what may follow a number of chips."""
_MAX_CHARACTERS = 64

_DIGITS = ("零〇", "一壹壱", "二两兩贰貳弐", "三叁參参", "四肆", "五伍", "六陆陸", "七柒", "八捌", "九玖")
_VALUES = {character: str(value) for value, characters in enumerate(_DIGITS) for character in characters}
_UNITS = {"亿": 10**8, "m": 10**6, "万": 10**4, "千": 1000, "百": 100, "十": 10}
_VARIANTS = str.maketrans("億萬w仟k佰拾", "亿万万千千百十")
_ENGLISH = {
    "一": "one a", "二": "two", "三": "three", "四": "four", "五": "five", "六": "six", "七": "seven",
    "八": "eight", "九": "nine", "十": "ten", "十一": "eleven", "十二": "twelve", "十三": "thirteen",
    "十四": "fourteen", "十五": "fifteen", "十六": "sixteen", "十七": "seventeen", "十八": "eighteen",
    "十九": "nineteen", "二十": "twenty", "三十": "thirty", "四十": "forty", "五十": "fifty", "六十": "sixty",
    "七十": "seventy", "八十": "eighty", "九十": "ninety", "百": "hundred", "千": "thousand grand",
    "m": "million", "": "and",
}  # fmt: skip
_KANA = {
    "一": "いち いっ", "二": "に", "三": "さん", "四": "よん", "五": "ご", "六": "ろく ろっ", "七": "なな",
    "八": "はち はっ", "九": "きゅう", "十": "じゅう", "百": "ひゃく びゃく ぴゃく", "千": "せん ぜん",
    "万": "まん",
}  # fmt: skip
_WORDS = {
    word: numeral for table in (_ENGLISH, _KANA) for numeral in table for word in table[numeral].split()
}
_WORD = re.compile("|".join(["[a-z]+", *" ".join(_KANA.values()).split()]))
_HYPHEN = re.compile(r"(?<=ty)-")
_GAP = re.compile(r"(?<!\d)\s+|\s+(?!\d)")
_DECIMAL = re.compile(r"(?:\d{1,3}(?:[,']\d{3}| 000)+|\d+)(?:\.\d+)?|\.\d+")
_AMBIGUOUS = re.compile(r"[akw]|\d+\.\d{3}")
"""1.000 is a thousand in much of the world."""


def read(text: str, language: Language = "zh") -> Fraction | None:
    """The value of an unsigned number, or None if the text is no number or could mean two.

    The language matters only to a lone digit after a unit: 二百五 is 250 in Chinese and 205 in Japanese.
    """
    text = unicodedata.normalize("NFKC", text).lower().strip()
    if len(text) > _MAX_CHARACTERS:
        return Fraction(HUGE) if text.isdecimal() and int(text[0]) else None
    if _AMBIGUOUS.fullmatch(text):
        return None
    numeral = _WORD.sub(lambda word: _WORDS.get(word[0], word[0]), _HYPHEN.sub(" ", text))
    clips = numeral == text and (language != "ja" or any(sign in text for sign in "两兩kw"))
    try:
        return min(_sum(_GAP.sub("", numeral).translate(_VARIANTS), clips), Fraction(HUGE))
    except ValueError:
        return None


def _sum(numeral: str, clips: bool) -> Fraction:
    """Splits at the largest unit. `clips` says that a last unit may be left out, as in 一万五 and 1k5."""
    unit = next((unit for unit in _UNITS if unit in numeral), None)
    if unit is None:
        return _digits(numeral)
    (times, _, rest), size = numeral.partition(unit), _UNITS[unit]
    if (not times and unit == "m") or (len(times) > 1 and set(times) <= _VALUES.keys()):
        raise ValueError(numeral)  # 两三百 is "two or three hundred".
    more = _sum(rest.lstrip(_DIGITS[0]), clips) if rest else Fraction()
    if clips and times and len(rest) == 1 and rest not in _UNITS:
        more *= size // 10
    if more >= size:
        raise ValueError(numeral)
    return (_sum(times, clips=False) if times else 1) * size + more


def _digits(numeral: str) -> Fraction:
    if set(numeral) <= _VALUES.keys() and (len(numeral) == 1 or set(numeral) & set(_DIGITS[0])):
        return Fraction("".join(_VALUES[character] for character in numeral))
    if not _DECIMAL.fullmatch(numeral):
        raise ValueError(numeral)
    return Fraction(re.sub("[,' ]", "", numeral))
