"""Who may come to a table, and whether its game may be played now."""

from engine.refusal import Refusal
from service.rooms import presence
from service.rooms.room import load_room
from service.rooms.timer import Timer
from service.store.transaction import Transaction
from service.tables.croupier import Croupier, T
from service.tables.table import TABLE_CLOCK, ClosedReason, Table, table_address


def admit(croupier: Croupier[T], person: str, *, is_present: bool) -> None:
    if is_present:
        croupier.welcome(person)
        presence.set_absent(croupier.transaction, person, False)
    elif person not in croupier.table.guests or presence.is_absent(croupier.transaction, person):
        raise turned_away(croupier)


def is_guest(transaction: Transaction, person: str) -> bool:
    """Whether they have been let in to one of the room's open tables, if only to watch."""
    tables = (transaction.load(table_address(table.id), Table) for table in load_room(transaction).tables)
    return any(person in table.guests for table in tables) and not presence.is_absent(transaction, person)


def turned_away(croupier: Croupier[T]) -> Refusal:
    return Refusal("not_invited" if croupier.room.owner else "not_present")


def reason_to_close(croupier: Croupier[T]) -> ClosedReason | None:
    """Why the room no longer allows this table to take new stakes."""
    table, settings = croupier.table, croupier.room.settings
    if table.game in settings.closed_games or not settings.is_open_in(table.topic):
        return "admin"
    until = croupier.config.hooks.allowed_until(croupier.transaction, croupier.table.game)
    return "events" if until is not None and until <= croupier.now else None


def wait_for_players(croupier: Croupier[T], timer: Timer) -> None:
    """Sets the clock of an empty round or a lobby, which also runs out with the event that allows the game.

    If that clock is running already, it keeps its start and takes the room's present length.
    """
    running = croupier.table.clocks.get(TABLE_CLOCK)
    clock = croupier.set_clock(timer.name, croupier.seconds(timer))
    if running and running.kind == timer.name:
        clock.set_at, clock.start = running.set_at, running.start
    if (until := croupier.config.hooks.allowed_until(croupier.transaction, croupier.table.game)) is not None:
        clock.length = min(clock.length, until - clock.start)
