"""What a mahjong hand adds to the counters that a room keeps, besides its summary's figures."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate
from typing import Any

from engine import hand
from engine.events import PLAYER, Event, Opened
from engine.game import Game
from engine.zhuoji.events import Kong, Pass, Pong, SeatMove, Win
from engine.zhuoji.luck import trials
from engine.zhuoji.settlement import chips_between, settle
from engine.zhuoji.state import State, legal_moves, position
from replays import luck
from replays.format import event_decoder
from replays.log import Log
from replays.luck import DEALT_IN, PAID, PASSED, Measure
from replays.summary import Count

LUCK = (
    # Every deal has the same mean, so its rounding would add up, and it is stored finer.
    Measure("start", per="hands", scale=1000, decimals=2),
    Measure("draws"),
    Measure("chickens"),
    Measure("flips"),
)


def count(log: Log[State]) -> Iterator[Count]:
    state = log.hand.state
    if not (state.settled and state.ending):
        return
    if state.ending.giver is not None:
        for winner in state.ending.winners:
            yield Count(DEALT_IN, state.ending.giver, other=winner)
    for (payer, payee), chips in chips_between(settle(position(state)), state.rules).items():
        yield Count(PAID, payer, chips, other=payee)
    yield from _from_play(log.hand.game, log.text)


@lru_cache(maxsize=32)
def _from_play(game: Game[Any, State], text: bytes) -> tuple[Count, ...]:
    """Plays the hand through again. Cached, since a commit that meets a conflict asks again."""
    opened, *events = event_decoder(game).decode_lines(text)
    assert isinstance(opened, Opened)
    before = accumulate(events, hand.evolve, initial=hand.start(game, opened, secret=b""))
    steps = [(each.state, event) for each, event in zip(before, events, strict=False)]
    passes = [
        Count(PASSED, event.seat, other=giver)
        for state, event in steps
        if isinstance(event, SeatMove) and (giver := passed_win(state, event)) is not None
    ]
    return (*luck.counts(LUCK, trials(steps)), *passes)


def passed_win(state: State, event: Event) -> int | None:
    """The seat whose tile offered a win, if the event is a person's own choice of anything else."""
    if not (state.offer and isinstance(event, Pass | Pong | Kong) and event.by == PLAYER):
        return None
    could_win = any(isinstance(move, Win) for move in legal_moves(state, event.seat))
    return state.offer.seat if could_win else None
