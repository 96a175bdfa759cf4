"""Tiles as players write them in Chinese, Japanese and English, and as the bot prints them."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Literal, NamedTuple

from engine.zhuoji.tiles import TILES, Suit, Tile, parse

_RANKS = {
    1: "1 一 壹 壱 幺 么 イー",
    2: "2 二 贰 貳 弐 两 兩 リャン",
    3: "3 三 叁 參 参 サン",
    4: "4 四 肆 スー",
    5: "5 五 伍 ウー",
    6: "6 六 陆 陸 ロー リュー",
    7: "7 七 柒 チー",
    8: "8 八 捌 パー",
    9: "9 九 玖 キュー チュー",
}
_SUITS: dict[Suit, str] = {
    "m": "m w 万 萬 万子 萬子 マン ワン マンズ ワンズ man manzu wan character characters crak craks",
    "p": "p 筒 饼 餅 筒子 饼子 餅子 ピン ピンズ 🔵 pin pinzu tong bing dot dots circle circles",
    "s": "s 条 條 索 条子 條子 索子 ソウ ソー ソウズ ソーズ 🎋 sou souzu tiao suo bam bams bamboo bamboos",
}
_NICKNAMES = {
    "1s": "幺鸡 么鸡 幺雞 么雞 幺鷄 小鸡 小雞 🐔",
    "8p": "乌骨鸡 烏骨雞 烏骨鶏",
}
_SEPARATORS = frozenset(" ,、;.。·・/|+-_()[]{}【】「」⭐▴🐓")
"""With the marks that the bot puts beside a tile."""
_HONOURS = re.compile("[z东東南西北中发發発白\U0001f000-\U0001f006\U0001f022-\U0001f02a]")
_RANGE = re.compile(r"(?=([1-9]) ?[-~〜] ?([1-9]))")
_CHICKEN = re.compile("[1一幺](?:[s索条條]| ?)🐔|[1一] ?[鸡雞]")
"""The bot prints `1🐔`, and in Japanese `1索🐔`. Each is one tile."""
_CIRCLED = re.compile("([①-⑨])")
_IMPLIED_SUITS = {"numeral": "m", "digit": "s"}
_BRACKETED = re.compile(r"\[([^][]*)\]")

_PICTURED: dict[str, Tile] = {
    **{chr(0x1F007 + place): tile for place, tile in enumerate(TILES[:9] + TILES[18:] + TILES[9:18])},
    **{chr(ord("①") + place): tile for place, tile in enumerate(TILES[9:18])},
}
"""Unicode's tiles run characters, bamboo, dots. Japanese books print dots as circled numbers."""


class _Word(NamedTuple):
    kind: Literal["digit", "numeral", "suit", "tile"]
    value: str


_WORDS = {
    **{word: _Word("numeral", str(rank)) for rank, words in _RANKS.items() for word in words.split()},
    **{str(rank): _Word("digit", str(rank)) for rank in _RANKS},
    **{word: _Word("suit", suit) for suit, words in _SUITS.items() for word in words.split()},
    **{word: _Word("tile", tile) for tile, words in _NICKNAMES.items() for word in words.split()},
    **{picture: _Word("tile", tile) for picture, tile in _PICTURED.items()},
}
_WORD = re.compile("|".join(sorted(_WORDS, key=len, reverse=True)) + "|.")


class Shown(NamedTuple):
    """A seat's tiles as the bot lays them out: `[555万]   1 2 3筒   + 4筒`."""

    concealed: tuple[Tile, ...]
    melds: list[tuple[Tile, ...]]
    apart: Tile | None


def read_tiles(text: str) -> tuple[Tile, ...]:
    """The tiles in the order written. Raises `ValueError` with the cause, and never guesses."""
    words = list(_words(_plain(text)))
    if _is_as_in_japanese_books(text, words):
        return parse("".join(word.value + _IMPLIED_SUITS.get(word.kind, "") for word in words))
    return parse("".join(_with_suits(words)))


def read_suit(text: str) -> Suit:
    word = _WORDS.get(_plain(text))
    for suit in _SUITS:
        if word == ("suit", suit):
            return suit
    raise ValueError(f"{text[:20]!r} is not a suit; use m, p or s")


def read_shown(text: str) -> Shown:
    """Reads tiles as the bot lays them out: melds in square brackets, and the drawn tile after `+`."""
    melds = []

    def set_aside(bracketed: re.Match[str]) -> str:
        tiles = read_tiles(bracketed[1])
        if len(tiles) not in (3, 4) or len(set(tiles)) > 1:
            return bracketed[0]
        melds.append(tiles)
        return " "

    rest = _BRACKETED.sub(set_aside, _plain(text))
    before, _, after = rest.partition("+")
    if rest.count("+") == 1 and len(apart := read_tiles(after)) == 1:
        return Shown(read_tiles(before), melds, apart[0])
    return Shown(read_tiles(rest), melds, None)


def _plain(text: str) -> str:
    """In ordinary width, lower case and katakana, without what can't be seen. Circled numbers stay."""
    pieces = _CIRCLED.split(text)
    text = "".join(piece if piece in _PICTURED else unicodedata.normalize("NFKC", piece) for piece in pieces)
    seen = (
        character for character in text.lower() if unicodedata.category(character) not in ("Cf", "Mn", "Me")
    )
    katakana = (chr(ord(one) + ord("ァ") - ord("ぁ")) if "ぁ" <= one <= "ゖ" else one for one in seen)
    return " ".join("".join(katakana).split())


def _words(text: str) -> Iterator[_Word]:
    for first, last in _RANGE.findall(text):
        if int(last) > int(first) + 1:
            raise ValueError(f"{first}-{last} could be two tiles or a run of them; write each tile")
    text = _CHICKEN.sub("1s", text)
    for match in _WORD.finditer(text):
        if match[0] in _WORDS:
            yield _WORDS[match[0]]
        elif _HONOURS.match(match[0]):
            raise ValueError(f"{match[0]!r}: this game has no winds, dragons or flowers")
        elif match[0] not in _SEPARATORS:
            raise ValueError(f"{text[match.start() :][:20]!r} is not tiles; write them like 123m55p1s")


def _is_as_in_japanese_books(text: str, words: list[_Word]) -> bool:
    """Whether the kind of numeral gives the suit, as in `一二三④⑤⑥789`. It takes two kinds to tell."""
    kinds = {word.kind for word in words}
    return "suit" not in kinds and (bool(_CIRCLED.search(text)) or kinds >= _IMPLIED_SUITS.keys())


def _with_suits(words: list[_Word]) -> Iterator[str]:
    """Gives each run of ranks the suit that follows it."""
    ranks: list[_Word] = []
    last = ""
    for word in words:
        if word.kind in ("digit", "numeral"):
            ranks.append(word)
        elif word.kind == "tile":
            if ranks:
                break
            yield (last := word.value)
        elif len({rank.kind for rank in ranks if rank.value != "1"}) > 1:
            raise ValueError("numerals and digits share one suit here; name the suit after each run")
        elif ranks:
            yield (last := "".join(rank.value for rank in ranks) + word.value)
            ranks = []
        elif not last.endswith(word.value):  # As in ①②③筒, a suit may be named once too often.
            raise ValueError("a suit comes before its numbers; write them like 123m55p1s")
    if written := "".join(rank.value for rank in ranks):
        raise ValueError(f"{written[:20]!r} has no suit after it; write tiles like 123m55p1s")
