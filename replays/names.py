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
    """The text as one line that can't reverse or break what is around it; empty if none of it shows."""
    text = _PILED_MARKS.sub(r"\1", _IS_BLANK.sub(" ", _DROPPED.sub("", name[:_MOST_READ])))
    words = ("".join(filter(_IS_VISIBLE.search, _graphemes(word))) for word in text.split())
    return " ".join(filter(None, words))


def legible(name: str | None) -> str | None:
    """The name made visible and cut short, or None if nothing is left."""
    text = visible(name or "")
    return (text if len(text) <= MAX_CHARACTERS else cut(text, MAX_CHARACTERS - 1).rstrip() + "…") or None


def cut(text: str, limit: int) -> str:
    """Cuts text to `limit` code points, without splitting a flag, joined emoji or accented letter."""
    lengths = accumulate(map(len, _graphemes(text)))
    return text[: max((length for length in lengths if length <= limit), default=0)]


def appearance(name: str) -> str:
    """A key that is equal for names that look alike."""
    letters = unicodedata.normalize("NFKD", name).translate(_LOOKALIKES).casefold().translate(_LOOKALIKES)
    return _IS_UNSEEN.sub("", letters)


def told_apart(names: Sequence[str | None], taken: Iterable[str] = ()) -> list[str | None]:
    """The names by seat, with the seat's number on any that looks like another or like one `taken`."""
    counts = Counter(map(appearance, [*filter(None, names), *taken]))
    numbered = [name and f"{name} ({seat + 1})" for seat, name in enumerate(names)]
    shown = [
        numbered[seat] if name and counts[appearance(name)] > 1 else name for seat, name in enumerate(names)
    ]
    looks = [appearance(name) for name in shown if name]
    # Somebody may be called "Sam (2)". With a number on every name, no two can be alike.
    return shown if len(set(looks)) == len(looks) else numbered


def isolated(text: str) -> str:
    """Isolates right-to-left text, so that it can't reorder the sign and the number beside it."""
    return f"\u2068{text}\u2069" if is_right_to_left(text) else text


def is_right_to_left(text: str) -> bool:
    return any(unicodedata.bidirectional(character) in ("R", "AL", "AN") for character in text)


def _graphemes(text: str) -> list[str]:
    return regex.findall(r"\X", text)
