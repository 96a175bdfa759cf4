"""A room's sheet, its files, and the matches that it leads down to."""

from urllib.parse import urlencode

from aiohttp import web
from msgspec import Struct

from engine.refusal import Refusal
from service.history import contests, match_views, periods, sheet_files, sheets
from service.history.journal import ContestKind
from service.history.scopes import Scope
from service.texts import Texts
from service.web import scopes, tickets
from service.web.context import OFFLOAD, STORE, json_response

routes = web.RouteTableDef()

PAGE_MATCHES = 15
_CONTESTS_LISTED = 12
"""Of each kind. Earlier ones are reached by stepping back, or by their number."""
_KINDS: tuple[ContestKind, ...] = ("season", "event")


class ListedContest(Struct):
    key: str
    title: str
    played: str | None


@routes.get("/api/rooms/{room}/sheet")
async def sheet(request: web.Request) -> web.Response:
    _, query, texts, (scope,) = await scopes.of_room(request, "tonight")
    return json_response(await _sheet(request, scope, query, texts))


@routes.get("/api/rooms/{room}/contests")
async def past_contests(request: web.Request) -> web.Response:
    _, _, texts, (scope,) = await scopes.of_room(request)
    require_member(scope)
    listed, zone = [], scope.room.settings.zone
    for kind in _KINDS:
        numbers = range(contests.latest_number(scope.journal, kind), 0, -1)[:_CONTESTS_LISTED]
        for each in await contests.read(request.app[STORE].redis, scope.journal, kind, numbers):
            played = sheets.written_between(each.first, each.last, zone) if each.first and each.last else None
            if played or each.number == numbers[0]:
                listed.append(ListedContest(each.key, periods.contest_title(each, texts), played))
    return json_response({"contests": listed})


@routes.get("/api/rooms/{room}/matches")
async def matches(request: web.Request) -> web.Response:
    _, query, texts, found = await scopes.of_room(request)
    redis, people = request.app[STORE].redis, [query.person]
    return json_response(
        await match_views.matches_page(redis, found, query.game, people, PAGE_MATCHES, query.before, texts)
    )


@routes.get("/api/rooms/{room}/matches/{match}")
async def match(request: web.Request) -> web.Response:
    _, _, texts, (scope,) = await scopes.of_room(request)
    wanted = request.match_info["match"]
    return json_response(await match_views.match_grid(request.app[STORE].redis, scope, wanted, texts))


@routes.post("/api/rooms/{room}/sheet/export")
async def export(request: web.Request) -> web.Response:
    person, query, texts, (scope,) = await scopes.of_room(request, "tonight")
    seen = await _sheet(request, scope, query, texts)
    ticket = tickets.issue(request, "sheet", person, scope.room.id)
    rest = urlencode({"period": seen.period.key, "game": query.game or "", "language": texts.language})
    return json_response(
        {
            suffix: {"path": f"/sheet/{ticket}.{suffix}?{rest}", "name": sheet_files.file_name(seen, suffix)}
            for suffix in ("png", "csv")
        }
    )


@routes.get("/sheet/{ticket}.png")
@routes.get("/sheet/{ticket}.csv")
async def download(request: web.Request) -> web.Response:
    (person, room), query = await tickets.redeem(request, "sheet"), scopes.query_of(request)
    scope = await scopes.scope_in(request, room, person, query.period or "tonight")
    texts, suffix = Texts(query.language or person.language), request.path.rpartition(".")[2]
    seen = await _sheet(request, scope, query, texts)
    if suffix == "csv":
        body, kind = sheet_files.sheet_csv(seen, texts), "text/csv; charset=utf-8"
    else:
        body = await request.app[OFFLOAD].run(sheet_files.sheet_picture, seen, texts.language)
        kind = "image/png"
    disposition = f'attachment; filename="{sheet_files.file_name(seen, suffix)}"'
    return web.Response(
        body=body,
        headers={"Content-Type": kind, "Content-Disposition": disposition, "Cache-Control": "no-store"},
    )


async def _sheet(request: web.Request, scope: Scope, query: scopes.Query, texts: Texts) -> sheets.Sheet:
    require_member(scope)
    redis = request.app[STORE].redis
    shown = scope if query.period else await sheets.latest_evening(redis, scope, query.game)
    return await sheets.read_sheet(redis, shown, query.game, texts)


def require_member(scope: Scope) -> None:
    if scope.has_left:
        raise Refusal("no_room")
