"""A hand's moves and outcomes."""

from engine.events import Event, Move, Seat
from engine.zhuoji.rules import Direction, MeldKind, Reason, WinKind
from engine.zhuoji.tiles import Suit, Tile


class Deal(Move, frozen=True):
    """Closes the entropy window, shuffles and deals. With `bidding`, the last `Bid` shuffles and deals."""


class Bid(Move, frozen=True):
    """估卖: what the seat adds to each win that it pays or is paid. Everyone sees it at once."""

    seat: Seat
    points: int


class Give(Move, frozen=True):
    """换三张: the three tiles that the seat passes on, sorted. Only their receiver ever sees them."""

    seat: Seat
    tiles: tuple[Tile, ...]


class Void(Move, frozen=True):
    """定缺: names the suit that the seat will do without. It stays hidden until `Voided`."""

    seat: Seat
    suit: Suit


class Discard(Move, frozen=True):
    """Opens a claim window, whether or not anybody can claim."""

    seat: Seat
    tile: Tile
    declare: bool = False


class Pong(Move, frozen=True):
    """A claim. It stays hidden, and takes effect at `Resolve` unless a win outranks it."""

    seat: Seat
    tile: Tile


class Kong(Move, frozen=True):
    """In a claim window, a claim. On the seat's turn, a concealed kong, or one that can be robbed."""

    seat: Seat
    tile: Tile


class Win(Move, frozen=True):
    """In a claim window, a claim. On the seat's turn, a self-draw."""

    seat: Seat
    tile: Tile


class Pass(Move, frozen=True):
    """Declines the claims on offer. Only a seat that has one answers a window."""

    seat: Seat


class Resolve(Move, frozen=True):
    """The clock closes a claim window in which no seat is awaited."""


SeatMove = Discard | Pong | Kong | Win | Pass | Void | Bid | Give


class Shuffled(Event, frozen=True):
    dealer: Seat
    wall: tuple[Tile, ...]
    """Every tile. The deal and the draws take from its start, and replacements from its end."""


class Dealt(Event, frozen=True):
    seat: Seat
    tiles: str
    """Thirteen, as `123m55p…`. The dealer's fourteenth is a `Drew`."""


class Drew(Event, frozen=True):
    seat: Seat
    tile: Tile
    replacement: bool = False


class Exchanged(Event, frozen=True):
    """Follows the last seat's `Give`, and moves all the tiles at once."""

    direction: Direction


class Received(Event, frozen=True):
    """Tells a seat which tiles the exchange brought it."""

    seat: Seat
    tiles: tuple[Tile, ...]


class Voided(Event, frozen=True):
    """Follows the last seat's `Void`, and starts the dealer's turn."""

    suits: tuple[Suit, ...]


class Melded(Event, frozen=True):
    seat: Seat
    kind: MeldKind
    tile: Tile


class Won(Event, frozen=True):
    kind: WinKind
    winners: tuple[Seat, ...]
    tile: Tile
    giver: Seat | None = None


class Exhausted(Event, frozen=True):
    """黄庄: the wall is empty and nobody has won."""


class Flipped(Event, frozen=True):
    tile: Tile


class Paid(Event, frozen=True):
    payer: Seat
    payee: Seat
    points: int
    reason: Reason


class Settled(Event, frozen=True):
    points: tuple[int, ...]
    chips: tuple[int, ...]
    next_dealer: Seat


FIRST_EVENTS = (
    *(Deal, Void, Discard, Pong, Kong, Win, Pass, Resolve),
    *(Shuffled, Dealt, Drew, Flipped, Voided, Melded, Won, Exhausted, Paid, Settled),
)
"""Those of rules version 1."""
EVENTS = (*FIRST_EVENTS, Bid, Give, Exchanged, Received)
DRAWN = (Shuffled, Dealt, Drew, Flipped, Exchanged)
