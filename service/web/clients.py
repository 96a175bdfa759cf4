"""Finds a visitor's address behind trusted proxies, for the limits by address."""

import logging
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address

from aiohttp import web

log = logging.getLogger(__name__)

_THIS_MACHINE = (ip_address("127.0.0.1"), ip_address("::1"))
_UNTRUSTED = (
    "A proxy at %s isn't trusted, so its visitors share one rate limit. If every visitor comes through it, "
    "set OYAKO_TRUSTED_PROXIES=1"
)
_SILENT = "The proxy at %s sends no X-Forwarded-For, so its visitors share one rate limit"


class Proxies:
    """The reverse proxies whose `X-Forwarded-For` is believed: `count` of them, or else one on this machine.

    Each appends the address that it heard from. Whatever stands before those is the visitor's own claim.
    """

    def __init__(self, count: int | None, *, expected: bool) -> None:
        self._count, self._expected = count, expected
        self._warned: set[str] = set()

    def visitor(self, peer: str, forwarded: str) -> str:
        hops = [_parsed(hop) for hop in (peer, *reversed(forwarded.split(","))) if hop.strip()]
        if not hops or hops[0] is None:
            return peer
        self._advise(hops[0], is_forwarded=len(hops) > 1)
        count = int(hops[0] in _THIS_MACHINE) if self._count is None else self._count
        client = hops[min(count, len(hops) - 1)] or hops[0]
        # One subscriber has a whole /64.
        return str(IPv6Network((int(client), 64), strict=False) if client.version == 6 else client)

    def _advise(self, peer: IPv4Address | IPv6Address, *, is_forwarded: bool) -> None:
        """Tells the operator, once, of a proxy that makes all its visitors one."""
        if self._count is None and is_forwarded and peer.is_private and peer not in _THIS_MACHINE:
            advice = _UNTRUSTED
        elif self._expected and not is_forwarded and (self._count or peer in _THIS_MACHINE):
            advice = _SILENT
        else:
            return
        if advice not in self._warned:
            self._warned.add(advice)
            log.warning(advice, peer)


PROXIES = web.AppKey("proxies", Proxies)


def address(request: web.Request) -> str:
    forwarded = ",".join(request.headers.getall("X-Forwarded-For", ()))
    return request.app[PROXIES].visitor(request.remote or "", forwarded)


def _parsed(text: str) -> IPv4Address | IPv6Address | None:
    try:
        parsed = ip_address(text.strip())
    except ValueError:
        return None
    return (isinstance(parsed, IPv6Address) and parsed.ipv4_mapped) or parsed
