"""The periods that a sheet can cover, their keys and titles, and which lines of a journal fall in them.

A day runs from six in the morning to six in the morning in the room's zone, so that an evening which goes on
past midnight stays in one piece. Weeks, months and years are made of such days.
"""

from datetime import date, datetime, time, timedelta
from typing import Literal, NamedTuple

from babel.dates import format_skeleton
from msgspec import Struct
from msgspec.structs import replace
from redis.asyncio import Redis

from engine.refusal import Refusal
from service.history import contests, lists
from service.history.journal import Contest, ContestKind, Journal, Line, Run, lines_key
from service.rooms import zones
from service.texts import Texts

DAWN = time(6)
DAY = timedelta(days=1)
FOR_EVER = 2**47
YEARS = range(2000, 2069)
_LATEST_NIGHT = time(12)
"""Until then, a night that was still being played in the hour before dawn is "tonight"."""

Unit = Literal["day", "week", "month", "year", "days", "hours"]


class Dates(NamedTuple):
    """A stretch of the room's own clock."""

    unit: Unit
    start: datetime
    stop: datetime

    @property
    def first_day(self) -> date:
        return day_of(self.start)

    @property
    def last_day(self) -> date:
        return day_of(self.stop - timedelta(minutes=1))


class Numbered(NamedTuple):
    kind: ContestKind
    number: int
    """0 for the latest, and -1 for the one before."""


Period = Dates | Numbered | Literal["tonight", "all"]


class Span(Struct, frozen=True):
    """A period as it falls in one room."""

    period: Dates | Numbered | Literal["all"]
    """Tonight is given by its date, so that its buttons and files keep their meaning tomorrow."""
    since: int
    until: int
    runs: dict[str, list[Run]]
    """By game, for those that were played in it."""
    contest: Contest | None = None
    is_tonight: bool = False


def day_of(moment: datetime) -> date:
    return (moment - timedelta(hours=DAWN.hour)).date()


def local(moment: int, zone: str) -> datetime:
    return zones.local(moment, zone).replace(tzinfo=None)


def days(first: date, last: date, unit: Unit = "days") -> Dates:
    return Dates(
        "day" if first == last else unit, datetime.combine(first, DAWN), datetime.combine(last + DAY, DAWN)
    )


def containing(day: date, unit: Unit) -> Dates:
    """The day, week, month or year that a day is in."""
    match unit:
        case "week":
            monday = day - day.weekday() * DAY
            return days(monday, monday + 6 * DAY, unit)
        case "month":
            first = day.replace(day=1)
            return days(first, (first + 31 * DAY).replace(day=1) - DAY, unit)
        case "year":
            return days(date(day.year, 1, 1), date(day.year, 12, 31), unit)
    return days(day, day)


def key_of(period: Period) -> str:
    """Words for it that can be typed, and that fit in a button."""
    match period:
        case str():
            return period
        case Numbered(kind, number):
            return f"{kind}{number}"
        case Dates("hours", start, stop):
            return f"{start:%y%m%d%H%M}~{stop:%y%m%d%H%M}"
        case Dates("days"):
            return f"{period.first_day}~{period.last_day}"
    form = {"day": "%Y-%m-%d", "week": "%G-w%V", "month": "%Y-%m", "year": "%Y"}[period.unit]
    return period.first_day.strftime(form)


def title_of(span: Span, texts: Texts) -> str:
    if span.contest:
        return contest_title(span.contest, texts)
    if not isinstance(span.period, Dates):
        return texts("period.all")
    if span.is_tonight:
        return (
            f"{texts('period.tonight')} · {format_skeleton('MMMd', span.period.start, locale=texts.language)}"
        )
    return dates_title(span.period, texts.language)


def dates_title(dates: Dates, language: str) -> str:
    if dates.unit == "hours":
        ends = (dates.start, dates.stop)
        return " – ".join(f"{format_skeleton('MMMd', end, locale=language)} {end:%H:%M}" for end in ends)
    if dates.unit in ("week", "days"):
        ends = (dates.start, dates.stop - DAY)
        return " – ".join(format_skeleton("yMMMd", end, locale=language) for end in ends)
    skeleton = {"day": "yMMMEd", "month": "yMMMM", "year": "y"}[dates.unit]
    return format_skeleton(skeleton, dates.start, locale=language)


def contest_title(contest: Contest, texts: Texts) -> str:
    if contest.kind == "season":
        return texts("top.season", season=contest.number)
    if contest.game:
        return contest.name or texts(f"event.title.{contest.game}")
    return texts("period.numbered_event", number=contest.number)


async def span_of(redis: Redis, journal: Journal, zone: str, now: int, period: Period) -> Span:
    """Refuses a season or event that the room hasn't had."""
    match period:
        case Numbered(kind, number):
            latest = contests.latest_number(journal, kind)
            number = number if number > 0 else latest + number
            if not 0 < number <= latest:
                raise Refusal(f"no_such_{kind}")
            (contest,) = await contests.read(redis, journal, kind, range(number, number + 1))
            since, until = contest.first or 0, contest.last + 1 if contest.last else 0
            return Span(Numbered(kind, number), since, until, contest.runs, contest)
        case Dates():
            return await _between(redis, journal, zone, period)
        case "all":
            return Span(period, 0, FOR_EVER, {game: [(0, n)] for game, n in journal.head.lengths.items()})
    today = containing(day_of(local(now, zone)), "day")
    before_dawn = Dates("hours", today.start - timedelta(hours=1), today.start)
    if (
        DAWN <= local(now, zone).time() < _LATEST_NIGHT
        and (await _between(redis, journal, zone, before_dawn)).runs
    ):
        today = days(today.first_day - DAY, today.first_day)
    return replace(await _between(redis, journal, zone, today), is_tonight=True)


async def neighbours(
    redis: Redis, journal: Journal, zone: str, span: Span, only: str | None
) -> list[Dates | Numbered | None]:
    """The periods of the same kind before and after this one, skipping any without hands of the game."""
    period = span.period
    if isinstance(period, Numbered):
        numbers = range(1, contests.latest_number(journal, period.kind) + 1)
        around = (period.number - 1, period.number + 1)
        return [Numbered(period.kind, number) if number in numbers else None for number in around]
    unit = period.unit if isinstance(period, Dates) and not span.is_tonight else "day"
    if period == "all" or unit in ("days", "hours"):
        return [None, None]
    moments = []
    for game in journal.head.lengths.keys() & {only} if only else journal.head.lengths:
        key, length = lines_key(journal.room, game), journal.head.lengths[game]
        start, stop = await lists.count_before(redis, key, span.since, span.until)
        outside = [position for position in (start - 1, stop) if 0 <= position < length]
        moments += [at for at, _ in await lists.picked(redis, key, Line, outside)]
    before = max((at for at in moments if at < span.since), default=None)
    after = min((at for at in moments if at >= span.until), default=None)
    return [containing(day_of(local(at, zone)), unit) if at else None for at in (before, after)]


async def _between(redis: Redis, journal: Journal, zone: str, period: Dates) -> Span:
    since, until, runs = _moment(period.start, zone), _moment(period.stop, zone), {}
    for game, length in journal.head.lengths.items():
        start, stop = await lists.count_before(redis, lines_key(journal.room, game), since, until)
        if start < min(stop, length):
            runs[game] = [(start, min(stop, length))]
    return Span(period, since, until, runs)


def _moment(clock: datetime, zone: str) -> int:
    return int(clock.replace(tzinfo=zones.info(zone)).timestamp()) * 1000
