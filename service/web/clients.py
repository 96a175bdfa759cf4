"""Whose request this is, for limits by address."""

from ipaddress import IPv6Address, ip_address, ip_network

from aiohttp import web

TRUSTED_PROXIES = web.AppKey("trusted_proxies", int)


def address(request: web.Request) -> str:
    """Each trusted proxy appends the address that it heard from. Whatever stands before those is hearsay."""
    forwarded = ",".join(request.headers.getall("X-Forwarded-For", ())).split(",")
    hops = [*filter(None, map(str.strip, forwarded)), request.remote or ""]
    try:
        client = ip_address(hops[max(0, len(hops) - 1 - request.app[TRUSTED_PROXIES])])
    except ValueError:
        return request.remote or ""
    if isinstance(client, IPv6Address):
        # One subscriber has a whole /64.
        return str(client.ipv4_mapped or ip_network((int(client), 64), strict=False))
    return str(client)
