"""Who and what an admin keeps from play. A second tap changes nothing."""

from engine.games import CURRENT
from engine.refusal import Refusal
from service.league.bars import recognise
from service.league.state import Bar, edit_league
from service.rooms.room import find_member
from service.store.answer import Answer, done
from service.store.transaction import Transaction

MAX_BARRED = 200
"""From the tables, and as many from the ranking."""


def keep_for_events(transaction: Transaction, game: str, on: bool) -> None:
    if game not in CURRENT:
        raise Refusal("panel_stale")
    league = edit_league(transaction)
    others = {*league.events_only} - {game}
    league.events_only = sorted(others | {game} if on else others)


def set_bar(transaction: Transaction, person: str, bar: Bar, on: bool) -> Answer:
    league, member = edit_league(transaction), find_member(transaction, person)
    if member is None or not member.name:
        raise Refusal("not_a_player")
    recognise(transaction, person)
    league.set_bar(person, bar, on)
    if on and len(league.barred_from(bar)) > MAX_BARRED:
        raise Refusal("too_many_barred", most=MAX_BARRED)
    return done(f"{'barred' if on else 'unbarred'}_{bar}", name=member.name)


def lift_erased(transaction: Transaction) -> Answer:
    """Lifts the bars of all erased people at once, since nothing tells one from another."""
    league = edit_league(transaction)
    league.erased_bars, league.bar_key = {}, b""
    return done("unbarred_erased")
