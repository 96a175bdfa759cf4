"""Reads an option's value from a button's data, or from what an admin has typed."""

import re
from collections.abc import Iterable
from fractions import Fraction

from engine.refusal import Refusal
from service.rooms import numerals
from service.rooms.house_rules import Value, spelled
from service.rooms.option import Option
from service.texts import Language

_SWITCHED = {
    **dict.fromkeys(("on", "true", "yes", "开", "开启", "打开", "開", "是", "オン", "あり", "有効"), True),
    **dict.fromkeys(("off", "false", "no", "关", "关闭", "關", "否", "オフ", "なし", "無効"), False),
}
_UNITS = {
    **dict.fromkeys(("s", "sec", "secs", "second", "seconds", "秒", "秒钟", "秒間"), 1),
    **dict.fromkeys(("m", "min", "mins", "minute", "minutes", "分", "分钟", "分鐘", "分間"), 60),
    **dict.fromkeys(("h", "hr", "hour", "hours", "小时", "个小时", "小時", "時間"), 3600),
}
"""In seconds."""
_DURATION = re.compile(rf"(?P<number>.*?) ?(?P<unit>{'|'.join(_UNITS)})?", re.DOTALL)
_FIGURE = re.compile(rf"(?:[×x$¥]|百分之)?(?P<number>.*?) ?(?:[%×x倍]|{numerals.CHIPS})?", re.DOTALL)


def value_of(option: Option, word: str, language: Language) -> Value:
    """Reads a word as a button has it, or as people type it: `on`, `1k`, `×10`, `5%` or `两分钟`."""
    values = {spelled(value): value for value in option.values}
    if isinstance(option.values[0], bool):
        if word not in _SWITCHED:
            raise not_offered(("on", "off"))
        return _SWITCHED[word]
    if isinstance(option.values[0], int):
        word = str(_number(word, language, is_timer=option.page == "timers"))
    if word not in values:
        raise not_offered(sorted(values, key=int) if isinstance(option.values[0], int) else values)
    return values[word]


def _number(word: str, language: Language, *, is_timer: bool) -> Fraction | None:
    match = (_DURATION if is_timer else _FIGURE).fullmatch(word)
    number = numerals.read(match["number"], language) if match else None
    return number * _UNITS.get(match["unit"], 1) if match and number and is_timer else number


def not_offered(words: Iterable[str]) -> Refusal:
    return Refusal("unknown_value", values=", ".join(words))
