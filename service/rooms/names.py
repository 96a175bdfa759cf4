"""Names as others will read them: visible, short, on one line, and unlike any other in the room."""

import unicodedata
from collections.abc import Iterable
from functools import cache
from itertools import accumulate, count

import regex

from service.texts import LANGUAGES, Texts

MAX_CHARACTERS = 32
_MOST_SEATS = 4

_DROPPED = regex.compile(r"[\p{Bidi_Control}\p{Cs}[\p{Cc}--\s]]", regex.V1)
_BLANK = r"\s\u115f\u1160\u2800\u3164\uffa0\U0001d159"
"""Spaces, and the characters that are used as one where a space isn't allowed, such as the Hangul filler."""
_UNSEEN = rf"{_BLANK}\p{{Default_Ignorable_Code_Point}}\p{{Cf}}"
_IS_BLANK = regex.compile(f"[{_BLANK}]+")
_IS_VISIBLE = regex.compile(rf"[^{_UNSEEN}\p{{M}}]")
_IS_UNSEEN = regex.compile(f"[{_UNSEEN}]")
_PILED_MARKS = regex.compile(r"(\p{M}{4})\p{M}+")
"""No script needs more on one letter, and a pile of them covers the lines above and below."""
_LOOKALIKES = str.maketrans("АВЕКМНОРСТХаеорсухіјѕΑΒΕΖΗΚΜΝΟΡΤΥΧο", "ABEKMHOPCTXaeopcyxijsABEZHKMNOPTYXo")
"""Cyrillic and Greek letters that are drawn as Latin ones."""


def clean_name(name: str, limit: int = MAX_CHARACTERS) -> str:
    """One visible line that can't reverse or break the text around it, cut only between whole characters."""
    text = _PILED_MARKS.sub(r"\1", _IS_BLANK.sub(" ", _DROPPED.sub("", name)))
    words = ("".join(filter(_IS_VISIBLE.search, _graphemes(word))) for word in text.split())
    return cut(" ".join(filter(None, words)), limit).strip() or "?"


def cut(text: str, limit: int) -> str:
    """At most `limit` code points, with no flag, joined emoji or accented letter split."""
    lengths = accumulate(map(len, _graphemes(text)))
    return text[: max((length for length in lengths if length <= limit), default=0)]


def numbered(name: str, number: int) -> str:
    if number == 1:
        return name
    suffix = f" ({number})"
    return cut(name, MAX_CHARACTERS - len(suffix)).strip() + suffix


def free_number(name: str, others: Iterable[str]) -> int:
    """The first with which the name looks like none of the others, nor like the dealer or a computer."""
    taken = _reserved() | set(map(_appearance, others))
    return next(number for number in count(1) if _appearance(numbered(name, number)) not in taken)


def _graphemes(text: str) -> list[str]:
    return regex.findall(r"\X", text)


def _appearance(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name).translate(_LOOKALIKES).casefold().translate(_LOOKALIKES)
    return _IS_UNSEEN.sub("", letters)


@cache
def _reserved() -> set[str]:
    roles = [Texts(language)(key) for language in LANGUAGES for key in ("seat.dealer", "top.erased")]
    seats = range(1, _MOST_SEATS + 1)
    computers = [Texts(language)("seat.computer", number=seat) for language in LANGUAGES for seat in seats]
    return set(map(_appearance, roles + computers))
