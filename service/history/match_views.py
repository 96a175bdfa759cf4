"""Matches as the chat and the Mini App draw them: a line in a list, and the grid of one match's hands."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct
from redis.asyncio import Redis

from engine.games import CURRENT
from engine.refusal import Refusal
from replays.games import replays_of
from replays.summary import leaders
from service import ids
from service.history import favourites, lists, matches, periods
from service.history.entering import HAND_PREFIX
from service.history.journal import HOUSE, Journal, Line, SeatLine, Series, lines_key
from service.history.scopes import Scope
from service.history.sheets import names_of
from service.texts import Texts


class MatchPlayer(Struct, frozen=True):
    person: str | None
    """None for a computer."""
    name: str | None
    seat: int
    hands: int
    net: int
    you: bool


class MatchLine(Struct, frozen=True):
    id: str
    link: str
    """Its first hand's."""
    room: str
    game: str
    at: int
    day: str
    """The title of the evening on which it began."""
    time: str
    """By the room's clock."""
    table_number: int | None
    hands: int
    players: list[MatchPlayer]
    house: int
    """What the house won with its own dice. A computer player has a line of its own."""


class MatchesPage(Struct, frozen=True):
    matches: list[MatchLine]
    next: int | None


class Cell(Struct, frozen=True):
    seat: int
    net: int
    outcome: str
    name: str | None
    """Of what they threw or won with."""


class GridHand(Struct, frozen=True):
    number: int
    time: str
    link: str
    starred: bool
    cells: list[Cell | None]
    """By player."""


class MatchGrid(Struct, frozen=True):
    match: MatchLine
    hands: list[GridHand]
    counters: list[dict[str, int]]
    titles: list[list[str]]
    """Both by player. A title's text is `<game>.title.<title>`."""


async def matches_page(
    redis: Redis,
    scopes: Sequence[Scope],
    game: str | None,
    people: Sequence[str | None],
    count: int,
    before: int | None,
    texts: Texts,
) -> MatchesPage:
    page = await matches.page(redis, [scope.search(game, people) for scope in scopes], count, before)
    drawn: dict[str, MatchLine] = {}
    for scope in scopes:
        own = [series for series in page.matches if series.room == scope.room.id]
        drawn |= {line.id: line for line in await _lines(redis, scope, own, texts)}
    return MatchesPage([drawn[series.id] for series in page.matches], page.next)


async def match_grid(redis: Redis, scope: Scope, match: str, texts: Texts) -> MatchGrid:
    journal, zone = scope.journal, scope.room.settings.zone
    series = await matches.find(redis, journal, match) if ids.is_id(match) else None
    if series is None or not (scope.sees_all or scope.reader in journal.people_in(series)):
        raise Refusal("unknown_match")
    lines = await lists.picked(redis, lines_key(journal.room, series.game), Line, series.positions)
    if not lines[0][1].link.startswith(match):  # It was played after the backup that has been restored.
        raise Refusal("unknown_match")
    starred = {each.link for each in await favourites.read(redis, journal.room, scope.reader)}
    hands, counters = [], [Counter(net=player.net) for player in series.players]
    for at, line in lines:
        seats = [next(filter(player.is_at, line.seats), None) for player in series.players]
        for own, seat in zip(counters, seats, strict=True):
            own.update({journal.words[name]: n for name, n in seat.counters.items()} if seat else {})
        cells = [_cell(journal, seat) if seat else None for seat in seats]
        time = f"{periods.local(at, zone):%H:%M}"
        hands.append(GridHand(line.number, time, line.link, line.link in starred, cells))
    holders = {
        title: leaders(dict(enumerate(own[counter] for own in counters)))
        for title, counter in replays_of(CURRENT[series.game]).titles.items()
    }
    titles = [[title for title in holders if index in holders[title]] for index in range(len(counters))]
    (summary,) = await _lines(redis, scope, [series], texts)
    return MatchGrid(summary, hands, [dict(own) for own in counters], titles)


def _cell(journal: Journal, seat: SeatLine) -> Cell:
    name = journal.words[seat.hand].removeprefix(HAND_PREFIX) or None
    return Cell(seat.seat, seat.net, journal.words[seat.outcome], name)


async def _lines(redis: Redis, scope: Scope, found: Sequence[Series], texts: Texts) -> list[MatchLine]:
    journal = scope.journal
    names = await names_of(
        redis, journal.room, {who for series in found for who in journal.people_in(series)}
    )

    def line(series: Series) -> MatchLine:
        began, players = periods.local(series.first, scope.room.settings.zone), []
        for each in series.players:
            person = None if each.person == HOUSE else journal.words[each.person]
            name = person and names[person]
            players.append(MatchPlayer(person, name, each.seat, each.hands, each.net, person == scope.reader))
        return MatchLine(
            id=series.id,
            link=series.link,
            room=series.room,
            game=series.game,
            at=series.first,
            day=periods.dates_title(periods.containing(periods.day_of(began), "day"), texts.language),
            time=f"{began:%H:%M}",
            table_number=series.table_number,
            hands=len(series.offsets),
            players=players,
            house=-sum(player.net for player in players),
        )

    return [line(series) for series in found]
