"""What spans rooms: the rooms that a person plays in, the hands that they have finished, and their figures.

These are indexes, fed from the outbox a moment after the commit, and can be rebuilt from the rooms.
"""

from service.history.entries import Played
from service.history.feeding import feed, forget, rebuild
from service.history.figures import Figures, best_hands, figures_of
from service.history.pages import Cursor, Filter, Result, page, recent
from service.history.places import Place, friends_room, place_of, places_of, rooms_of

__all__ = [
    "Cursor",
    "Figures",
    "Filter",
    "Place",
    "Played",
    "Result",
    "best_hands",
    "feed",
    "figures_of",
    "forget",
    "friends_room",
    "page",
    "place_of",
    "places_of",
    "rebuild",
    "recent",
    "rooms_of",
]
