"""What a room keeps about its season, its event and who is barred. People appear only by id."""

from typing import Literal

from msgspec import Struct

from service.store import keys
from service.store.transaction import Address, Transaction

Bar = Literal["tables", "ranking"]


class Event(Struct):
    number: int
    game: str
    name: str
    """Empty if the admin typed none."""
    topic: int | None
    ends: int
    announced: bool = False
    """Whether its winners have been."""

    def is_running(self, now: int) -> bool:
        return not self.announced and now < self.ends


class League(Struct):
    season: int = 1
    event: Event | None = None
    """The latest, which keeps its ranking until the next one opens."""
    draft_name: str = ""
    """Typed for the next event. A button has no room to carry it."""
    events_only: list[str] = []
    """Games."""
    barred: dict[Bar, list[str]] = {}

    def running_event(self, now: int) -> Event | None:
        return self.event if self.event and self.event.is_running(now) else None

    def barred_from(self, bar: Bar) -> list[str]:
        return self.barred.get(bar, [])


def league_address(room: str) -> Address:
    return Address(keys.room(room), "league")


async def read_league(transaction: Transaction) -> League:
    """For looking: changes to a room's first league would not be stored."""
    return await transaction.find(league_address(transaction.room), League) or League()


async def edit_league(transaction: Transaction) -> League:
    return transaction.add(league_address(transaction.room), await read_league(transaction))
