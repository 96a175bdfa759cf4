"""The caller's own matches, statistics and favourite hands, in one room or in all of theirs."""

from functools import partial

from aiohttp import web
from msgspec import Struct
from msgspec.structs import asdict

from engine.refusal import Refusal
from replays.games import summarise
from service.history import favourites, match_views, sheets
from service.history.favourites import Favourite
from service.history.sheets import PeriodView
from service.history.statistics import CurvePoint, GameStatistics, statistics
from service.records import archive
from service.rooms.directory import rooms_of
from service.web import scopes, sessions
from service.web.context import STORE, json_response, read_json
from service.web.sheets import PAGE_MATCHES

routes = web.RouteTableDef()


class OwnStatistics(Struct):
    period: PeriodView | None
    """None for somebody who has no room yet."""
    games: list[GameStatistics]
    curve: list[CurvePoint]


class StarredHand(Favourite, frozen=True, array_like=False):
    room: str


class _Star(Struct):
    link: str
    on: bool


@routes.get("/api/history/matches")
async def matches(request: web.Request) -> web.Response:
    person, query, texts, found = await scopes.of_person(request)
    redis, people = request.app[STORE].redis, [person.id, query.person]
    return json_response(
        await match_views.matches_page(redis, found, query.game, people, PAGE_MATCHES, query.before, texts)
    )


@routes.get("/api/history/statistics")
async def own_statistics(request: web.Request) -> web.Response:
    _, query, texts, found = await scopes.of_person(request)
    redis = request.app[STORE].redis
    period = await sheets.period_view(redis, found, query.game, texts) if found else None
    return json_response(OwnStatistics(period, **asdict(await statistics(redis, found, query.game))))


@routes.get("/api/history/favourites")
async def starred(request: web.Request) -> web.Response:
    person, redis = await sessions.signed_in(request), request.app[STORE].redis
    hands = [
        StarredHand(**asdict(hand), room=room)
        for room in await rooms_of(redis, person.id)
        for hand in await favourites.read(redis, room, person.id)
    ]
    return json_response({"hands": sorted(hands, key=lambda hand: hand.at, reverse=True)})


@routes.post("/api/history/favourites")
async def star(request: web.Request) -> web.Response:
    person, store = await sessions.signed_in(request), request.app[STORE]
    wanted = await read_json(request, _Star)
    if (found := await archive.find(store.redis, wanted.link)) is None:
        raise Refusal("unknown_link")
    hand_info, hand = found.hand_info, found.hand_info.sealed_log().hand
    seat = hand_info.seat_of(person.id)
    if seat is None or not (own := summarise(hand)[seat]).played:
        raise Refusal("not_your_hand")
    assert hand.ended
    kept = Favourite(hand_info.link(), hand.game.name, hand.ended.at, seat, own.net, own.outcome, own.hand)
    work = partial(favourites.star, person=person.id, hand=kept, on=wanted.on)
    (await store.transact(hand_info.room, work)).accepted()
    return json_response({"on": wanted.on})
