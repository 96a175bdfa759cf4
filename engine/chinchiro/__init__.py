"""Chinchiro (チンチロ): three dice in a bowl, each player against the dealer."""

from engine.chinchiro import decide, disclosure, events, house_rules, state, view
from engine.chinchiro.rules import Rules
from engine.game import Game

__all__ = ["CHINCHIRO", "Rules"]

CHINCHIRO = Game(
    name="chinchiro",
    version=1,
    rules=Rules,
    events=events.EVENTS,
    drawn=(events.Throw,),
    start=state.Round,
    decide=decide.decide,
    evolve=state.evolve,
    entry_open=lambda round_: round_.betting,
    closing=events.Close,
    while_locked=(events.Roll,),
    is_over=lambda round_: round_.over,
    holds=state.holds,
    net=state.net,
    views=view.views,
    open_view=view.view,
    disclose=disclosure.disclose,
    choices=house_rules.CHOICES,
    presets=house_rules.PRESETS,
)
