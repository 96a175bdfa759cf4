"""What a room's admins can set, and to what."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from operator import attrgetter

from engine.refusal import Refusal
from engine.zhuoji.rules import STANDARD
from service.rooms import numerals, zone_names, zones
from service.rooms.house_rules import CHOICES, LIMITS, PRESETS, STAKES, Value, spelled, with_preset
from service.rooms.room import Room, Settings
from service.texts import LANGUAGES, Language

_SWITCH = (False, True)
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
_SECONDS = {
    "betting": (10, 15, 20, 30, 45, 60),
    "rolling": (5, 10, 15, 20, 30, 60),
    "idle": (60, 120, 300, 600, 1800, 3600),
    "lobby": (120, 300, 600, 1200, 1800, 3600),
    "ready": (10, 15, 30, 45, 60, 120),
    "turn": (10, 15, 20, 30, 60, 120),
    "claim": (5, 10, 15, 20, 30, 60),
    "bank": (0, 10, 20, 30, 60, 120),
}
_CHICKENS = ("up_and_down", "own_chicken", "black_chicken", "weekday_chicken", "wind_chicken", "inner_only")
_RULE_PAGES = {**dict.fromkeys(LIMITS, "limits"), **dict.fromkeys(_CHICKENS, "chickens")}
"""Any other rule is on its game's page."""
_MAX_ODD_TOPICS = 100


@dataclass(frozen=True)
class Option:
    page: str
    """Where `/settings` lists it."""
    text: str
    """The key of its name. `<text>.about` says what it does."""
    values: tuple[Value, ...]
    read: Callable[[Settings], Value]
    write: Callable[[Settings, Value], None]


def _field(page: str, name: str, values: tuple[Value, ...]) -> Option:
    return Option(
        page, f"settings.{name}", values, attrgetter(name), lambda to, value: setattr(to, name, value)
    )


def _timer(name: str) -> Option:
    def write(settings: Settings, seconds: Value) -> None:
        setattr(settings.timers, name, seconds)

    return Option("timers", f"settings.timer.{name}", _SECONDS[name], attrgetter(f"timers.{name}"), write)


def _rule(page: str, game: str, rule: str, default: Value, values: tuple[Value, ...]) -> Option:
    def read(settings: Settings) -> Value:
        return settings.rules.get(game, {}).get(rule, default)

    def write(settings: Settings, value: Value) -> None:
        others = {name: kept for name, kept in settings.rules.get(game, {}).items() if name != rule}
        settings.rules[game] = others if value == default else others | {rule: value}

    return Option(page, f"rule.{game}.{rule}", values, read, write)


def _game(game: str) -> Option:
    def write(settings: Settings, is_open: Value) -> None:
        others = [closed for closed in settings.closed_games if closed != game]
        settings.closed_games = others if is_open else [*others, game]

    return Option("games", f"settings.open.{game}", _SWITCH, lambda of: game not in of.closed_games, write)


OPTIONS: dict[str, Option] = {
    "language": _field("home", "language", LANGUAGES),
    "zone": _field("home", "zone", zones.COMMON),
    "quiet": _field("home", "quiet", _SWITCH),
    **{f"timer.{name}": _timer(name) for name in _SECONDS},
    **{f"open.{game}": _game(game) for game in CHOICES},
    **{
        f"{game}.{rule}": _rule(_RULE_PAGES.get(rule, game), game, rule, values[0], values)
        for game, choices in CHOICES.items()
        for rule, values in choices.items()
    },
    "zhuoji.stake": _rule("limits", "zhuoji", "stake", STANDARD.stake, STAKES),
    "top_stake": _field("limits", "top_stake", STAKES),
}


def change(room: Room, name: str, word: str, topic: int | None) -> list[str]:
    """Does what `/settings <name> <word>` says, written in this topic.

    Returns the options that a preset has moved on other pages than its own, where the admin won't see it.
    """
    elsewhere = [other for other in OPTIONS if name in PRESETS and OPTIONS[other].page != name]
    before = {other: OPTIONS[other].read(room.settings) for other in elsewhere}
    _change(room, name, word, topic)
    return [other for other in elsewhere if OPTIONS[other].read(room.settings) != before[other]]


def _change(room: Room, name: str, word: str, topic: int | None) -> None:
    settings = room.settings
    if name == "zone":
        settings.zone = zone_names.named(word)
    elif name in OPTIONS:
        OPTIONS[name].write(settings, _value(OPTIONS[name], word, settings.language))
    elif name in PRESETS:
        if word not in PRESETS[name]:
            raise _not_offered(PRESETS[name])
        settings.rules[name] = with_preset(name, settings.rules.get(name, {}), word)
    elif name == "games":
        _change_topics(settings, word, topic)
    elif (name, word) == ("reset", "yes"):
        room.settings = Settings(settings.language, settings.zone)
    else:
        raise Refusal("unknown_setting")


def _value(option: Option, word: str, language: Language) -> Value:
    """`word` is as a button has it, or as people type it: `on`, `1k`, `×10`, `5%` or `两分钟`."""
    values = {spelled(value): value for value in option.values}
    if isinstance(option.values[0], bool):
        if word not in _SWITCHED:
            raise _not_offered(("on", "off"))
        return _SWITCHED[word]
    if isinstance(option.values[0], int):
        word = str(_number(word, language, is_timer=option.page == "timers"))
    if word not in values:
        raise _not_offered(sorted(values, key=int) if isinstance(option.values[0], int) else values)
    return values[word]


def _number(word: str, language: Language, *, is_timer: bool) -> Fraction | None:
    match = (_DURATION if is_timer else _FIGURE).fullmatch(word)
    number = numerals.read(match["number"], language) if match else None
    return number * _UNITS.get(match["unit"], 1) if match and number and is_timer else number


def _not_offered(words: Iterable[str]) -> Refusal:
    return Refusal("unknown_value", values=", ".join(words))


def _change_topics(settings: Settings, word: str, topic: int | None) -> None:
    match word:
        case "everywhere":
            settings.topics_open, settings.odd_topics = True, []
        case "only_here":
            settings.topics_open, settings.odd_topics = False, [topic]
        case "here" | "not_here":
            others = [other for other in settings.odd_topics if other != topic]
            is_odd = (word == "here") != settings.topics_open
            if is_odd and len(others) >= _MAX_ODD_TOPICS:
                raise Refusal("too_many_topics", most=_MAX_ODD_TOPICS)
            settings.odd_topics = [*others, topic] if is_odd else others
        case _:
            raise _not_offered(("here", "not_here", "only_here", "everywhere"))
