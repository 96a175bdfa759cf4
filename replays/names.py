"""Names made fit to draw. A record keeps a name as it was given, so all of this happens on the way out."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate

import regex

MAX_CHARACTERS = 32
_MOST_READ = 1_000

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


def visible(name: str) -> str:
    """One line that can't reverse or break the text around it. It is empty if nothing can be seen."""
    text = _PILED_MARKS.sub(r"\1", _IS_BLANK.sub(" ", _DROPPED.sub("", name[:_MOST_READ])))
    words = ("".join(filter(_IS_VISIBLE.search, _graphemes(word))) for word in text.split())
    return " ".join(filter(None, words))


def legible(name: str | None) -> str | None:
    """Visible and short, or None."""
    text = visible(name or "")
    return (text if len(text) <= MAX_CHARACTERS else cut(text, MAX_CHARACTERS - 1).rstrip() + "…") or None


def cut(text: str, limit: int) -> str:
    """At most `limit` code points, with no flag, joined emoji or accented letter split."""
    lengths = accumulate(map(len, _graphemes(text)))
    return text[: max((length for length in lengths if length <= limit), default=0)]


def appearance(name: str) -> str:
    """The same for names that an eye can't tell apart."""
    letters = unicodedata.normalize("NFKD", name).translate(_LOOKALIKES).casefold().translate(_LOOKALIKES)
    return _IS_UNSEEN.sub("", letters)


def told_apart(names: Sequence[str | None], taken: Iterable[str] = ()) -> list[str | None]:
    """By seat. A name that looks like another, or like one of the labels `taken`, gets its seat's number."""
    counts = Counter(map(appearance, [*filter(None, names), *taken]))
    numbered = [name and f"{name} ({seat + 1})" for seat, name in enumerate(names)]
    shown = [
        numbered[seat] if name and counts[appearance(name)] > 1 else name for seat, name in enumerate(names)
    ]
    looks = [appearance(name) for name in shown if name]
    # Somebody may be called "Sam (2)". With a number on every name, no two can be alike.
    return shown if len(set(looks)) == len(looks) else numbered


def isolated(text: str) -> str:
    """Keeps right-to-left letters from carrying off the sign and the number beside them."""
    return f"\u2068{text}\u2069" if is_right_to_left(text) else text


def is_right_to_left(text: str) -> bool:
    return any(unicodedata.bidirectional(character) in ("R", "AL", "AN") for character in text)


def _graphemes(text: str) -> list[str]:
    return regex.findall(r"\X", text)
