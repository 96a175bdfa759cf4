"""Guiyang catch-the-chicken mahjong (贵阳捉鸡麻将)."""

from engine.game import Game
from engine.zhuoji import decide, disclosure, events, evolve, house_rules, state, view_builder
from engine.zhuoji.computers import BASELINE, COMPUTERS, EASY, STRONG, timeout_move
from engine.zhuoji.rules import Rules
from engine.zhuoji.state import State, awaited, carried, legal_moves, next_dealer

__all__ = [
    "BASELINE",
    "COMPUTERS",
    "EASY",
    "STRONG",
    "ZHUOJI",
    "Rules",
    "State",
    "awaited",
    "carried",
    "legal_moves",
    "next_dealer",
    "timeout_move",
]

ZHUOJI = Game(
    name="zhuoji",
    version=1,
    rules=Rules,
    events=events.EVENTS,
    drawn=events.DRAWN,
    start=state.start,
    decide=decide.decide,
    evolve=evolve.evolve,
    entry_open=lambda current: current.phase == "seating",
    is_over=lambda current: current.settled is not None,
    holds=state.holds,
    net=state.net,
    views=lambda current: view_builder.ViewBuilder(current).view,
    open_view=view_builder.open_view,
    disclose=disclosure.disclose,
    choices=house_rules.CHOICES,
    presets=house_rules.PRESETS,
)
