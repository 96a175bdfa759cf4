"""Finds a setting by whatever an admin calls it: its name in any language, or another word for it."""

import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

_LONGEST_NAME = 64
_SIMPLIFIED = str.maketrans(
    "雞鷄衝鋒滿搖擺黃莊賣買龍換張槓銀後內風連對烏單責銅將數報殺熱搶悶轉彎點開閒鬧場標準規則設預認",
    "鸡鸡冲锋满摇摆黄庄卖买龙换张杠银后内风连对乌单责铜将数报杀热抢闷转弯点开闲闹场标准规则设预认",
)


class Meaning(NamedTuple):
    name: str
    """An option's, or a page's."""
    is_opposite: bool = False
    """The word names what the switch turns off."""


class Names:
    """Words and what each can mean, the likeliest first. `单吊` is both a switch and a value."""

    def __init__(self) -> None:
        self._meanings: dict[str, list[Meaning]] = {}

    def add(self, word: str, meaning: Meaning) -> None:
        known = self._meanings.setdefault(folded(word), [])
        if meaning not in known:
            known.append(meaning)

    def readings(self, typed: str) -> Iterator[tuple[Meaning, str]]:
        """Each meaning of the words that begin the text, longest first, with the rest of the text.

        Chinese and Japanese need no space before the value, as in `摇摆鸡开`.
        """
        for end in range(min(len(typed), _LONGEST_NAME), 0, -1):
            around = typed[end - 1 : end + 1]
            is_inside_a_word = end < len(typed) and around.isascii() and around.isalpha()
            if not is_inside_a_word and not around[0].isspace():
                for meaning in self._meanings.get(folded(typed[:end]), ()):
                    yield meaning, typed[end:].lstrip(" :=")


def folded(text: str) -> str:
    """Only the letters and digits, in lower case and simplified characters."""
    plain = unicodedata.normalize("NFKC", text).lower().translate(_SIMPLIFIED)
    return "".join(filter(str.isalnum, plain))
