"""What an admin decides besides events. Each names the state it wants, so a second tap changes nothing."""

from engine.games import CURRENT
from engine.refusal import Refusal
from service.league.announcing import announce, podium
from service.league.rankings import Rankings
from service.league.state import Bar, edit_league
from service.rooms.room import find_member, load_room
from service.store.answer import Answer, done
from service.store.transaction import Transaction

MAX_BARRED = 200
"""From the tables, and as many from the ranking."""


async def keep_for_events(transaction: Transaction, game: str, on: bool) -> None:
    if game not in CURRENT:
        raise Refusal("panel_stale")
    league = await edit_league(transaction)
    league.events_only = _with(league.events_only, game, on)


async def begin_season(transaction: Transaction, number: int, topic: int | None) -> Answer:
    room, league = await load_room(transaction), await edit_league(transaction)
    if number != league.season + 1:
        raise Refusal("panel_stale")
    rankings = Rankings(transaction, room, league)
    winners = await podium(room, rankings, "season")
    announce(transaction, room, topic, "bot.season.begun", season=number, last=league.season, podium=winners)
    rankings.clear("season")
    rankings.clear("week")
    league.season = number
    return done("season_begun", season=number)


async def set_bar(transaction: Transaction, person: str, bar: Bar, on: bool) -> Answer:
    league, member = await edit_league(transaction), await find_member(transaction, person)
    if member is None:
        raise Refusal("not_a_player")
    barred = league.barred[bar] = _with(league.barred_from(bar), person, on)
    if len(barred) > MAX_BARRED:
        raise Refusal("too_many_barred", most=MAX_BARRED)
    return done(f"{'barred' if on else 'unbarred'}_{bar}", name=member.name)


def _with(items: list[str], item: str, wanted: bool) -> list[str]:
    return sorted({*items, item} if wanted else {*items} - {item})
