"""Periods as people type them in English, Chinese and Japanese: `last week`, `12月1日到15日`, `過去7日間`."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from engine.refusal import Refusal
from service.history.journal import ContestKind
from service.history.periods import DAY, YEARS, Dates, Numbered, Period, Unit, containing, day_of, days
from service.rooms import numerals

MAX_CHARACTERS = 64
_SEARCHED_DAYS = 8 * 366
"""Enough to reach a 29 February."""

_NAMED: dict[str, Period] = {
    "|tonight|today|thisevening|now|今晚|今天|今天晚上|今日|今夜|今晩|本日|きょう": "tonight",
    "all|alltime|total|ever|全部|所有|总|总计|累计|通算|累計|全期間|すべて": "all",
}
_STEPS: dict[tuple[Unit, int], str] = {
    ("day", 0): "today|tonight|now|今天|今晚|今日|今夜|现在|今",
    ("day", 1): "yesterday|lastnight|昨天|昨晚|昨天晚上|昨日|昨夜|昨晩|きのう|ゆうべ",
    ("day", 2): "daybeforeyesterday|前天|前晚|一昨日|おととい",
    ("week", 0): "(this)?week|weekly|[本这今]?个?([周週]|星期|礼拜)|週間",
    ("week", 1): "(last|previous)week|上个?(周|星期|礼拜)|[先上]週",
    ("week", 2): "上上个?(周|星期|礼拜)|先[々先]週",
    ("month", 0): "(this)?month|monthly|[本这当今]个?月",
    ("month", 1): "(last|previous)month|上个?月|先月",
    ("month", 2): "上上个?月|先[々先]月",
    ("year", 0): "(this)?year|[今本]年",
    ("year", 1): "(last|previous)year|[去昨]年",
}
"""By the unit, and how many of it ago."""
_CONTESTS: dict[ContestKind, str] = {
    "season": "season|s(?=\\d)|赛季|シーズン",
    "event": "event|活动|比赛|イベント|大会",
}
_UNITS: dict[Unit, str] = {
    "hours": "hours?|hrs?|h|个?小时|時間",
    "day": "days?|nights?|d|天|晚|日間?",
    "week": "weeks?|w|个?(?:周|星期|礼拜)|週間?",
    "month": "months?|[个ヶかカケ]月間?",
    "year": "years?|y|年間?",
}
_WEEKDAYS = (
    "mon(day)?|(周|星期|礼拜)1|月曜日?",
    "tue(s|sday)?|(周|星期|礼拜)2|火曜日?",
    "wed(nesday)?|(周|星期|礼拜)3|水曜日?",
    "thu(rs|rsday)?|(周|星期|礼拜)4|木曜日?",
    "fri(day)?|(周|星期|礼拜)5|金曜日?",
    "sat(urday)?|(周|星期|礼拜)6|土曜日?",
    "sun(day)?|(周|星期|礼拜)[日天]|日曜日?",
)
_MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
_DATES = (
    r"(?P<year>\d{4})(?P<month>\d\d)(?P<day>\d\d)",
    r"(?P<year>\d{4})(?:年|[-/.年](?P<month>\d\d?)(?:月份?|[-/.月](?P<day>\d\d?)[日号]?)?)?",
    r"(?P<month>\d\d?)(?:月份?|[-/.月](?P<day>\d\d?)[日号]?)(?:[-/.](?P<year>\d{4}))?",
    r"(?P<name>[a-z]{3,9})\.?(?:(?P<day>\d\d?)(?:st|nd|rd|th)?)??[, ]?(?P<year>\d{4})?",
    r"(?P<day>\d\d?)(?:st|nd|rd|th)?(?:of)?(?P<name>[a-z]{3,9}),?(?P<year>\d{4})?",
    r"(?P<day>\d\d?)(?:st|nd|rd|th|[日号])",
)
_CLOCK = re.compile(
    r"(?P<day>.*?) ?(?P<half>晚上|下午|午後|夜|凌晨|早上|上午|午前)?(?<!\d)(?P<hour>\d\d?)"
    r"(?:[:点時](?P<minute>\d\d|半)?分?(?P<suffix>[ap]m)?|(?P<only>[ap]m))"
)
_AFTERNOON = ("pm", "晚上", "下午", "午後", "夜")
_BETWEEN = re.compile(r"\.\.+|[-~–—〜到至]|to|until|till|through|から")
_SINCE = re.compile(r"(?:since|from|从|自)(.+?)(?:起|开始|以来)?|(.+?)(?:以来|起|开始|至今|から|以降)")
_FILLER = re.compile(r"\b(?:the|for|in|on)\b|^[的の]|[的の]$|まで$|の|(?<=\d)份")
_SIMPLIFIED = str.maketrans("這個禮賽動總號點從現", "这个礼赛动总号点从现")
_SPELLED = re.compile(
    r"(?<!昨)[〇一二两三四五六七八九十]+(?!昨)|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|twelve)\b"
)


class _Clock(NamedTuple):
    day: Dates | None
    time: time
    is_ambiguous: bool
    """It could as well be twelve hours later."""


def read(text: str, now: datetime) -> Period:
    """The period, by the room's own clock. Refuses what it can't read, with examples of what it can."""
    if len(text) <= MAX_CHARACTERS:
        words = _tidied(text)
        with suppress(ValueError, OverflowError):  # No such date.
            period = _named(words) or _contest(words) or _dates(words, now)
            if period and (not isinstance(period, Dates) or _is_sound(period)):
                return period
    raise Refusal("no_such_period")


def _is_sound(dates: Dates) -> bool:
    return dates.start < dates.stop and dates.start.year in YEARS and dates.stop.year in YEARS


def _tidied(text: str) -> str:
    """In lower case and digits, with no spaces but between two numbers."""
    text = unicodedata.normalize("NFKC", text).lower().translate(_SIMPLIFIED).strip()
    text = _SPELLED.sub(lambda word: str(numerals.read(word[0]) or word[0]), _FILLER.sub("", text))
    return re.sub(r"(?<!\d) | (?!\d)", "", " ".join(text.split()))


def _named(words: str) -> Period | None:
    return next((period for pattern, period in _NAMED.items() if re.fullmatch(pattern, words)), None)


def _contest(words: str) -> Numbered | None:
    for kind, name in _CONTESTS.items():
        if re.fullmatch(f"(this|current|latest|[本这今])?[个次]?({name})", words):
            return Numbered(kind, 0)
        if re.fullmatch(f"(last|previous|[上前昨先])[个次回]?({name})", words):
            return Numbered(kind, -1)
        found = re.fullmatch(rf"(?:{name})#?(\d{{1,6}})|第(\d{{1,6}})[个次届回]?(?:{name})", words)
        if found and (number := int(found[1] or found[2])):
            return Numbered(kind, number)
    return None


def _dates(words: str, now: datetime) -> Dates | None:
    today = day_of(now)
    if exact := re.fullmatch(r"(\d{10})~(\d{10})", words):
        start, stop = (datetime.strptime(end, "%y%m%d%H%M") for end in exact.groups())
        return Dates("hours", start, stop)
    if whole := _one(words, today) or _recent(words, now):
        return whole
    for gap in _BETWEEN.finditer(words):
        left, right = re.sub("^(from|从|自)", "", words[: gap.start()]), words[gap.end() :]
        if found := _hours(left, right, now) or _range(left, right, today):
            return found
    if since := _SINCE.fullmatch(words):
        return _hours(since[1] or since[2], None, now) or _range(since[1] or since[2], "today", today)
    return None


def _range(left: str, right: str, today: date) -> Dates | None:
    first = _one(left, today)
    last = first and _one(
        right + "th" if right.isdecimal() and len(right) < 3 else right, today, first.first_day
    )
    return days(first.first_day, last.last_day) if first and last else None


def _one(words: str, today: date, after: date | None = None) -> Dates | None:
    """A day, week, month or year. One that is only partly named is the latest, or the first from `after`."""

    def nearest(fits: Callable[[date], bool]) -> date:
        start, step = (after, DAY) if after else (today, -DAY)
        for day in (start + number * step for number in range(_SEARCHED_DAYS)):
            if fits(day):
                return day
        raise ValueError(words)

    for (unit, count), pattern in _STEPS.items():
        if re.fullmatch(pattern, words):
            return _ago(today, unit, count)
    for unit, count in _counted(words, "{}(?:ago|前)"):
        return None if unit == "hours" else _ago(today, unit, count)
    if week := re.fullmatch(r"(\d{4})-?w(\d\d?)", words):
        return containing(date.fromisocalendar(int(week[1]), int(week[2]), 1), "week")
    if re.fullmatch("(this|last|[本这上今先]个?)?(weekend|[周週]末)", words):
        saturday = _weekday(words, 5, today) or nearest(lambda day: day.weekday() == 5)
        return days(saturday, saturday + DAY)
    for number, name in enumerate(_WEEKDAYS):
        if re.fullmatch(f"(this|last|[本这上]个?|[今先]週)?({name})(night|evening|晚上?|夜)?", words):
            day = _weekday(words, number, today) or nearest(lambda day: day.weekday() == number)  # noqa: B023
            return containing(day, "day")
    for pattern in _DATES:
        if (found := re.fullmatch(pattern, words)) and (dates := _date(found.groupdict(), nearest)):
            return dates
    return None


def _weekday(words: str, number: int, today: date) -> date | None:
    """For words that say which week's it is."""
    monday = containing(today, "week").first_day
    if words.startswith("last"):
        return today - ((today.weekday() - number - 1) % 7 + 1) * DAY
    if words.startswith(("上", "先")):
        return monday + (number - 7) * DAY
    return monday + number * DAY if words.startswith(("本", "这", "今")) else None


def _date(parts: dict[str, str | None], nearest: Callable[[Callable[[date], bool]], date]) -> Dates | None:
    year, month, day = (int(part) if (part := parts.get(name)) else None for name in ("year", "month", "day"))
    if name := parts.get("name"):
        month = next((number for number, full in enumerate(_MONTHS, 1) if full.startswith(name)), None)
        if month is None:
            return None
    if month and day and month > 12 >= day:
        month, day = day, month
    if 0 in (month, day) or (month or 1) > 12 or (day or 1) > 31:
        return None
    unit: Unit = "day" if day else "month" if month else "year"
    if year:
        return containing(date(year, month or 1, day or 1), unit)
    return containing(nearest(lambda each: month in (None, each.month) and day in (None, each.day)), unit)


def _ago(today: date, unit: Unit, count: int) -> Dates:
    year, month = divmod(12 * today.year + today.month - 1 - count * (12 if unit == "year" else 1), 12)
    if unit in ("month", "year"):
        return containing(date(year, month + 1, 1), unit)
    return containing(today - count * (7 if unit == "week" else 1) * DAY, unit)


def _counted(words: str, form: str) -> Iterator[tuple[Unit, int]]:
    """The unit and number in words such as `3 days`, which stand at the braces of `form`."""
    for unit, name in _UNITS.items():
        if found := re.fullmatch(form.format(rf"(\d{{1,3}})(?:{name})"), words):
            yield unit, int(found[1])


def _recent(words: str, now: datetime) -> Dates | None:
    """The last so many hours, or days with today among them."""
    today, minute = day_of(now), now.replace(second=0, microsecond=0)
    words = re.sub(r"^(past|last(?=hour))(?!\d)", "past1", words)
    for unit, count in _counted(words, "(?:last|past|最?近|[过過]去|直近|这)?{}内?"):
        if unit == "hours":
            return Dates(unit, minute - timedelta(hours=count), minute + timedelta(minutes=1))
        if unit in ("day", "week"):
            return days(today - (count * (7 if unit == "week" else 1) - 1) * DAY, today)
        month = _ago(today, "month", count * (12 if unit == "year" else 1))
        return days(min(month.first_day + today.day * DAY, month.last_day + DAY), today)
    return None


def _hours(left: str, right: str | None, now: datetime) -> Dates | None:
    """From one time of day to another, or until now."""
    today = day_of(now)
    first, last = _clock(left, today), _clock(right, today) if right is not None else None
    if first is None or (right is not None and last is None):
        return None
    if first.day:
        start = _next(first.day.start, first.time)
    else:
        start = _next(now.replace(second=0, microsecond=0) - DAY + timedelta(minutes=1), first.time)
    if last is None:
        return Dates("hours", start, containing(today, "day").stop)
    if last.day:
        # The small hours of a day that is named at the end can only be those of that date.
        return Dates("hours", start, datetime.combine(last.day.first_day, last.time))
    hours = (0, 12) if last.is_ambiguous else (0,)
    readings = [last.time.replace(hour=(last.time.hour + more) % 24) for more in hours]
    return Dates("hours", start, min(_next(start + timedelta(minutes=1), each) for each in readings))


def _clock(words: str, today: date) -> _Clock | None:
    if (found := _CLOCK.fullmatch(words)) is None:
        return None
    day = _one(found["day"], today) if found["day"] else None
    if found["day"] and (day is None or day.unit != "day"):
        return None
    hour, half = int(found["hour"]), found["half"] or found["suffix"] or found["only"]
    if not half and re.search("晚|夜|night", found["day"]):
        half = "夜"
    if half and hour <= 12:
        is_small_hour = half in ("晚上", "夜") and hour % 12 < 5
        hour = hour % 12 + (12 if half in _AFTERNOON and not is_small_hour else 0)
    minute = 30 if found["minute"] == "半" else int(found["minute"] or 0)
    # In Japan an evening goes on to 25:00 and beyond.
    return _Clock(day, time(hour - 24 if 24 <= hour < 30 else hour, minute), not half and ":" not in words)


def _next(moment: datetime, clock: time) -> datetime:
    """The first time that the clock shows this, from a moment on."""
    same_day = datetime.combine(moment.date(), clock)
    return same_day if same_day >= moment else same_day + DAY
