"""All that `replays` knows of the toy game. Version 2 tells and draws its three tosses in its own way."""

import dataclasses
from collections import Counter
from functools import partial

import msgspec

from engine.events import CLOCK, HOUSE, Sit
from replays.cards.canvas import GOLD, MARGIN, tone
from replays.game import GameReplays
from replays.summary import Summary
from replays.texts import signed
from tests.toy.engine import COIN_1, COIN_2, Call, Landed, Paid, Rules, Toss

COMPUTER = "heads/1"


class CoinSummary(Summary, frozen=True):
    @property
    def figures(self):
        return {"heads_called": int(self.hand == "heads")}


def summarise(state, net):
    for own, chips in zip(state.seats, net, strict=True):
        yield CoinSummary(chips, played=True, won=chips > 0, hand=own.call) if chips else CoinSummary()


def tell(coin, event, names):
    match event:
        case Call(seat, side):
            return f"{names[seat]} calls {side}"
        case Toss():
            return "Calls close"
        case Landed(side):
            return f"{coin} lands {side}"
        case Paid(seat, chips):
            return f"{names[seat]} {'wins' if chips > 0 else 'loses'} {abs(chips)}"
    raise TypeError(f"not a coin event: {event!r}")


def paint(title, canvas, view, texts, cancelled):
    sides = " · ".join(texts(f"coin.hand.{side}") for side in view.landed)
    canvas.text(texts("card.cancelled") if cancelled else texts(title, sides=sides), MARGIN, 190, 64, GOLD)
    for seat, own in enumerate(view.seats):
        canvas.text(f"{texts.name(seat)} {signed(own.paid)}", MARGIN, 280 + 56 * seat, 36, tone(own.paid))


def always_heads(_view):
    return Call(0, "heads", by=COMPUTER)


def simulate(game, session, rules, _players):
    log = None
    while True:
        log = session.open(game, msgspec.convert(rules, Rules), log)
        log = log.play(Sit(0, computer=COMPUTER, by=HOUSE), 0)
        log = log.play(always_heads(game.view(log.hand.state, 0)), 0).play(Toss(by=CLOCK), 0)
        yield log


class Statistics:
    def __init__(self):
        self._sides = Counter()

    def add(self, state):
        self._sides.update(state.landed)

    def report(self):
        return {"tosses": {side: count / self._sides.total() for side, count in sorted(self._sides.items())}}


REPLAYS_1 = GameReplays(
    game=COIN_1,
    number=100,
    summarise=summarise,
    summary=CoinSummary,
    tell=partial(tell, "The coin"),
    paint=partial(paint, "coin.card.one"),
    simulate=partial(simulate, COIN_1),
    statistics=Statistics,
    computers={COMPUTER: always_heads},
)
REPLAYS_2 = dataclasses.replace(
    REPLAYS_1,
    game=COIN_2,
    summarise=lambda state, net: (
        msgspec.structs.replace(one, rank=state.landed.count(one.hand) if one.won else 0)
        for one in summarise(state, net)
    ),
    tell=partial(tell, "One of three coins"),
    paint=partial(paint, "coin.card.three"),
    simulate=partial(simulate, COIN_2),
)
