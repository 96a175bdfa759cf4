"""Signing in, and the Mini App's home."""

from aiohttp import web
from msgspec import Struct
from msgspec.structs import asdict

from engine.refusal import Refusal
from service.rooms import directory, people, presence, wallets
from service.rooms.directory import rooms_of
from service.store.answer import Answer
from service.store.transaction import Transaction
from service.tables import commands
from service.texts import Language
from service.web import belonging, launch, sessions
from service.web.context import (
    CLIENT,
    KEYRING,
    LINKS,
    STORE,
    TABLE_STORE,
    json_response,
    read_json,
)
from service.web.first_table import first_table
from service.web.hall import HomeRoom, home_room, open_in

routes = web.RouteTableDef()


class _SignIn(Struct):
    launch: str = ""
    table: str | None = None


class _NewTable(Struct):
    game: str
    quick: bool = False


class _Language(Struct):
    language: Language


class SignedIn(Struct):
    token: str
    person: str
    name: str
    language: Language
    bot: str


@routes.post("/api/session")
async def sign_in(request: web.Request) -> web.Response:
    store = request.app[STORE]
    asked = await read_json(request, _SignIn)
    launched = launch.check(asked.launch, request.app[CLIENT].token, store.pace.now())
    user = launched.user
    known = None if launched.is_recent else await people.find_user(store.redis, user.id)
    person = known or await people.meet(store.redis, user.id, user.first_name, user.language_code)
    if launched.may_write and not known and not person.reachable:
        await people.set_reachable(store.redis, person.id, True)
    token = sessions.issue(store, request.app[KEYRING], person, launched.chat_instance)
    answer = asdict(SignedIn(token, person.id, person.name, person.language, request.app[LINKS].bot))
    if asked.table:
        answer["table"] = await first_table(request, asked.table, person, launched.chat_instance)
    return json_response(answer)


@routes.get("/api/home")
async def home(request: web.Request) -> web.Response:
    session, store = await sessions.session_of(request), request.app[STORE]
    person, flows = session.person, request.app[TABLE_STORE].flows
    await directory.own_room(store, person)

    def look(transaction: Transaction) -> HomeRoom | None:
        if presence.is_absent(transaction, person.id):
            return None
        return home_room(flows, transaction, person, belongs=belonging.has_proof(transaction, session))

    rooms = dict.fromkeys([person.room, *await rooms_of(store.redis, person.id)])
    return json_response({"rooms": [seen for room in rooms if (seen := await store.read(room, look))]})


@routes.post("/api/tables")
async def open_table(request: web.Request) -> web.Response:
    person = await sessions.signed_in(request)
    wanted = await read_json(request, _NewTable)
    room = await directory.own_room(request.app[STORE], person)
    return await open_in(request, room, person, wanted.game, commands.Open(wanted.quick))


@routes.post("/api/rooms/{room}/daily")
async def daily(request: web.Request) -> web.Response:
    person, store = await sessions.signed_in(request), request.app[STORE]
    room = await belonging.own_room_or_joined(request, person)

    def claim(transaction: Transaction) -> Answer:
        if presence.is_absent(transaction, person.id):
            raise Refusal("no_room")
        return wallets.claim_daily(transaction, person)

    return json_response((await store.transact(room, claim)).accepted().details)


@routes.post("/api/language")
async def language(request: web.Request) -> web.Response:
    person = await sessions.signed_in(request)
    chosen = (await read_json(request, _Language)).language
    await people.choose_language(request.app[STORE].redis, person.id, chosen)
    return json_response({"language": chosen})
