"""Who may play, and what. Asked before chips are staked and never after, so nobody escapes a running hand."""

from engine.refusal import Refusal
from service.league.bars import bars_on
from service.league.state import read_league
from service.store.transaction import Transaction


def is_barred(transaction: Transaction, person: str) -> bool:
    return "tables" in bars_on(transaction, person)


def require_allowed(transaction: Transaction, game: str, person: str) -> None:
    if is_barred(transaction, person):
        raise Refusal("barred")
    league = read_league(transaction)
    event = league.running_event(transaction.now)
    if game in league.events_only and not (event and event.game == game):
        raise Refusal("events_only")
