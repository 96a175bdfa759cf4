"""The sheet: everybody's hands and net over a period, game by game. With the house, each sums to zero."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct
from redis.asyncio import Redis

from engine.games import CURRENT
from service.history import lists, periods, sums
from service.history.journal import HANDS, HOUSE, NET, Journal, Line, lines_key
from service.history.periods import Span
from service.history.scopes import Scope
from service.rooms import zones
from service.rooms.naming import room_name
from service.rooms.room import Member
from service.store import keys
from service.store.connection import call
from service.store.transaction import unpack
from service.texts import Texts


class SheetRow(Struct, frozen=True):
    place: int
    """Equal results share one."""
    person: str
    name: str | None
    """None once it has been erased."""
    hands: int
    net: int
    you: bool


class SheetPart(Struct, frozen=True):
    game: str | None
    """None for all games together."""
    hands: int
    rows: list[SheetRow]
    house: int
    """What the house's own dice and its computer players came to."""


class PeriodView(Struct, frozen=True):
    key: str
    title: str
    earlier: str | None
    later: str | None
    """The keys of the nearest such periods that have hands."""


class Sheet(Struct, frozen=True):
    room: str
    room_name: str
    period: PeriodView
    zone: str
    played: str | None
    """When its first and last hands ended, by the room's clock."""
    choices: list[str]
    """The games that were played in the period, whichever was asked for."""
    games: list[SheetPart]
    total: SheetPart | None
    """If it has several games."""


async def latest_evening(redis: Redis, tonight: Scope, game: str | None) -> Scope:
    """Tonight or, until its first hand, the last evening that had one."""
    room, journal, span = tonight.room, tonight.journal, tonight.span
    if any(game in (None, played) for played in span.runs):
        return tonight
    earlier, _ = await periods.neighbours(redis, journal, room.settings.zone, span, game)
    if earlier is None:
        return tonight
    return tonight._replace(span=await periods.span_of(redis, journal, room.settings.zone, 0, earlier))


async def period_view(redis: Redis, scopes: Sequence[Scope], game: str | None, texts: Texts) -> PeriodView:
    """Of one period in any number of rooms."""
    around = [
        await periods.neighbours(redis, scope.journal, scope.room.settings.zone, scope.span, game)
        for scope in scopes
    ]
    earlier = max((before for before, _ in around if before), default=None)
    later = min((after for _, after in around if after), default=None)
    span = scopes[0].span
    return PeriodView(
        key=periods.key_of(span.period),
        title=periods.title_of(span, texts),
        earlier=periods.key_of(earlier) if earlier else None,
        later=periods.key_of(later) if later else None,
    )


async def read_sheet(redis: Redis, scope: Scope, game: str | None, texts: Texts) -> Sheet:
    room, journal, span, reader, _ = scope
    zone = room.settings.zone
    games = [each for each in CURRENT if each in span.runs and game in (None, each)]
    totals = {each: await sums.total(redis, journal, each, span.runs[each], "totals") for each in games}
    people = {journal.words[person] for own in totals.values() for person, _, _ in own if person != HOUSE}
    names = await names_of(redis, room.id, people)

    def part(game: str | None, among: list[str]) -> SheetPart:
        summed = sums.Sums()
        for each in among:
            summed.update(totals[each])
        hands = sum(stop - start for each in among for start, stop in span.runs[each])
        rows = _rows(journal, summed, names, reader)
        return SheetPart(game, hands, rows, -sum(row.net for row in rows))

    return Sheet(
        room=room.id,
        room_name=room_name(room, None, texts),
        period=await period_view(redis, [scope], game, texts),
        zone=zones.shown(zone),
        played=await _played(redis, journal, span, games, zone),
        choices=[each for each in CURRENT if each in span.runs],
        games=[part(each, [each]) for each in games],
        total=part(None, games) if len(games) > 1 else None,
    )


async def names_of(redis: Redis, room: str, people: Iterable[str]) -> dict[str, str | None]:
    """Members' present names, with None for those who have been erased."""
    wanted = list(people)
    fields = [f"member:{person}" for person in wanted]
    stored = await call(redis, "HMGET", keys.room(room), *fields) if fields else ()
    return {
        person: (data and unpack(data, Member).name) or None
        for person, data in zip(wanted, stored, strict=True)
    }


def shown_names(sheet: Sheet, texts: Texts) -> dict[str, str]:
    """What to call each person on it. Several who have been erased are numbered."""
    names = {row.person: row.name for part in sheet.games for row in part.rows}
    erased = sorted(person for person, name in names.items() if name is None)
    numbers = {person: f" {number}" for number, person in enumerate(erased, 1) if len(erased) > 1}
    return {person: name or texts("top.erased") + numbers.get(person, "") for person, name in names.items()}


def _rows(
    journal: Journal, summed: sums.Sums, names: Mapping[str, str | None], reader: str | None
) -> list[SheetRow]:
    people = {journal.words[number]: number for number, _, _ in summed if number != HOUSE}
    nets = Counter({person: summed[number, sums.ALONE, NET] for person, number in people.items()})
    rows: list[SheetRow] = []
    for index, person in enumerate(sorted(people, key=lambda person: (-nets[person], people[person]))):
        place = rows[-1].place if rows and rows[-1].net == nets[person] else index + 1
        hands = summed[people[person], sums.ALONE, HANDS]
        rows.append(SheetRow(place, person, names[person], hands, nets[person], person == reader))
    return rows


async def _played(redis: Redis, journal: Journal, span: Span, games: list[str], zone: str) -> str | None:
    moments = []
    for game in games:
        ends = (span.runs[game][0][0], span.runs[game][-1][1] - 1)
        moments += [at for at, _ in await lists.picked(redis, lines_key(journal.room, game), Line, ends)]
    return written_between(min(moments), max(moments), zone) if moments else None


def written_between(first: int, last: int, zone: str) -> str:
    """As `12-30 20:05 – 01:40`, or for more than a day as two dates."""
    start, end = periods.local(first, zone), periods.local(last, zone)
    if end - start >= periods.DAY:
        return f"{start:%Y-%m-%d} – {end:%Y-%m-%d}"
    return f"{start:%m-%d %H:%M}" + (f" – {end:%H:%M}" if f"{start:%H:%M}" != f"{end:%H:%M}" else "")
