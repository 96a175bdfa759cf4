"""The way in to the tables, for the bot, the sockets and the clock alike. Each call is one commit."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from cachetools import LRUCache
from msgspec.structs import replace

from engine.refusal import Refusal
from service import ids, league
from service.parlour import Parlour
from service.rooms import people, presence, wallets
from service.rooms.people import Person
from service.rooms.room import OpenTable, edit_room, load_room
from service.store import keys
from service.store.answer import Answer, IdempotencyKey, done
from service.store.transaction import Transaction, unpack
from service.tables import betting, commands, hosting, lobby, matches, recovery, review, rounds, terms, turns
from service.tables.admission import admit
from service.tables.commands import Request
from service.tables.croupier import Croupier
from service.tables.table import Match, Table, table_address

T = TypeVar("T")

MAX_OPEN_TABLES_PER_ROOM = 24
MAX_OPEN_TABLES_PER_HOST = 4
"""In one room."""
MAX_PRIVATE_GUESTS = 12
CLOCK_SLACK_MS = 3000
"""How far the workers' clocks may differ."""


class TableStore:
    def __init__(self, parlour: Parlour) -> None:
        self.parlour = parlour
        self._rooms: LRUCache[str, str] = LRUCache(20_000)
        parlour.store.after_rollback = partial(recovery.after_rollback, parlour)

    async def room_of(self, table: str) -> str:
        if room := self._rooms.get(table):
            return room
        data = await table_address(table).fetch(self.parlour.redis) if ids.is_id(table) else None
        if data is None:
            raise Refusal("no_table")
        room = self._rooms[table] = unpack(data, Table).room
        return room

    async def read(self, table: str, work: Callable[[Croupier], T], *, fresh: bool = True) -> T:
        def at_table(transaction: Transaction) -> T:
            return work(Croupier(self.parlour, transaction, _table(transaction, table)))

        return await self.parlour.store.read(await self.room_of(table), at_table, fresh=fresh)

    async def change(
        self, table: str, work: Callable[[Croupier], Answer], once: IdempotencyKey | None = None
    ) -> Answer:
        def at_table(transaction: Transaction) -> Answer:
            croupier = Croupier.at(self.parlour, transaction, _table(transaction, table).id)
            answer = work(croupier)
            croupier.schedule()
            return answer

        try:
            return await self.parlour.store.transact(await self.room_of(table), at_table, once)
        except Refusal as refusal:
            return Answer.of(refusal)

    async def open(
        self,
        room: str,
        game: str,
        opener: Request,
        once: IdempotencyKey | None = None,
        *,
        topic: int | None = None,
    ) -> Answer:
        """Opens a table, or shows again the one that is there. `details["table"]` is its id.

        If the opener's command is `Fill`, computers take the other seats at once.
        """

        def work(transaction: Transaction) -> Answer:
            croupier = self._existing(transaction, game, topic, opener)
            if croupier:
                admit(croupier, opener.person.id, is_present=True)
            else:
                croupier = self._new(transaction, game, topic, opener)
            (matches if croupier.table.match else rounds).show(croupier, opener.person.id)
            if isinstance(opener.command, commands.Fill) and croupier.table.status == "lobby":
                lobby.handle(croupier, opener)
            croupier.schedule()
            return done("opened", table=croupier.table.id)

        return await self.parlour.store.transact(room, work, once)

    async def submit(self, table: str, request: Request, once: IdempotencyKey | None = None) -> Answer:
        def work(croupier: Croupier) -> Answer:
            admit(croupier, request.person.id, is_present=request.is_present)
            return self._handle(croupier, request)

        return await self.change(table, work, once)

    async def show(self, table: str, person: str) -> Answer:
        """Moves the table's message to the foot of the person's chat."""

        def work(croupier: Croupier) -> Answer:
            (matches if croupier.table.match else rounds).show(croupier, person)
            return done("opened", table=table)

        return await self.change(table, work)

    async def enter(
        self, table: str, person: Person, chat_instance: str | None, *, is_present: bool = False
    ) -> Answer:
        """Lets in somebody who comes by a link, if they are a guest or opened it from the table's group."""

        def work(croupier: Croupier) -> Answer:
            if chat_instance is not None and chat_instance == croupier.room.chat_instance:
                croupier.welcome(person.id)
            admit(croupier, person.id, is_present=is_present)
            return done()

        return await self.change(table, work)

    async def accept_invitation(self, invitation: str, person: Person) -> Answer:
        table, token = invitation[: ids.ID_LENGTH], invitation[ids.ID_LENGTH :]

        def work(croupier: Croupier) -> Answer:
            if not croupier.room.owner or not ids.same_token(token, croupier.table.invitation):
                raise Refusal("no_table")
            if not croupier.table.is_open:
                raise Refusal("table_closed")
            if person.id not in croupier.table.guests and len(croupier.table.guests) >= MAX_PRIVATE_GUESTS:
                raise Refusal("table_full", most=MAX_PRIVATE_GUESTS)
            if person.id not in croupier.table.guests:
                croupier.table.shown_from.pop(person.id, None)
            croupier.welcome(person.id)
            if croupier.table.match is None:
                croupier.table.leaving = [other for other in croupier.table.leaving if other != person.id]
                betting.expect(croupier, person.id)
            (matches if croupier.table.match else rounds).show(croupier, person.id)
            return done("opened", table=table)

        return await self.change(table, work)

    async def notice(self, room: str, person: str) -> None:
        """Lets somebody who has just been seen in a group come to all of its open tables."""

        def work(transaction: Transaction) -> Answer:
            presence.set_absent(transaction, person, False)
            for croupier in review.open_tables(self.parlour, transaction):
                croupier.welcome(person)
            return done()

        await self.parlour.store.transact(room, work)

    async def review(self, room: str) -> None:
        def work(transaction: Transaction) -> Answer:
            review.review(self.parlour, transaction)
            return done()

        await self.parlour.store.transact(room, work)

    async def leave_topic(self, room: str, topic: int) -> None:
        """Moves the tables of a topic that is gone to the chat itself, where their messages now arrive."""

        def work(transaction: Transaction) -> Answer:
            for croupier in review.open_tables(self.parlour, transaction):
                if croupier.table.topic == topic:
                    croupier.table.topic = None
            stored = edit_room(transaction)
            stored.tables = [
                replace(each, topic=None) if each.topic == topic else each for each in stored.tables
            ]
            return done()

        await self.parlour.store.transact(room, work)

    async def dismiss(self, room: str, person: Person) -> None:
        """Takes somebody who is no longer in a group off its tables. What they have staked is played out."""

        def work(transaction: Transaction) -> Answer:
            presence.set_absent(transaction, person.id, True)
            for listed in list(load_room(transaction).tables):
                croupier = Croupier.at(self.parlour, transaction, listed.id)
                table = croupier.table
                is_here = person.id in (*table.guests, table.host)
                if table.match.is_seated(person.id) if table.match else is_here:
                    self._handle(croupier, Request(person, commands.Leave()))
                table.guests = [guest for guest in table.guests if guest != person.id]
                croupier.schedule()
            return done()

        await self.parlour.store.transact(room, work)

    async def delivered(self, table: str, clocks: dict[int, int]) -> None:
        """Starts the clocks, given by seat with the moment they were set, whose prompt the chat now shows."""

        def work(croupier: Croupier) -> Answer:
            for seat, clock in croupier.table.clocks.items():
                if clocks.get(seat) == clock.set_at:
                    croupier.start_clock(seat)
            return done()

        await self.change(table, work)

    async def expire(self, table: str, resumed_at: int = 0) -> None:
        """Acts on each clock that has run out.

        One that ran in the outage before `resumed_at`, or was set before the time went back, starts again.
        """

        def work(croupier: Croupier) -> Answer:
            clocks = croupier.table.clocks
            for seat, clock in list(clocks.items()):
                is_ahead = clock.set_at > croupier.now + CLOCK_SLACK_MS
                if clocks.get(seat) is not clock or (clock.due > croupier.now and not is_ahead):
                    continue
                if is_ahead or min(clock.set_at, clock.start) < resumed_at:
                    clock.set_at = clock.start = croupier.now
                    clock.running = True
                else:
                    del clocks[seat]
                    (matches if croupier.table.match else rounds).time_out(croupier, seat, clock.kind)
            return done()

        await self.change(table, work)

    def _handle(self, croupier: Croupier, request: Request) -> Answer:
        table, command = croupier.table, request.command
        if table.match and not table.is_open and isinstance(command, commands.Rematch):
            return self._rematch(croupier, table.match, request)
        if not table.is_open:
            raise Refusal("table_closed")
        if table.match is None:
            return rounds.handle(croupier, request)
        match command:
            case commands.Attend(in_app):
                return matches.attend(croupier, request, in_app)
            case commands.Close():
                hosting.require_host(croupier, request)
                return matches.close(croupier, "host")
            case commands.NeverPong(on):
                return turns.set_never_pong(croupier, request.person, on)
        handle = lobby.handle if table.status == "lobby" else matches.handle
        person = request.person.id
        if not isinstance(command, commands.Leave) or croupier.room.owner in (None, person):
            return handle(croupier, request)
        answer = handle(croupier, request) if table.match.is_seated(person) else done("left")
        if table.match.seat_of(person) is None:
            croupier.see_out(person)
        return answer

    def _rematch(self, played: Croupier, match: Match, request: Request) -> Answer:
        """The first tap opens a lobby on the same terms, and each later one joins it."""
        # A socket left open at a finished table can outlive the erasure of its person.
        if people.find_in(played.transaction, request.person.id) is None:
            raise Refusal("session_expired")
        transaction = played.transaction
        joining = replace(request, command=commands.Join(), prompt=terms.mark(match))
        croupier = Croupier.at(self.parlour, transaction, match.rematch) if match.rematch else None
        if croupier and croupier.table.is_open:
            croupier.welcome(request.person.id)
            if turns.match_of(croupier).seat_of(request.person.id) is None:
                self._handle(croupier, joining)
        else:
            regulars = [person for person in match.staying if not presence.is_absent(transaction, person)]
            same = Match(match.stake, match.hands, match.level, rules=dict(match.rules), expected=regulars)
            guests = played.table.guests if played.room.owner else regulars
            croupier = self._new(transaction, played.table.game, played.table.topic, joining, same, guests)
            match.rematch = croupier.table.id
        croupier.schedule()
        again = turns.match_of(croupier)
        if any(chair.asked for _, person, chair in again.people if person == request.person.id):
            return done("seated_asked", table=croupier.table.id, stake=again.stake, count=again.hands)
        return done("seated", table=croupier.table.id)

    def _existing(
        self, transaction: Transaction, game: str, topic: int | None, opener: Request
    ) -> Croupier | None:
        """A topic has one Chinchiro table and one lobby, and a person one match in a room.

        Whoever asks for computers isn't put in somebody else's lobby, whose terms they haven't seen.
        """
        found, person = None, opener.person.id
        for listed in load_room(transaction).tables:
            if (listed.game, listed.topic) == (game, topic):
                croupier = Croupier.at(self.parlour, transaction, listed.id)
                match = croupier.table.match
                if match is None or match.is_seated(person):
                    return croupier
                if croupier.table.status == "lobby" and not isinstance(opener.command, commands.Fill):
                    found = croupier
        return found

    def _new(
        self,
        transaction: Transaction,
        game: str,
        topic: int | None,
        opener: Request,
        match: Match | None = None,
        guests: list[str] | None = None,
    ) -> Croupier:
        room, host = edit_room(transaction), opener.person.id
        room.settings.require_open(game, topic)
        league.require_allowed(transaction, game, host)
        others = [transaction.load(table_address(listed.id), Table) for listed in room.tables]
        hosted = sum(other.host == host for other in others)
        if len(others) >= MAX_OPEN_TABLES_PER_ROOM or hosted >= MAX_OPEN_TABLES_PER_HOST:
            raise Refusal("too_many_tables")
        table = Table(ids.new_id(room.id), room.id, game, topic, host, ids.token(), match=match)
        transaction.put(table_address(table.id), table)
        transaction.write("RPUSH", keys.room_tables(room.id), table.id)
        room.tables.append(OpenTable(table.id, game, topic))
        croupier = Croupier(self.parlour, transaction, table)
        for guest in (*(guests or ()), host):
            croupier.welcome(guest)
        wallets.enrol(transaction, opener.person).absent = False
        _BEGIN[game](croupier, opener)
        return croupier


_BEGIN: dict[str, Callable[[Croupier, Request], None]] = {
    "chinchiro": rounds.begin,
    "zhuoji": lobby.begin,
}


def _table(transaction: Transaction, table: str) -> Table:
    """A table that this worker has seen may since have been lost in a rollback."""
    if (found := transaction.find(table_address(table), Table)) is None:
        raise Refusal("no_table")
    return found
