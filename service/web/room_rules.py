"""A room's own house rules, as its admins edit them in the Mini App."""

from aiohttp import web
from msgspec import Struct

from engine.events import RuleValues
from engine.games import CURRENT
from service.rooms import house_rules
from service.rooms.room import edit_room
from service.store.answer import Answer, done
from service.store.transaction import Transaction
from service.web import belonging
from service.web.context import STORE, TABLE_STORE, json_response, known_game, read_json

routes = web.RouteTableDef()


class _Chosen(Struct):
    rules: RuleValues


class RoomRules(Struct):
    rules: RuleValues
    """Those that differ from the standard ones."""
    lags: list[str]
    """After a change, from when it holds at the tables that couldn't take it at once."""


@routes.get("/api/rooms/{room}/rules/{game}")
async def look(request: web.Request) -> web.Response:
    room, game = await belonging.require_admin(request), _game(request)
    chosen = house_rules.differences(CURRENT[game], room.settings.rules.get(game, {}))
    return json_response(RoomRules(chosen, []))


@routes.post("/api/rooms/{room}/rules/{game}")
async def save(request: web.Request) -> web.Response:
    room, game = await belonging.require_admin(request), _game(request)
    chosen = house_rules.checked(CURRENT[game], (await read_json(request, _Chosen)).rules)
    flows = request.app[TABLE_STORE].flows

    def work(transaction: Transaction) -> Answer:
        rules = edit_room(transaction).settings.rules
        rules[game] = house_rules.replaced(CURRENT[game], rules.get(game, {}), chosen)
        flows.review(transaction)
        return done(lags=" ".join(flows.lags(transaction, game)))

    answer = (await request.app[STORE].transact(room.id, work)).accepted()
    return json_response(RoomRules(chosen, str(answer.details["lags"]).split()))


def _game(request: web.Request) -> str:
    return known_game(request, request.match_info["game"])
