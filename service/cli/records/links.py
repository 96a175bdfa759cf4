"""Replay links, as people paste them."""

import re
from urllib.parse import parse_qs, urlsplit

from msgspec import Struct

from service.errors import SetupError

_SCHEME = re.compile(r"https?://", re.IGNORECASE)
_BARE_LINK = re.compile(r"[\w-]+(\.[\w-]+)+(:\d+)?(/[^/]+)*/r/[^/]")
_REPLAY_PATH = re.compile(
    r"(?P<prefix>.*)/r/(?P<id>[\w-]+)(?:\.(?P<suffix>jsonl|json|png|zip))?[/.,)]*", re.I
)
_PAGE_PATH = re.compile(r"(?P<prefix>.*)/(?:app|verify)/?")
_ID = re.compile(r"[\w-]+")
_TELEGRAM_HOSTS = ("t.me", "telegram.me")


class Link(Struct, frozen=True):
    address: str
    """Where the record, or the archive of a match, is downloaded."""
    server: str | None = None
    """The Oyako server that a replay link belongs to; None for any other address."""


def is_link(text: str) -> bool:
    return bool(_SCHEME.match(_trimmed(text)) or _BARE_LINK.match(_trimmed(text)))


def parse(text: str) -> Link:
    text = _trimmed(text)
    try:
        url = urlsplit(text if _SCHEME.match(text) else f"https://{text}")
    except ValueError as error:
        raise SetupError(f"this is not a web address ({error})") from None
    if url.hostname in _TELEGRAM_HOSTS:
        raise SetupError("a Telegram link doesn't name its server; use the replay's own link, with /r/ in it")
    origin = f"{url.scheme}://{url.netloc}"
    if replay := _REPLAY_PATH.fullmatch(url.path):
        suffix = "zip" if (replay["suffix"] or "").lower() == "zip" else "jsonl"
        return _replay(origin + replay["prefix"], replay["id"], suffix)
    if (page := _PAGE_PATH.fullmatch(url.path)) and (link := _id_in_query(url.query)):
        return _replay(origin + page["prefix"], link, "jsonl")
    return Link(url._replace(fragment="").geturl())


def _trimmed(text: str) -> str:
    return text.strip().strip("<>")


def _replay(server: str, link: str, suffix: str) -> Link:
    return Link(f"{server}/r/{link}.{suffix}", server)


def _id_in_query(query: str) -> str | None:
    values = {name: given[0] for name, given in parse_qs(query).items()}
    start = values.get("tgWebAppStartParam", "")
    link = start[1:] if start.startswith("r") else values.get("link", "")
    return link if _ID.fullmatch(link) else None
