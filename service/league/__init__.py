"""Reasons to come back: rankings, events and rewards. All of it follows from finished hands."""

from typing import TYPE_CHECKING

from service.league.event_pages import note_page
from service.league.events import end_due_events, is_outdated
from service.league.rewards import reward_name

if TYPE_CHECKING:  # The services include the tables, which import this package.
    from service.services import Services

__all__ = ["is_outdated", "note_page", "reward_name", "sweep"]


async def sweep(services: "Services") -> None:
    """To be run every second or two."""
    await end_due_events(services.store)
