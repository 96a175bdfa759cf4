"""The static files, the pages and the texts."""

from functools import cache
from pathlib import Path
from string import Template

import msgspec
from aiohttp import web

import webapp
from replays.texts import catalog
from service.texts import LANGUAGES, Html, Language, escape, language_of
from service.web.assets import Asset
from service.web.context import LINKS

routes = web.RouteTableDef()

_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".png": "image/png"}
_STATIC = webapp.ROOT / "static"


@routes.get("/static/{path:.+}")
async def static(request: web.Request) -> web.Response:
    asset = _static(request.match_info["path"])
    if asset is None:
        raise web.HTTPNotFound
    return asset.respond(request)


@routes.get(f"/texts/{{language:{'|'.join(LANGUAGES)}}}.json")
async def texts(request: web.Request) -> web.Response:
    return _texts(language_of(request.match_info["language"])).respond(request)


@routes.get("/")
@routes.get("/app")
async def app(request: web.Request) -> web.Response:
    return page(request, "app")


@routes.get("/verify")
async def verify(request: web.Request) -> web.Response:
    return page(request, "verify")


def page(request: web.Request, name: str, preview: Html | None = None, status: int = 200) -> web.Response:
    html = template(f"{name}.html").safe_substitute(
        head=template("head.html").template,
        preview=preview or "",
        language=browser_language(request),
        bot=escape(request.app[LINKS].bot),
    )
    response = Asset.of(html.encode(), "text/html").respond(request, status=status)
    response.headers["Vary"] = "Accept-Encoding, Accept-Language"
    return response


def browser_language(request: web.Request) -> Language:
    return language_of(request.headers.get("Accept-Language", "").partition(",")[0].partition(";")[0])


@cache
def template(name: str) -> Template:
    return Template((webapp.ROOT / "pages" / name).read_text("utf-8"))


def _static(path: str) -> Asset | None:
    file = _static_files().get(path)
    return _loaded(file) if file else None


@cache
def _static_files() -> dict[str, Path]:
    """Lists the static files in advance, so that no path from a request ever reaches the file system."""
    return {
        file.relative_to(_STATIC).as_posix(): file for file in _STATIC.rglob("*") if file.suffix in _TYPES
    }


@cache
def _loaded(file: Path) -> Asset:
    return Asset.of(file.read_bytes(), _TYPES[file.suffix])


@cache
def _texts(language: Language) -> Asset:
    for_the_web = {key: text for key, text in catalog(language).items() if not key.startswith("bot.")}
    return Asset.of(msgspec.json.encode(for_the_web), "application/json")
