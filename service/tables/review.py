"""Brings a room's open tables in line with what an admin has changed, as far as that breaks no promise."""

from typing import Literal

from service.parlour import Parlour
from service.rooms.room import load_room
from service.store.transaction import Transaction
from service.tables import admission, lobby, matches, rounds, terms
from service.tables.croupier import Croupier

Lag = Literal["next_round", "next_hand", "next_match", "next_countdown", "asked"]
"""From when a change holds at a table that can't take it at once."""


def review(parlour: Parlour, transaction: Transaction) -> None:
    for croupier in open_tables(parlour, transaction):
        table = croupier.table
        flow = rounds if table.match is None else lobby if table.status == "lobby" else matches
        flow.review(croupier)
        croupier.schedule()


def lags(parlour: Parlour, transaction: Transaction, setting: str) -> list[Lag]:
    """From when this setting holds at the tables that couldn't take it at once."""
    found = [_lag(croupier, setting) for croupier in open_tables(parlour, transaction)]
    return list(dict.fromkeys(filter(None, found)))


def _lag(croupier: Croupier, setting: str) -> Lag | None:
    table, match = croupier.table, croupier.table.match
    if setting.startswith("timer."):
        return _timer_lag(croupier, setting.removeprefix("timer."))
    if not {table.game, "reset", "games", match and "top_stake"} & set(setting.split(".")):
        return None
    is_closed = admission.reason_to_close(croupier)
    if match is None:
        return "next_round" if is_closed or rounds.has_old_rules(croupier) else None
    if table.status == "lobby":
        return "asked" if any(chair.asked for chair in match.chairs) else None
    is_too_high = match.stake > croupier.room.settings.top_stake
    return "next_match" if is_closed or is_too_high or terms.differ_from_room(croupier) else None


def _timer_lag(croupier: Croupier, timer: str) -> Lag | None:
    """It is said of any dealt hand, since whether a claim's clock is running is a secret."""
    table = croupier.table
    if table.match and table.hand and timer == "bank":
        return "next_hand"
    if timer in ("turn", "claim"):
        return "next_countdown" if table.match and table.hand and not croupier.hand.entry_open else None
    is_running = timer not in ("idle", "lobby") and any(
        clock.kind == timer for clock in table.clocks.values()
    )
    return "next_countdown" if is_running else None


def open_tables(parlour: Parlour, transaction: Transaction) -> list[Croupier]:
    return [Croupier.at(parlour, transaction, each.id) for each in load_room(transaction).tables]
