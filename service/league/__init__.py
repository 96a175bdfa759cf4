"""Reasons to come back: rankings, events and rewards. All of it follows from finished hands."""

from service.league.admission import is_barred, require_allowed
from service.league.scoring import after_hand

__all__ = ["after_hand", "is_barred", "require_allowed"]
