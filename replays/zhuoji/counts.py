"""What a mahjong hand adds to the counters that a room keeps, besides its summary's figures."""

from collections.abc import Iterator

from engine.zhuoji.state import State
from replays.log import Log
from replays.summary import Count


def count(log: Log[State]) -> Iterator[Count]:
    state = log.hand.state
    if state.settled and state.ending and state.ending.giver is not None:
        for winner in state.ending.winners:
            yield Count("dealt_in", state.ending.giver, other=winner)
