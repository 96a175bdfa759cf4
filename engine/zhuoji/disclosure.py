"""What each seat is told of a hand's events. Whatever is not listed here, nobody is told."""

from engine.disclosure import Disclosure, Fields, disclose_listed
from engine.events import Event
from engine.zhuoji import events
from engine.zhuoji.state import State

_PUBLIC: Fields = {
    events.Deal: (),
    events.Bid: ("seat", "points"),
    events.Shuffled: ("dealer",),
    events.Dealt: ("seat",),
    events.Exchanged: ("direction",),
    events.Received: ("seat",),
    events.Voided: ("suits",),
    events.Drew: ("seat", "replacement"),
    events.Discard: ("seat", "tile", "declare"),
    events.Resolve: (),
    events.Melded: ("seat", "kind", "tile"),
    events.Won: ("kind", "winners", "tile", "giver"),
    events.Exhausted: (),
    events.Flipped: ("tile",),
    events.Paid: ("payer", "payee", "points", "reason"),
    events.Settled: ("points", "chips", "next_dealer"),
}
_OWN: Fields = {
    events.Dealt: ("seat", "tiles"),
    events.Give: ("seat", "tiles"),
    events.Received: ("seat", "tiles"),
    events.Void: ("seat", "suit"),
    events.Drew: ("seat", "replacement", "tile"),
    events.Pong: ("seat", "tile"),
    events.Kong: ("seat", "tile"),
    events.Win: ("seat", "tile"),
    events.Pass: ("seat",),
}
_PUBLIC_ON_TURN: Fields = {**_PUBLIC, events.Kong: ("seat", "tile"), events.Win: ("seat", "tile")}
"""In a claim window these two are claims, and only what comes of them is public."""


def disclose(before: State, event: Event) -> Disclosure:
    return disclose_listed(event, _PUBLIC_ON_TURN if before.phase == "turn" else _PUBLIC, _OWN)
