"""Reads an option's value from a button's data, or from what an admin has typed."""

import re
from collections.abc import Iterable
from fractions import Fraction
from itertools import product

from engine.refusal import Refusal
from service.rooms import numerals
from service.rooms.house_rules import Value, spelled
from service.rooms.option import Option
from service.rooms.option_names import folded
from service.rooms.room import Settings
from service.texts import LANGUAGES, Language, Texts

_SWITCHED = {
    **dict.fromkeys(
        ("on", "true", "yes", "开", "开启", "打开", "開", "是", "要", "算", "オン", "あり", "有効"), True
    ),
    **dict.fromkeys(
        ("off", "false", "no", "关", "关闭", "關", "否", "不要", "不算", "オフ", "なし", "無効"), False
    ),
}
_USUAL = ("usual", "default", "standard", "默认", "标准", "通常", "初期値")
_UNITS = {
    **dict.fromkeys(("s", "sec", "secs", "second", "seconds", "秒", "秒钟", "秒間"), 1),
    **dict.fromkeys(("m", "min", "mins", "minute", "minutes", "分", "分钟", "分鐘", "分間"), 60),
    **dict.fromkeys(("h", "hr", "hour", "hours", "小时", "个小时", "小時", "時間"), 3600),
}
"""In seconds."""
_DURATION = re.compile(rf"(?P<number>.*?) ?(?P<unit>{'|'.join(_UNITS)})?", re.DOTALL)
_FIGURE = re.compile(
    rf"(?:[×x$¥+]|百分之)?(?P<number>.*?) ?(?:[%×x倍分点]|points?|{numerals.CHIPS})?", re.DOTALL
)


def value_of(option: Option, word: str, settings: Settings) -> Value:
    """Reads a word as a button has it, or as people type it: `on`, `1k`, `×10`, `两分钟` or `四人`."""
    values = {spelled(value): value for value in option.values}
    if isinstance(option.values[0], bool):
        if word not in _SWITCHED:
            raise not_offered(("on", "off"))
        return _SWITCHED[word]
    if option.usual and folded(word) in _USUAL:
        return option.usual(settings)
    word = named(word, option.text, values)
    if isinstance(option.values[0], int):
        word = str(_number(word, settings.language, is_timer=option.page == "timers"))
    if word not in values and option.usual:
        raise Refusal("out_of_range", least=int(option.values[0]), most=int(option.values[-1]))
    if word not in values:
        raise not_offered(sorted(values, key=int) if isinstance(option.values[0], int) else values)
    return values[word]


def named(word: str, key: str, choices: Iterable[str]) -> str:
    """The choice whose text `<key>.<choice>` is this word in some language, or else the word as it is."""
    for texts, choice in product(map(Texts, LANGUAGES), choices):
        if f"{key}.{choice}" in texts and folded(texts(f"{key}.{choice}")) == folded(word):
            return choice
    return word


def opposite(word: str) -> str:
    """Turns `on` into `off` and back. Any other word stays."""
    return spelled(not _SWITCHED[word]) if word in _SWITCHED else word


def _number(word: str, language: Language, *, is_timer: bool) -> Fraction | None:
    match = (_DURATION if is_timer else _FIGURE).fullmatch(word)
    number = numerals.read(match["number"], language) if match else None
    return number * _UNITS.get(match["unit"], 1) if match and number and is_timer else number


def not_offered(words: Iterable[str]) -> Refusal:
    return Refusal("unknown_value", values=", ".join(words))
