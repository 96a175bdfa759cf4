"""Signing in, and the Mini App's home."""

from aiohttp import web
from msgspec import Struct

from engine.refusal import Refusal
from service.history.memberships import membership_of
from service.rooms import directory, people, wallets
from service.rooms.directory import rooms_of
from service.rooms.people import Person
from service.rooms.room import find_member, load_room
from service.rooms.wallets import Wallet
from service.store.answer import Answer
from service.store.transaction import Transaction
from service.tables import commands
from service.tables.commands import Request
from service.tables.table import Status, Table, table_address
from service.texts import Language
from service.web import launch, sessions
from service.web.context import (
    CLIENT,
    KEYRING,
    LINKS,
    STORE,
    TABLE_STORE,
    json_response,
    read_json,
)

routes = web.RouteTableDef()


class _SignIn(Struct):
    launch: str = ""


class _NewTable(Struct):
    game: str
    quick: bool = False


class _Language(Struct):
    language: Language


class SignedIn(Struct):
    token: str
    name: str
    language: Language
    bot: str


class HomeTable(Struct):
    id: str
    game: str
    status: Status
    host: str | None
    """Their name, which tells two tables of one game apart."""


class HomeRoom(Struct):
    id: str
    title: str
    private: bool
    """It is the person's own. A friend's private room goes by its title."""
    wallet: Wallet
    daily_ready: bool
    tables: list[HomeTable]


@routes.post("/api/session")
async def sign_in(request: web.Request) -> web.Response:
    store = request.app[STORE]
    launched = launch.check(
        (await read_json(request, _SignIn)).launch, request.app[CLIENT].token, store.pace.now()
    )
    user = launched.user
    known = None if launched.is_recent else await people.find_user(store.redis, user.id)
    person = known or await people.meet(store.redis, user.id, user.first_name, user.language_code)
    if launched.may_write and not known and not person.reachable:
        await people.set_reachable(store.redis, person.id, True)
    token = sessions.issue(store, request.app[KEYRING], person, launched.chat_instance)
    return json_response(SignedIn(token, person.name, person.language, request.app[LINKS].bot))


@routes.get("/api/home")
async def home(request: web.Request) -> web.Response:
    person, store = await sessions.signed_in(request), request.app[STORE]
    await directory.own_room(store, person)

    def look(transaction: Transaction) -> HomeRoom | None:
        return _home_room(transaction, person)

    rooms = dict.fromkeys([person.room, *await rooms_of(store.redis, person.id)])
    return json_response({"rooms": [seen for room in rooms if (seen := await store.read(room, look))]})


@routes.post("/api/tables")
async def open_table(request: web.Request) -> web.Response:
    person = await sessions.signed_in(request)
    wanted = await read_json(request, _NewTable)
    if wanted.game not in request.app[TABLE_STORE].flows:
        raise Refusal("bad_request", problem="there is no such game")
    await directory.own_room(request.app[STORE], person)
    opener = Request(person, commands.Open(wanted.quick), in_app=True)
    table = str(
        (await request.app[TABLE_STORE].open(person.room, wanted.game, opener)).accepted().details["table"]
    )
    await people.set_table(request.app[STORE].redis, person.id, table)
    return json_response({"table": table})


@routes.post("/api/rooms/{room}/daily")
async def daily(request: web.Request) -> web.Response:
    person, store = await sessions.signed_in(request), request.app[STORE]
    room = await own_room_or_joined(request, person)

    def claim(transaction: Transaction) -> Answer:
        if _home_room(transaction, person) is None:
            raise Refusal("no_room")
        return wallets.claim_daily(transaction, person)

    return json_response((await store.transact(room, claim)).accepted().details)


@routes.post("/api/language")
async def language(request: web.Request) -> web.Response:
    person = await sessions.signed_in(request)
    chosen = (await read_json(request, _Language)).language
    await people.choose_language(request.app[STORE].redis, person.id, chosen)
    return json_response({"language": chosen})


async def own_room_or_joined(request: web.Request, person: Person) -> str:
    """The room in the request's path, if it is one of the person's."""
    room, store = request.match_info["room"], request.app[STORE]
    if room == person.room:
        await directory.own_room(store, person)
    elif room not in await rooms_of(store.redis, person.id):
        raise Refusal("no_room")
    return room


def _home_room(transaction: Transaction, person: Person) -> HomeRoom | None:
    room, member = load_room(transaction), find_member(transaction, person.id)
    if member and member.absent:
        return None
    tables = [transaction.load(table_address(listed.id), Table) for listed in room.tables]
    return HomeRoom(
        id=room.id,
        title=membership_of(person, transaction).label,
        private=room.owner == person.id,
        wallet=Wallet.of(member),
        daily_ready=member is None or wallets.daily_ready(room, member, transaction.now),
        tables=[_home_table(transaction, table) for table in tables if person.id in table.guests],
    )


def _home_table(transaction: Transaction, table: Table) -> HomeTable:
    host = find_member(transaction, table.host) if table.host else None
    return HomeTable(table.id, table.game, table.status, (host and host.name) or None)
