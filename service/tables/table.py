"""What is stored about a table.

Every move rewrites it, so fields at their defaults are left out. A default must therefore never change.
"""

from typing import Literal

from msgspec import Struct

from engine.events import RuleValues
from service.store import keys
from service.store.transaction import Address, cached_address

Status = Literal["lobby", "playing", "finished", "closed"]
ClosedReason = Literal["idle", "host", "expired", "deserted", "unattended", "admin", "events"]
ClockKind = Literal["idle", "betting", "rolling", "lobby", "ready", "rest", "think", "answer"]

TABLE_CLOCK = -1
"""Clocks are kept by seat, and the table's own under this number."""
LAST_CALL = -2
"""A second clock of a dice table's, which closes betting early."""


class Clock(Struct, gc=False):
    kind: ClockKind
    length: int
    """In milliseconds."""
    set_at: int
    start: int
    """When it started or, while it waits for its prompt to be delivered, the latest that it will."""
    running: bool
    seconds: int | None = None
    """The length that players are told, which a later change to the room's timers leaves as it is."""

    @property
    def due(self) -> int:
        return self.start + self.length


class Chair(Struct, omit_defaults=True, gc=False):
    """A seat for the length of a match."""

    person: str | None
    """None for a computer."""
    name: str = ""
    total: int = 0
    ready: bool = False
    auto: bool = False
    """托管: the computer plays for the person."""
    left: bool = False
    timeouts: int = 0
    """In a row."""
    bank: int = 0
    """Extra thinking time left for this hand, in milliseconds."""
    in_app: bool = False
    """They are playing in the Mini App, so their private chat needs no prompts."""
    reachable: bool = True
    has_post: bool = False
    """Whether this hand has a message in their private chat."""
    lifted: int | None = None
    """The index of the discard that they have picked in chat, and have yet to confirm."""
    asked: bool = False
    """The lobby's terms have changed since they accepted them."""
    stands_in_for: str | None = None
    """For a computer, the person whose seat it took over in mid-match."""

    @property
    def plays_itself(self) -> bool:
        return self.person is None or self.auto

    @property
    def is_stranded(self) -> bool:
        """Neither the Mini App nor a private message would reach them."""
        return self.person is not None and not (self.in_app or self.reachable)


class Match(Struct, omit_defaults=True):
    stake: int
    hands: int
    level: str
    chairs: list[Chair] = []
    departed: list[Chair] = []
    """People who were replaced, kept for the standings."""
    played: int = 0
    rules: RuleValues = {}
    """The room's, as they were when the match started."""
    carried: RuleValues = {}
    """What the last hand left to the next: the dealer and its repeats."""
    prompt: int | None = None
    """The question that the clocks were set for."""
    expected: list[str] = []
    """In a rematch, the people whose return starts it."""
    rematch: str | None = None
    changed: int | None = None
    """When the lobby's terms last changed."""
    host_seen: int = 0
    """When the host last did something in the lobby."""

    def seat_of(self, person: str) -> int | None:
        return next((seat for seat, chair in enumerate(self.chairs) if chair.person == person), None)

    def is_seated(self, person: str) -> bool:
        return any(chair.person == person and not chair.left for chair in self.chairs)

    @property
    def people(self) -> list[tuple[int, str, Chair]]:
        return [(seat, chair.person, chair) for seat, chair in enumerate(self.chairs) if chair.person]

    @property
    def staying(self) -> list[str]:
        return [chair.person for chair in self.chairs if chair.person and not chair.left]


class Folded(Struct, frozen=True, array_like=True):
    """A finished hand's line in a quiet room's summary."""

    sheet: int
    """Which of the table's summaries it is in."""
    hand: str
    number: int
    net: tuple[int, ...]


class Table(Struct, omit_defaults=True):
    id: str
    room: str
    game: str
    topic: int | None
    host: str
    """Empty while there is none."""
    invitation: str
    """The secret part of the link that lets a friend into a private room's table."""
    status: Status = "playing"
    closed_reason: ClosedReason | None = None
    closing: bool = False
    """The host has closed it, and the running hand is its last."""
    guests: list[str] = []
    """People who have shown that they may see it."""
    number: int = 0
    hand: str | None = None
    last: str | None = None
    """The latest hand that was played to its end."""
    head: str | None = None
    """The hash of the latest record, a cancelled hand's too."""
    clocks: dict[int, Clock] = {}
    match: Match | None = None
    bankers: list[str] = []
    """In Chinchiro's traditional deal, the line for the bank. It is offered to the first."""
    latecomers: list[str] = []
    """In Chinchiro, those who missed a round and are given time to bet on the next."""
    leaving: list[str] = []
    """In Chinchiro, a private table's guests who have left, and go once they are shown their last result."""
    shown_from: dict[str, int] = {}
    """In Chinchiro, the first round that each chat was shown: by person, or "" for the group."""
    folded: list[Folded] = []

    @property
    def due(self) -> int | None:
        return min([clock.due for clock in self.clocks.values()]) if self.clocks else None

    @property
    def is_open(self) -> bool:
        return self.status in ("lobby", "playing")


@cached_address
def table_address(table: str) -> Address:
    return Address(keys.table(table))
