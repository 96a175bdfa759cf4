"""Each visitor has a rate limit of their own behind a proxy, and none can choose it."""

import pytest

from service.web import replays
from service.web.clients import Proxies

ANN, FORGED = "203.0.113.1", "198.51.100.9"


@pytest.mark.parametrize(
    ("count", "peer", "forwarded", "visitor"),
    [
        (None, "127.0.0.1", f"{FORGED}, {ANN}", ANN),
        (None, "::1", ANN, ANN),
        (None, "127.0.0.1", f"{FORGED}, 127.0.0.1", "127.0.0.1"),
        (None, "127.0.0.2", FORGED, "127.0.0.2"),
        (None, "::ffff:127.0.0.1", f"::ffff:{ANN}", ANN),
        (None, "127.0.0.1", "2001:db8:1:2:3::4", "2001:db8:1:2::/64"),
        (None, "127.0.0.1", f"{FORGED}, unknown", "127.0.0.1"),
        (None, "127.0.0.1", "", "127.0.0.1"),
        (None, ANN, FORGED, ANN),
        (None, ANN, f"{FORGED}, 127.0.0.1", ANN),
        (None, "192.168.1.7", FORGED, "192.168.1.7"),
        (0, "127.0.0.1", FORGED, "127.0.0.1"),
        (1, "172.18.0.3", f"{FORGED}, {ANN}", ANN),
        (2, "172.18.0.3", f"{FORGED}, {ANN}, 10.0.0.1", ANN),
        (2, "172.18.0.3", ANN, ANN),
    ],
)
def test_the_visitor_is_the_address_that_a_trusted_proxy_saw(count, peer, forwarded, visitor):
    assert Proxies(count, expected=False).visitor(peer, forwarded) == visitor


@pytest.mark.parametrize(
    ("peer", "forwarded", "advice"),
    [
        ("172.17.0.1", ANN, ["OYAKO_TRUSTED_PROXIES=1"]),
        ("127.0.0.1", "", ["X-Forwarded-For"]),
        ("::1", ANN, []),
    ],
)
def test_the_operator_is_told_once_of_a_proxy_that_makes_all_visitors_one(caplog, peer, forwarded, advice):
    proxies = Proxies(None, expected=True)
    for _ in range(2):
        proxies.visitor(peer, forwarded)
    assert all(words in said for words, said in zip(advice, caplog.messages, strict=True))


@pytest.mark.parametrize("speed", [1])
@pytest.mark.parametrize(("options", "neighbour"), [({}, 404), ({"trusted_proxies": 0}, 429)])
async def test_one_visitors_flood_through_a_local_proxy_is_refused_and_nobody_elses(service, neighbour):
    async def upload(forwarded):
        headers = {"X-Forwarded-For": forwarded}
        async with service.http.post(f"{service.origin}/api/verify?link=x", headers=headers) as response:
            return response.status

    statuses = [await upload(f"198.51.100.{number}, {ANN}") for number in range(3 * replays.HEAVY_BURST)]
    assert (statuses[0], 429 in statuses) == (404, True)
    assert max([await upload("203.0.113.2") for _ in range(5)]) == neighbour
