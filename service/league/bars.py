"""Bars from the tables and from the rankings, and how they outlast an erasure.

A bar is on a person's id. Erasure moves it to a keyed hash of their Telegram id, which leads to no wallet or
hand, and it moves back to whatever id they return with.
"""

import hmac
import secrets

from service.league.state import BARS, Bar, League, edit_league, read_league
from service.rooms import people
from service.store.transaction import Transaction


def bars_on(transaction: Transaction, person: str) -> set[Bar]:
    league = read_league(transaction)
    bars = {bar for bar in BARS if person in league.barred_from(bar)}
    return bars.union(league.erased_bars.get(_mark_of(transaction, league, person), ()))


def outlast_erasure(transaction: Transaction, person: people.Person) -> None:
    if bars := [bar for bar in BARS if person.id in read_league(transaction).barred_from(bar)]:
        league = edit_league(transaction)
        league.bar_key = league.bar_key or secrets.token_bytes(32)
        mark = _mark(league, person.user)
        league.erased_bars[mark] = sorted({*bars, *league.erased_bars.get(mark, ())})
        if "ranking" in bars:
            league.hidden_for_good.append(person.id)
        for bar in bars:
            league.set_bar(person.id, bar, False)


def recognise(transaction: Transaction, person: str) -> None:
    """Puts the bars of somebody who has come back from an erasure on their new id."""
    league = edit_league(transaction)
    for bar in league.erased_bars.pop(_mark_of(transaction, league, person), ()):
        league.set_bar(person, bar, True)


def _mark_of(transaction: Transaction, league: League, person: str) -> str:
    known = people.find_in(transaction, person) if league.erased_bars else None
    return _mark(league, known.user) if known else ""


def _mark(league: League, user: int) -> str:
    return hmac.digest(league.bar_key, b"%d" % user, "sha256").hex()[:32]
