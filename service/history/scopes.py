"""A room as one reader may see it, over one period."""

from collections.abc import Sequence
from typing import NamedTuple

from service.history.journal import Journal, read_journal
from service.history.matches import Search
from service.history.periods import Period, Span, span_of
from service.rooms import presence
from service.rooms.room import Room, load_room
from service.store.store import Store
from service.store.transaction import Transaction


class Scope(NamedTuple):
    room: Room
    journal: Journal
    span: Span
    reader: str
    has_left: bool

    @property
    def sees_all(self) -> bool:
        """Whether they may open matches that they didn't play in. A friend's guest may not."""
        return not self.has_left and self.room.owner in (None, self.reader)

    def search(self, game: str | None, people: Sequence[str | None]) -> Search:
        """For the matches that all of these people played in. None stands for anybody."""
        wanted = [*people, None if self.sees_all else self.reader]
        game = game or (self.span.contest.game if self.span.contest else None)
        return Search(self.journal, self.span, list(dict.fromkeys(filter(None, wanted))), game)


async def scope_of(store: Store, room: str, reader: str, period: Period) -> Scope:
    def look(transaction: Transaction) -> tuple[Room, bool]:
        stored = load_room(transaction)
        return stored, stored.owner != reader and presence.is_absent(transaction, reader)

    (stored, has_left), journal = await store.read(room, look), await read_journal(store.redis, room)
    span = await span_of(store.redis, journal, stored.settings.zone, store.pace.now(), period)
    return Scope(stored, journal, span, reader, has_left)
