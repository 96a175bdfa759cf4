"""The lesson's deal, its moves, and where the coach speaks. The words are the texts `lesson.<name>`."""

from typing import Literal

from msgspec import Struct

from engine.events import PLAYER
from engine.zhuoji.events import Discard, Kong, Pong, SeatMove, Win
from engine.zhuoji.rules import Reason
from engine.zhuoji.tiles import Tile

LEARNER, RIGHT, FAR, LEFT = range(4)

HANDS = ("12377m 22599p 459s", "2459m 1468p 12588s", "456m 4678p 123789s", "1168m 13377p 2479s")
DRAWS = "2p 9m 1p 8m 1s 7m 6s 2p 3m 8p 3s 6m"
"""In order, from the dealer's fourteenth tile to the flip."""
REPLACEMENTS = "6p"
GOAL = ("123m", "777m", "222p", "345s", "99p")

Screen = Literal["table", "flip", "settlement"]
Spot = Literal["hand", "dealer", "wall", "offer", "hero", "waits", "meld", "pass", "flip", "standing"]


class Say(Struct, frozen=True):
    """The coach stops the hand here, until the learner goes on or makes `move`."""

    name: str
    move: SeatMove | None = None
    held: str = ""
    """The learner's tiles to point at."""
    spots: tuple[Spot, ...] = ()
    figure: tuple[str, ...] = ()
    """Groups of tiles to show on a card."""
    screen: Screen = "table"
    bill: int = LEARNER
    reasons: tuple[Reason, ...] = ()
    """The lines of that seat's bill to point at."""


class FirstDraw(Struct, frozen=True):
    """The dealer takes its fourteenth tile, which is held back while the coach shows the other thirteen."""


class Onward(Struct, frozen=True):
    """Nobody claims the discard, and the next seat draws."""


def _discard(tile: Tile, seat: int = LEARNER) -> Discard:
    return Discard(seat, tile, by=PLAYER)


Line = Say | FirstDraw | Onward | Discard

SCRIPT: tuple[Line, ...] = (
    Say("welcome", spots=("hand",)),
    Say("suits", figure=("159m", "159p", "259s")),
    Say("sets", held="123m99p", figure=("123m", "222p", "99p")),
    Say("goal", figure=GOAL),
    Say("table", spots=("dealer", "wall")),
    FirstDraw(),
    Say("draw", held="2p"),
    Say("discard", _discard("9s"), held="9s"),
    _discard("9m", RIGHT),
    _discard("1p", FAR),
    _discard("8m", LEFT),
    Onward(),
    Say("chicken", held="1s"),
    Say("first_chicken", _discard("1s"), held="1s"),
    Onward(),
    Say("hero", spots=("hero",)),
    _discard("7m", RIGHT),
    Say("pong", Pong(LEARNER, "7m", by=PLAYER), held="7m", spots=("offer",)),
    Say("melded", spots=("meld",)),
    Say("after_pong", _discard("5p"), held="5p"),
    Say("ready", held="45s", spots=("waits",)),
    _discard("6s", RIGHT),
    Say("no_pass", held="45s", spots=("offer", "waits")),
    _discard("2p", FAR),
    Say("kong", Kong(LEARNER, "2p", by=PLAYER), held="2p", spots=("offer",)),
    Say("bean", spots=("meld",)),
    Say("replacement", _discard("6p"), held="6p"),
    Say("pass", spots=("pass", "waits")),
    _discard("3m", RIGHT),
    _discard("8p", FAR),
    _discard("3s", LEFT),
    Say("win", Win(LEARNER, "3s", by=PLAYER), held="45s", spots=("offer",)),
    Say("won", figure=("123m", "777m", "2222p", "345s", "99p")),
    Say("flip", spots=("flip",), screen="flip"),
    Say("paid_win", screen="settlement", reasons=("win", "exposed_kong")),
    Say("paid_chickens", screen="settlement", reasons=("hero_chicken", "flipped_chicken")),
    Say("collector", spots=("standing",), screen="settlement", bill=FAR, reasons=("chicken",)),
    Say("not_ready", spots=("standing",), screen="settlement", bill=RIGHT),
)
