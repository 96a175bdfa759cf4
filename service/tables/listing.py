"""A table as the hall lists it. It holds nothing that a spectator couldn't see."""

from typing import Literal

from msgspec import Struct

from engine.events import RuleValues
from service.tables.table import Status

Offer = Literal["play", "sit", "return", "come_back", "watch"]
"""What one tap does: goes to a table that takes anybody; takes a seat; goes to one's own; takes back the seat
that one has left; or only looks on.
"""


class Sitter(Struct, frozen=True):
    name: str | None
    computer: str | None
    person: str | None
    total: int | None = None
    """In the match, once a hand of it has been played."""


class Listing(Struct, frozen=True, kw_only=True):
    id: str
    game: str
    number: int
    status: Status
    host: str | None
    """Their name."""
    rules: RuleValues
    differences: RuleValues
    seats: list[Sitter]
    hand: int | None
    """Which one is being played, from 1."""
    offer: Offer = "play"
    seat_count: int | None = None
    """None at a table without chairs."""
    way: str | None = None
    terms: RuleValues = {}
    """Among them `stake`, `hands` and `untimed`, for a game that has those."""
    prompt: int | None = None
    """The mark of the rules and terms, which sitting down accepts."""
    paused: bool = False
