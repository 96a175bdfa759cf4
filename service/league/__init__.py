"""Reasons to come back: rankings, events and rewards. All of it follows from finished hands."""

from typing import TYPE_CHECKING

from service.league.admission import is_barred, require_allowed
from service.league.events import end_due_events
from service.league.scoring import after_hand

if TYPE_CHECKING:  # The services include the tables, which import this package.
    from service.services import Services

__all__ = ["after_hand", "is_barred", "require_allowed", "sweep"]


async def sweep(services: "Services") -> None:
    """To be run every second or two."""
    await end_due_events(services.parlour)
