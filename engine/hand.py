"""One hand of any game: seats, entropy and the secret around the game's own state."""

import unicodedata
from collections.abc import Sequence
from typing import Any, Generic, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from engine import fairness
from engine.disclosure import Disclosure, disclose_shared
from engine.events import HOUSE, PLAYER, SHARED_EVENTS, Cancel, Ended, Entropy, Event, Move, Opened, Sit
from engine.game import Game
from engine.refusal import Refusal

S = TypeVar("S")

MAX_ENTROPY_CHARACTERS = 64
MAX_CONTRIBUTIONS_PER_SEAT = 4


class Hand(Struct, Generic[S], frozen=True, gc=False):
    game: Game[Any, S]
    opened: Opened
    secret: bytes
    state: S
    seats: tuple[Sit, ...] = ()
    entropy: tuple[Entropy, ...] = ()
    cancelled: Cancel | None = None
    ended: Ended | None = None

    @property
    def entry_open(self) -> bool:
        return self.ended is None and self.game.entry_open(self.state)

    @property
    def holds(self) -> tuple[int, ...]:
        return (0,) * len(self.seats) if self.ended else self.game.holds(self.state)

    @property
    def net(self) -> tuple[int, ...]:
        return self.game.net(self.state)

    def stream(self, label: str) -> fairness.Stream:
        return fairness.Stream(fairness.seed(self.secret, self.entropy), label)


def start(game: Game[Any, S], opened: Opened, secret: bytes) -> Hand[S]:
    """Raises `msgspec.ValidationError` for rules that the game doesn't have."""
    return Hand(game, opened, secret, game.start(msgspec.convert(opened.rules, game.rules)))


def play(hand: Hand[S], move: Move, now: int) -> tuple[Hand[S], list[Event]]:
    """The hand after a move, and the events to log: the move, its outcomes and, if it is over, the end."""
    events = [move, *_outcomes(hand, move)]
    for event in events:
        hand = evolve(hand, event)
    if hand.cancelled or hand.game.is_over(hand.state):
        events.append(Ended(hand.net, hand.secret.hex(), now))
        hand = evolve(hand, events[-1])
    return hand, events


def evolve(hand: Hand[S], event: Event) -> Hand[S]:
    if type(event) not in SHARED_EVENTS:
        return replace(hand, state=hand.game.evolve(hand.state, event))
    match event:
        case Sit():
            return replace(hand, seats=(*hand.seats, event), state=hand.game.evolve(hand.state, event))
        case Entropy():
            return replace(hand, entropy=(*hand.entropy, event))
        case Cancel():
            return replace(hand, cancelled=event)
        case Ended():
            return replace(hand, ended=event)
    return hand


def disclosures(hand: Hand[S], events: Sequence[Event]) -> list[Disclosure]:
    """Who is told what of each of the hand's next events."""
    found = []
    for number, event in enumerate(events):
        if number:
            hand = evolve(hand, events[number - 1])
        is_shared = type(event) in SHARED_EVENTS
        found.append(disclose_shared(event) if is_shared else hand.game.disclose(hand.state, event))
    return found


def _outcomes(hand: Hand[S], move: Move) -> list[Event]:
    if hand.ended:
        raise Refusal("hand_over")
    match move:
        case Cancel():
            if move.by != HOUSE:
                raise Refusal("wrong_actor")
            return []
        case Entropy():
            _check_entropy(hand, move)
            return []
        case Sit() if move.seat != len(hand.seats) or (move.name is None) == (move.computer is None):
            raise Refusal("wrong_seat")
    return list(hand.game.decide(hand.state, move, hand.stream))


def _check_entropy(hand: Hand[S], entropy: Entropy) -> None:
    if not hand.entry_open:
        raise Refusal("entropy_closed")
    if entropy.seat >= len(hand.seats):
        raise Refusal("not_seated")
    # Whoever knows the secret could choose the result, so nothing that the server runs may contribute.
    if entropy.by != PLAYER or hand.seats[entropy.seat].computer:
        raise Refusal("wrong_actor")
    has_controls = any(unicodedata.category(character) in ("Cc", "Cs") for character in entropy.text)
    if has_controls or not 1 <= len(entropy.text) <= MAX_ENTROPY_CHARACTERS:
        raise Refusal("entropy_shape", most=MAX_ENTROPY_CHARACTERS)
    if sum(earlier.seat == entropy.seat for earlier in hand.entropy) >= MAX_CONTRIBUTIONS_PER_SEAT:
        raise Refusal("entropy_enough", most=MAX_CONTRIBUTIONS_PER_SEAT)
