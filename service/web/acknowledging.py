"""Signs what a socket is told, for a device that asks. docs/evidence.md specifies the statements."""

from functools import lru_cache

from replays.acknowledgements import Acknowledgement, HandShown, Lock, acknowledge, encode
from replays.signing import Signer
from service.tables.views import HandView, TableView

_acknowledge_once = lru_cache(maxsize=2048)(acknowledge)
"""Everybody at a table is told the same of a hand, and it changes only a few times."""


def of_table(signer: Signer, table: TableView) -> list[Acknowledgement]:
    """One for each of the table's two hands in which this person has a seat."""
    hands = (hand for hand in (table.last, table.hand) if hand and hand.seat is not None)
    return [_acknowledge_once(signer, encode(_statement(hand))) for hand in hands]


def _statement(hand: HandView) -> HandShown:
    lock = Lock(hand.lock.head, hand.lock.pledges) if hand.lock else None
    return HandShown(hand.id, hand.opened, hand.commitment, lock, hand.shown)
