"""What the table is told of a round's events. Dice hide nothing, so everybody is told the same."""

from engine.chinchiro import events
from engine.chinchiro.state import Round
from engine.disclosure import Disclosure, Fields, disclose_listed
from engine.events import Event

_PUBLIC: Fields = {
    events.Bet: ("seat", "chips"),
    events.Bank: ("seat", "chips"),
    events.Withdraw: ("seat",),
    events.Close: (),
    events.Roll: ("seat",),
    events.Throw: ("seat", "dice", "spilled"),
    events.Scored: ("seat", "hand"),
    events.Paid: ("seat", "chips"),
    events.Banked: ("seat", "chips", "moves_on"),
}


def disclose(_before: Round, event: Event) -> Disclosure:
    return disclose_listed(event, _PUBLIC, {})
