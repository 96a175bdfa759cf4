"""How many of a room's hands were cancelled, and why. It is counted as they end, so it costs one read."""

from typing import Any

from msgspec import Struct

from engine.hand import Hand
from service.store import keys
from service.store.transaction import Address

CANCELLATIONS = "cancellations"
"""The field of the room's hash."""


class Cancellations(Struct):
    """Numbers of hands, by the reason in their records."""

    early: dict[str, int] = {}
    """While entries were open, so that nobody could know the dice or tiles."""
    late: dict[str, int] = {}

    def count(self, hand: Hand[Any]) -> None:
        assert hand.cancelled
        is_early = hand.entries.lock is None and hand.game.entry_open(hand.state)
        counts = self.early if is_early else self.late
        counts[hand.cancelled.reason] = counts.get(hand.cancelled.reason, 0) + 1


def cancellations_address(room: str) -> Address:
    return Address(keys.room(room), CANCELLATIONS)
