"""Which admins' panels show the event page, so that none goes on saying that an ended event is on."""

from msgspec import Struct

from service.store import keys
from service.store.job_queue import enqueue
from service.store.transaction import Address, Transaction
from service.tables.messages import Panel, Redraw, Urgency

_FIELD = "panel:"


class _Showing(Struct):
    panel: Panel | None
    """None while it shows any other page."""
    since: int


def note_page(transaction: Transaction, panel: Panel, page: str) -> None:
    showing = _Showing(panel if page == "event" else None, transaction.now)
    transaction.put(Address(keys.room(panel.room), f"{_FIELD}{panel.person}:{panel.topic}"), showing)


def redraw(transaction: Transaction, since: int) -> None:
    """Redraws the panels that were turned to the page at or after that moment."""
    room = keys.room(transaction.room)
    for name in map(bytes.decode, transaction.query("HKEYS", room)):
        showing = transaction.load(Address(room, name), _Showing) if name.startswith(_FIELD) else None
        if showing and showing.panel and showing.since >= since:
            enqueue(transaction, Redraw(transaction.room, showing.panel, Urgency.REFRESH, page="event"))
