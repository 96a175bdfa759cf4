"""A running hand, with everything that is hidden."""

from msgspec import Struct

from engine.events import RuleValues
from engine.zhuoji.events import SeatMove, Settled
from engine.zhuoji.position import FirstChicken, Holding, Position
from engine.zhuoji.rules import DRAWN_DEALER, Direction, Rules, WinKind
from engine.zhuoji.tiles import Tile
from engine.zhuoji.view import Ending, Happening, Offer, Phase


class SeatState(Holding, frozen=True):
    computer: str | None = None
    drawn: Tile | None = None
    """The tile just drawn, which `hand` includes."""
    has_discarded: bool = False
    passed_win: bool = False
    received: tuple[Tile, ...] = ()
    """What the exchange brought it, until its first discard."""


class State(Struct, frozen=True, gc=False):
    rules: Rules
    phase: Phase = "seating"
    prompt: int = 0
    seats: tuple[SeatState, ...] = ()
    dealer: int = DRAWN_DEALER
    turn: int = 0
    wall: tuple[Tile, ...] = ()
    """The undrawn tiles."""
    moves: dict[int, tuple[SeatMove, ...]] = {}
    """The legal moves of each seat that owes one."""
    answers: tuple[SeatMove, ...] = ()
    offer: Offer | None = None
    after_kong: bool = False
    """From a kong's replacement until the claim window after it has closed."""
    first_chickens: dict[Tile, FirstChicken] = {}
    first_chicken_on_offer: bool = False
    latest: Happening | None = None
    ending: Ending | None = None
    flip: Tile | None = None
    settled: Settled | None = None
    exchange: Direction | None = None


def start(rules: Rules) -> State:
    return State(rules, dealer=rules.dealer, wall=rules.tiles)


def awaited(state: State) -> tuple[int, ...]:
    """The seats that owe a move now. In a claim window this is a secret."""
    return tuple(state.moves)


def legal_moves(state: State, seat: int) -> tuple[SeatMove, ...]:
    """The moves that a seat may make now, each `by` the player."""
    return state.moves.get(seat, ())


def next_dealer(state: State) -> int:
    """The dealer for the next hand's `Rules`. A hand that was cut short doesn't move the deal."""
    return state.settled.next_dealer if state.settled else state.dealer


def carried(state: State) -> RuleValues:
    """The values that the next hand's `Rules` take over from this one, finished or cut short."""
    rules, dealer = state.rules, next_dealer(state)
    repeats = rules.repeats
    if state.settled:
        repeats = repeats + 1 if rules.dealer_streak and dealer == state.dealer else 0
    return {"dealer": dealer, "repeats": repeats}


def holds(state: State) -> tuple[int, ...]:
    return (0 if state.settled else state.rules.hold,) * len(state.seats)


def net(state: State) -> tuple[int, ...]:
    return state.settled.chips if state.settled else (0,) * len(state.seats)


def win_kind(offer: Offer | None, after_kong: bool) -> WinKind:
    if offer is None:
        return "kong_bloom" if after_kong else "self_draw"
    if offer.kind == "discard":
        return "hot_cannon" if after_kong else "discard"
    return "robbed_kong"


def position(state: State) -> Position:
    assert state.ending, "only a hand that has ended is scored"
    return Position(state.rules, state.dealer, state.ending, state.flip, state.first_chickens, state.seats)
