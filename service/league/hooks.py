"""Where the league meets the tables: who may play what, and what a finished hand comes to."""

from functools import partial

from service.history import favourites, matches
from service.league.bars import bars_on, outlast_erasure
from service.league.rewards import Rewards
from service.league.scoring import after_hand
from service.league.state import read_league
from service.rooms.people import Person
from service.store.transaction import Transaction
from service.tables.config import Hooks


def _is_barred(transaction: Transaction, person: str) -> bool:
    return "tables" in bars_on(transaction, person)


def _allowed_until(transaction: Transaction, game: str) -> int | None:
    league = read_league(transaction)
    if game not in league.events_only:
        return None
    event = league.running_event(transaction.now)
    return event.ends if event and event.game == game else transaction.now


def _erase(transaction: Transaction, person: Person) -> None:
    outlast_erasure(transaction, person)
    matches.forget(transaction, person.id)
    favourites.forget(transaction, person.id)


def hooks(rewards: Rewards) -> Hooks:
    return Hooks(_is_barred, _allowed_until, partial(after_hand, rewards), _erase)
