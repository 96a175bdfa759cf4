"""Who may come to a table, and whether its game may be played now."""

from engine.refusal import Refusal
from service.league.state import read_league
from service.rooms import presence
from service.tables.croupier import Croupier
from service.tables.table import TABLE_CLOCK, ClockKind, ClosedReason


def admit(croupier: Croupier, person: str, *, is_present: bool) -> None:
    if is_present:
        croupier.welcome(person)
        presence.set_absent(croupier.transaction, person, False)
    elif person not in croupier.table.guests or presence.is_absent(croupier.transaction, person):
        raise turned_away(croupier)


def turned_away(croupier: Croupier) -> Refusal:
    return Refusal("not_invited" if croupier.room.owner else "not_present")


def reason_to_close(croupier: Croupier) -> ClosedReason | None:
    """Why the room no longer allows this table to take new stakes."""
    table, settings = croupier.table, croupier.room.settings
    if table.game in settings.closed_games or not settings.is_open_in(table.topic):
        return "admin"
    until = _allowed_until(croupier)
    return "events" if until is not None and until <= croupier.now else None


def wait_for_players(croupier: Croupier, kind: ClockKind) -> None:
    """Sets the clock of an empty round or a lobby, which also runs out with the event that allows the game.

    If that clock is running already, it keeps its start and takes the room's present length.
    """
    running = croupier.table.clocks.get(TABLE_CLOCK)
    clock = croupier.set_clock(kind, getattr(croupier.timers, kind))
    if running and running.kind == kind:
        clock.set_at, clock.start = running.set_at, running.start
    if (until := _allowed_until(croupier)) is not None:
        clock.length = min(clock.length, until - clock.start)


def _allowed_until(croupier: Croupier) -> int | None:
    """None unless the game is kept for events."""
    league, game = read_league(croupier.transaction), croupier.table.game
    if game not in league.events_only:
        return None
    event = league.running_event(croupier.now)
    return event.ends if event and event.game == game else croupier.now
