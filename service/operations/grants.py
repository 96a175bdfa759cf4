"""What each kind of grant must have paid. Every ledger kind but "hand" needs a line in `GRANTS`."""

from collections.abc import Callable
from datetime import date

from service.rooms.wallets import DAILY_CHIPS, DAILY_FLOOR, WELCOME_CHIPS, Entry


def _welcome(entry: Entry) -> int | None:
    return WELCOME_CHIPS if entry.source == "" else None


def _daily(entry: Entry) -> int | None:
    try:
        date.fromisoformat(entry.source)
    except ValueError:
        return None
    return max(DAILY_CHIPS, DAILY_FLOOR - (entry.after - entry.chips))


GRANTS: dict[str, Callable[[Entry], int | None]] = {"welcome": _welcome, "daily": _daily}
"""The chips due for an entry, or None if its source names no such grant. Each source is paid once."""
