"""A table that plays from a stacked wall, through the same `decide` and `evolve` as a real hand."""

from collections import Counter

import pytest

from engine.events import CLOCK, HOUSE, PLAYER, Sit
from engine.refusal import Refusal
from engine.zhuoji import ZHUOJI, Rules, awaited, legal_moves
from engine.zhuoji.events import Deal, Discard, Kong, Paid, Pass, Pong, Resolve, Void, Win
from engine.zhuoji.rules import STANDARD
from engine.zhuoji.tiles import TILES, parse

PLAIN = "123456789m2345p"
"""Ready on 2p and 5p."""
OTHER_PLAIN = "123456789p2349s"
"""Ready on 9s."""
PAIRS = "112255m336699p4s"
"""Ready on 4s."""


def stack(hands, draws="", replacements="", tiles=STANDARD.tiles):
    """A wall that deals `hands`, where None is a hand far from ready, and then gives `draws` in order."""
    chosen = [tile for text in (*hands, draws, replacements) if text for tile in parse(text)]
    left = Counter(tiles)
    left.subtract(chosen)
    assert min(left.values()) >= 0, "a fifth copy"
    dealt = []
    for hand in hands:
        tiles = parse(hand) if hand else _scattered(left)
        assert len(tiles) == 13
        dealt += tiles
    return [*dealt, *parse(draws), *left.elements(), *reversed(parse(replacements))]


def _scattered(left):
    # Tiles two apart never make a run.
    spread = sorted((tile for tile in TILES if left[tile]), key=lambda tile: int(tile[0]) % 3 == 0)[:13]
    left.subtract(spread)
    return spread


class Table:
    """`hands` run from the dealer, whose fourteenth tile is the first of `draws`."""

    def __init__(
        self, *hands, draws="", replacements="", dealer=0, wall=None, computer=None, direction=0, **rules
    ):
        self.direction = direction
        rules = Rules(dealer=dealer, **rules)
        hands = [*hands, None, None, None, None][: rules.seats]
        self.wall = wall or stack(hands, draws, replacements, rules.tiles)
        self.state, self.events = ZHUOJI.start(rules), []
        for seat in range(rules.seats):
            self.play(Sit(seat, computer=computer, by=HOUSE))
        self.play(Deal(by=CLOCK))

    def shuffled(self, _tiles):
        return self.wall

    def below(self, bound):
        return self.direction % bound

    def play(self, move):
        for event in (move, *ZHUOJI.decide(self.state, move, lambda _label: self)):
            self.state = ZHUOJI.evolve(self.state, event)
            self.events.append(event)
        return self

    def refuses(self, move):
        with pytest.raises(Refusal) as refusal:
            self.play(move)
        return refusal.value.reason

    def view(self, seat=None):
        return ZHUOJI.view(self.state, seat)

    def can(self, seat):
        return {type(move) for move in legal_moves(self.state, seat)}

    def void(self, suits):
        for seat, suit in enumerate(suits):
            self.play(Void(seat, suit, by=PLAYER))
        return self

    def discard(self, tile=None, declare=False):
        """The drawn tile, unless another is named. The claim window stays open."""
        seat = self.state.turn
        return self.play(Discard(seat, tile or self.state.seats[seat].drawn, declare, by=PLAYER))

    def resolve(self):
        for seat in awaited(self.state):
            self.play(Pass(seat, by=PLAYER))
        return self.play(Resolve(by=CLOCK))

    def go(self, turns=1):
        """Seats discard what they draw, and nobody claims."""
        for _ in range(turns):
            self.discard().resolve()
        return self

    def claim(self, kind, *seats):
        for seat in seats:
            self.play(kind(seat, self.state.offer.tile, by=PLAYER))
        return self

    def pong(self, seat):
        return self.claim(Pong, seat).resolve()

    def win(self, *seats):
        return self.claim(Win, *seats).resolve()

    def kong(self, tile):
        return self.play(Kong(self.state.turn, tile, by=PLAYER))

    def self_draw(self):
        seat = self.state.turn
        return self.play(Win(seat, self.state.seats[seat].drawn, by=PLAYER))

    def paid(self, reason):
        """Points by (payer, payee)."""
        totals = Counter()
        for event in self.events:
            if isinstance(event, Paid) and event.reason == reason:
                totals[event.payer, event.payee] += event.points
        return dict(totals)


def from_each(payee, points):
    return {(payer, payee): points for payer in range(4) if payer != payee}
