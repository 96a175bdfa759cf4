"""The events of a table that its viewers have yet to be told.

They are read from the hands' logs, and not from commits, so it doesn't matter which worker made them or
whether its notices arrived.
"""

from typing import Any

from msgspec import Struct

from engine.disclosure import Disclosure, Told
from engine.hand import disclosures, start
from replays.log import Log
from service.records.hand_info import HandInfo, hand_address, load_hand
from service.store import keys
from service.tables.croupier import Croupier

_MOST_HANDS_BEHIND = 8


class Position(Struct, frozen=True, gc=False):
    """How far a table's events have been told."""

    number: int
    """Of its latest hand."""
    log: Log[Any] | None
    """None unless that hand was running."""

    @classmethod
    def of(cls, croupier: Croupier[Any]) -> "Position":
        return cls(croupier.table.number, croupier.log if croupier.table.hand else None)


class HandEvents(Struct, frozen=True, gc=False):
    hand_info: HandInfo
    disclosures: list[Disclosure]


def told_to(seat: int | None, events: list[Disclosure]) -> list[Told]:
    return [told for event in events if (told := event.to(seat))]


def added(earlier: Log[Any] | None, log: Log[Any]) -> list[Disclosure]:
    """With None, all from the hand's opening."""
    if earlier is None:
        return disclosures(start(log.hand.game, log.hand.opened, log.hand.secret), log.events_in(log.text))
    return disclosures(earlier.hand, log.events_in(log.text[len(earlier.text) :]))


def since(position: Position, croupier: Croupier[Any]) -> list[HandEvents] | None:
    """None if they are too many, or the data has gone back in time."""
    table, transaction = croupier.table, croupier.transaction
    if not 0 <= table.number - position.number <= _MOST_HANDS_BEHIND:
        return None
    found = []
    if earlier := position.log:
        if transaction.find(hand_address(earlier.hand.opened.hand), HandInfo) is None:
            return None
        hand_info, log = load_hand(transaction, earlier.hand.opened.hand)
        if not log.text.startswith(earlier.text):
            return None
        found.append(HandEvents(hand_info, added(earlier, log)))
    later = [table.hand] if table.hand and table.number > position.number else []
    if (sealed := table.number - bool(table.hand)) > position.number:
        listed = transaction.query("LRANGE", keys.table_hands(table.id), position.number, sealed - 1)
        later = [*map(bytes.decode, listed), *later]
    for hand in later:
        hand_info, log = load_hand(transaction, hand)
        found.append(HandEvents(hand_info, added(None, log)))
    return found
