"""Which URLs Telegram takes. The sandbox adds one exception: the service's own origin."""

import re

from yarl import URL

LOOPBACK_HOSTS = ("127.0.0.1", "localhost", "::1")
START_LIMITS = {"start": 64, "startgroup": 64, "startapp": 512}


def parse(address: str) -> URL:
    try:
        return URL(address)
    except ValueError:
        return URL()


def is_own(address: str, origin: str) -> bool:
    url, own = parse(address), parse(origin)
    return bool(url.host) and (url.scheme, url.host, url.port) == (own.scheme, own.host, own.port)


def is_link(address: str, origin: str) -> bool:
    url = parse(address)
    public = url.scheme in ("http", "https") and "." in (url.host or "")
    return public or url.scheme == "tg" or is_own(address, origin)


def is_secure(address: str, origin: str) -> bool:
    return is_own(address, origin) or (parse(address).scheme == "https" and is_link(address, origin))


def telegram_path(address: str) -> str | None:
    """What a t.me link names: a bot, or "bot/app"."""
    url = parse(address)
    return url.path.strip("/").lower() if url.host == "t.me" else None


def start_parameters(address: str) -> dict[str, str]:
    """The `start`, `startgroup` or `startapp` of a t.me link."""
    url = parse(address)
    return {name: url.query[name] for name in START_LIMITS if name in url.query and url.host == "t.me"}


def is_start_parameter(name: str, value: str) -> bool:
    return len(value) <= START_LIMITS[name] and re.fullmatch(r"[A-Za-z0-9_-]*", value) is not None
