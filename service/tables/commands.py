"""What a person can ask of a table, by tap, typed command or socket alike."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from engine.events import snake_case
from service.rooms.people import Person

Amount = Annotated[int, Meta(ge=-(10**12), le=10**12)]


class _Command(Struct, frozen=True, tag=snake_case, forbid_unknown_fields=True):
    pass


class Entropy(_Command, frozen=True):
    text: str


class Leave(_Command, frozen=True):
    pass


class Close(_Command, frozen=True):
    pass


class Attend(_Command, frozen=True):
    """Says where the person now plays: in the Mini App or in the chat."""

    in_app: bool


class Bet(_Command, frozen=True):
    chips: Amount


class Adjust(_Command, frozen=True):
    """Changes the bet by this much."""

    chips: Amount


class MaxBet(_Command, frozen=True):
    """Bets the most that is allowed."""


class SameBet(_Command, frozen=True):
    pass


class BetAndRoll(_Command, frozen=True):
    """A whole round in one tap, for somebody who plays alone."""

    chips: Amount


class Bank(_Command, frozen=True):
    """Takes the bank for this round."""


class PassBank(_Command, frozen=True):
    """Declines the bank, or gives it back."""


class Withdraw(_Command, frozen=True):
    pass


class Deal(_Command, frozen=True):
    pass


class Roll(_Command, frozen=True):
    pass


class Join(_Command, frozen=True):
    """Sits down in a lobby, or accepts its changed terms."""


class Fill(_Command, frozen=True):
    """Seats computers in the empty chairs, which starts the match."""


class Terms(_Command, frozen=True):
    stake: Amount | None = None
    hands: Amount | None = None
    level: str | None = None


class Ready(_Command, frozen=True):
    pass


class Move(_Command, frozen=True):
    """One of the view's moves, as JSON."""

    move: dict[str, Any]


class Choose(_Command, frozen=True):
    """One of the view's moves, by its place in the list."""

    index: int


class Lift(_Command, frozen=True):
    """Picks a discard in the chat, to be confirmed by `Choose`."""

    index: int


class Auto(_Command, frozen=True):
    on: bool


class NeverPong(_Command, frozen=True):
    on: bool


class Rematch(_Command, frozen=True):
    pass


Betting = Bet | MaxBet | Adjust | SameBet | BetAndRoll
RoundCommand = Betting | Bank | PassBank | Withdraw | Deal | Roll
MatchCommand = Join | Fill | Terms | Ready | Move | Choose | Lift | Auto | NeverPong | Rematch
Command = Entropy | Leave | Close | Attend | RoundCommand | MatchCommand


class Request(Struct, frozen=True):
    person: Person
    command: Command
    hand: str | None = None
    """The hand that the person was looking at. A typed command names none, and means the running one."""
    prompt: int | None = None
    """The question that they were answering or, in a lobby, the mark of the terms that they saw."""
    in_app: bool = False
    is_present: bool = False
    """It came from the table's own chat, which proves that the person belongs there."""
    is_admin: bool = False
    sent: int | None = None
    """When a typed command was sent."""
