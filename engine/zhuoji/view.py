"""What a viewer may know, ready to draw.

In JSON every field is present, except a move's `declare: false` and the house rules that are off.
"""

from typing import Literal

from msgspec import Struct

from engine.zhuoji.events import SeatMove
from engine.zhuoji.rules import STANDARD, Bonus, Direction, EndKind, HandName, MeldKind, Reason, Rules
from engine.zhuoji.tiles import CHICKEN, Suit, Tile

Phase = Literal["seating", "bid", "exchange", "void", "turn", "claims", "over"]
"""`seating` lasts for as long as entropy may be added. In the next three, all seats are asked at once."""
HappeningKind = Literal["deal", "exchanged", "voided", "discarded", "declared", MeldKind, EndKind]
"""`discard` is the win on a discard; putting a tile down is `discarded`, or `declared`."""


class Happening(Struct, frozen=True, gc=False):
    """Something to call out. Draws are left out, as one follows a kong at once and would hide it."""

    number: int
    """Rises with each happening, so that a client calls each out once."""
    kind: HappeningKind
    seats: tuple[int, ...]
    """Who did it: the dealer for `deal`, every winner for a win, nobody for what all or none did."""
    tile: Tile | None


class Offer(Struct, frozen=True, gc=False):
    """The tile open to claims. A discard is also the last of its river; a kong's tile is nowhere else."""

    seat: int
    tile: Tile
    kind: Literal["discard", "added_kong", "late_kong"]


class MeldView(Struct, frozen=True, gc=False):
    kind: MeldKind
    tile: Tile
    size: int
    giver: int | None
    """Whose discard was claimed; None for a concealed kong."""
    responsibility: bool
    """Whether that discard was a responsibility chicken."""


class SeatView(Struct, frozen=True, gc=False):
    concealed: int
    """How many tiles are in `hand`."""
    hand: tuple[Tile, ...] | None
    """Sorted, without the tile apart. None when hidden."""
    has_drawn: bool
    """Whether one more tile stands apart: the one just drawn or, at the end, the winning tile."""
    drawn: Tile | None
    """That tile, unless it is hidden."""
    melds: tuple[MeldView, ...]
    river: tuple[Tile, ...]
    """In the order discarded, without claimed tiles."""
    hero: int | None
    """The hero chicken's index in `river`."""
    declared: bool
    has_pass: bool
    """通行证: a kong, a declaration or a chance of 地胡 lets a plain hand win on any discard."""
    black_hero: int | None = None
    """The index in `river` of the black chicken's hero."""
    void: Suit | None = None
    """Shown once every seat has named one."""
    bid: int | None = None
    """估卖: shown as soon as it is made."""


class Wait(Struct, frozen=True, gc=False):
    tile: Tile
    unseen: int
    hand: HandName
    points: int
    """The hand's value, without bonuses."""
    needs_pass: bool
    """The hand would be plain and the seat lacks the pass, so an ordinary discard won't win it."""
    self_draw: int = 0
    """The least that each other seat would pay for the win."""
    discard: int = 0
    """The least that the discarder would pay. One that declared pays its bonus on top."""
    varies: bool = False
    """Whether some seats would pay more, for their bids or the dealer's streak."""


class Hint(Struct, frozen=True, gc=False):
    """A discard that leaves the seat ready."""

    discard: Tile
    waits: tuple[Wait, ...]
    unseen: int
    """Of all the waits together."""
    declaring: tuple[Wait, ...] = ()
    """The waits as they would pay after declaring, if this discard can."""


class Part(Struct, frozen=True):
    name: Bonus
    points: int


class Payment(Struct, frozen=True):
    """`points` is always (`each` + the bonuses) × `count` × `times`."""

    payer: int
    payee: int
    points: int
    reason: Reason
    tile: Tile
    """The winning tile, the best wait, the chicken, the kong's tile or the void tile."""
    each: int
    """The hand's value, that of one chicken (golden included) or kong, or the two seats' bids."""
    count: int = 1
    """How many such tiles, the shares that a robbed seat pays, or the dealer's repeats."""
    golden: bool = False
    hand: HandName | None = None
    """For `win` and `ready`."""
    bonuses: tuple[Part, ...] = ()
    times: int = 1
    """More in a last hand that doubles."""


class Line(Struct, frozen=True):
    """One row of a seat's bill: its payments that differ only in the other seat."""

    payment: int
    """The index in `Settlement.payments` of the first of them."""
    others: tuple[int, ...]
    points: int
    """Their sum, negative when this seat pays."""


class Transfer(Struct, frozen=True):
    """What all the payments between two seats come to."""

    payer: int
    payee: int
    points: int


class SeatResult(Struct, frozen=True):
    hand: HandName | None
    """A winner's hand."""
    ready: bool
    waits: tuple[Tile, ...]
    burned: bool
    collector: bool
    """It is paid for chickens and beans: ready and not burned, in a hand that counts them."""
    lines: tuple[Line, ...]
    """Gains first."""
    points: int
    chips: int
    capped: bool
    """Whether the cap on losses made `chips` differ from `points` × the stake."""


class Settlement(Struct, frozen=True):
    payments: tuple[Payment, ...]
    seats: tuple[SeatResult, ...]
    capped: bool
    next_dealer: int
    transfers: tuple[Transfer, ...]
    """The largest first, without the pairs that are even."""


class Ending(Struct, frozen=True):
    kind: EndKind
    winners: tuple[int, ...] = ()
    tile: Tile | None = None
    giver: int | None = None


class Flip(Struct, frozen=True):
    tile: Tile
    chickens: tuple[Tile, ...]
    """The kinds that it makes chickens."""
    golden: bool
    """Whether any of them is a fixed chicken."""
    golden_chickens: tuple[Tile, ...] = ()
    wind: bool = False
    """吹风鸡: it names nothing, and no chicken scores."""


class Chickens(Struct, frozen=True, gc=False):
    """The kinds that count as chickens so far, by where a tile lies."""

    held: tuple[Tile, ...]
    """In a hand or a meld."""
    discarded: tuple[Tile, ...]


class Own(Struct, frozen=True, gc=False):
    """What a seat knows and a spectator doesn't: two fields of its `SeatView`, and the rest of `View`."""

    hand: tuple[Tile, ...]
    drawn: Tile | None
    passed_win: bool
    received: tuple[Tile, ...]
    moves: tuple[SeatMove, ...] = ()
    answer: SeatMove | None = None
    hints: tuple[Hint, ...] = ()
    waits: tuple[Wait, ...] = ()


class View(Struct, frozen=True, gc=False):
    phase: Phase
    prompt: int
    """Names the question being asked. It counts public happenings only, never a claim or a pass."""
    seat: int | None
    """The viewer; None for a spectator and in a replay."""
    stake: int
    dealer: int | None
    """None until the shuffle has drawn the first dealer."""
    turn: int | None
    """Who is to discard or, in a claim window, whose tile is on offer."""
    wall: int
    """Tiles left to draw."""
    seats: tuple[SeatView, ...]
    offer: Offer | None
    latest: Happening | None
    ending: Ending | None
    flip: Flip | None
    settlement: Settlement | None
    """In a replay, `ending`, `flip` and this appear one after another; in play, together."""

    rules: Rules = STANDARD
    fixed_chickens: tuple[Tile, ...] = (CHICKEN,)
    weekday_chickens: tuple[Tile, ...] = ()
    chickens: Chickens = Chickens((CHICKEN,), (CHICKEN,))
    exchange: Direction | None = None
    """换三张: where each seat's tiles went, once all have given theirs."""

    moves: tuple[SeatMove, ...] = ()
    """The viewer's legal moves, `by` the player, to be sent back as they are."""
    answer: SeatMove | None = None
    """The viewer's own answer to the open claim window, or to a question that others have yet to answer."""
    passed_win: bool = False
    """过水: the viewer declined a win, and can't win on another's tile until it draws or discards."""
    received: tuple[Tile, ...] = ()
    """What the exchange brought the viewer, until its first discard."""
    hints: tuple[Hint, ...] = ()
    """On the viewer's turn."""
    waits: tuple[Wait, ...] = ()
    """What the viewer is ready on, when it isn't about to discard."""

    wall_tiles: tuple[Tile, ...] | None = None
    """In a replay only: the undrawn tiles, the next draw first and the next replacement last."""
