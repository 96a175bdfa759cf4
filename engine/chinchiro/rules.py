"""The numbers that a round is played by. A round's first event holds them."""

from typing import Annotated

from msgspec import Meta, Struct

MAX_PLAYERS = 10
MAX_SEATS = 40
"""Someone who withdraws keeps their seat number, so a round can have more seats than players."""
MAX_BETS_PER_SEAT = 100
"""Every changed bet is a line of the record, which has to stay small enough to be verified."""
THROWS_PER_TURN = 3


class Rules(Struct, frozen=True, forbid_unknown_fields=True):
    min_bet: Annotated[int, Meta(ge=1, le=1_000_000)] = 5
    max_bet: Annotated[int, Meta(ge=1, le=1_000_000)] = 500
    spill_percent: Annotated[int, Meta(ge=0, le=10)] = 1
