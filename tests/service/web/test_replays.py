"""`/r/<link>`, its files, and verification on the web."""

import gzip
import io
import zipfile

import pytest

from replays.simulation import chinchiro
from replays.simulation.session import Session
from replays.verify import verify
from service.store.transaction import unpack
from service.tables.dossier import Dossier, dossier_address
from service.web import replays

NAME = '<b>&"'


@pytest.fixture
async def player(service, sandbox):
    person = sandbox.person(NAME)
    _, opened = await service.post("/api/tables", await service.sign_in(person), json={"game": "chinchiro"})
    return await service.connect(person, opened["table"])


async def play(player):
    assert await player.send("bet_and_roll", chips=10) is None
    return player.table["last"]["link"]


async def test_the_page_carries_open_graph_tags_with_names_as_text(service, player):
    link = await play(player)
    response = await service.get(f"/r/{link}?step=2")
    page = response.data.decode()
    assert f'property="og:image" content="{service.origin}/r/{link}.png"' in page
    assert 'property="og:description" content="&lt;b&gt;&amp;&quot; ' in page
    policy = response.headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy
    assert "frame-ancestors 'self' https://web.telegram.org" in policy


async def test_nothing_reached_from_a_link_without_names_has_a_name_or_a_named_link(service, player):
    named = [await play(player), await play(player)]
    anonymous = (await (await service.get(f"/r/{named[0]}.json")).json())["anonymous"]
    data = await (await service.get(f"/r/{anonymous}.json")).json()
    assert len(data["hands"]) == 2
    bodies = []
    for link in (hand["link"] for hand in data["hands"]):
        bodies += [(await service.get(f"/r/{link}{suffix}")).data for suffix in ("", ".json", ".jsonl")]
    with zipfile.ZipFile(io.BytesIO((await service.get(f"/r/{anonymous}.zip")).data)) as archive:
        records = [archive.read(name) for name in archive.namelist()]
    assert [verify(record).valid for record in records] == [True, True]
    for body in bodies + records:
        assert not [
            word for word in ("<b>&", "&lt;b&gt;", *(link[12:] for link in named)) if word.encode() in body
        ]
    cards = [(await service.get(f"/r/{link}.png")).data for link in (named[0], anonymous)]
    assert cards[0] != cards[1]


async def test_a_record_holds_neither_its_link_nor_a_telegram_id(service, sandbox, player):
    link = await play(player)
    record = (await service.get(f"/r/{link}.jsonl")).data.decode()
    assert link[12:] not in record
    assert str(sandbox.people[-1].id) not in record


async def test_a_running_hand_has_no_replay_even_for_its_own_link(service, player):
    hand = player.table["hand"]["id"]
    link = unpack(await dossier_address(hand).fetch(service.parlour.redis), Dossier).link()
    for wrong in (link, hand, "0" * 32, "../etc"):
        for suffix in ("", ".json", ".jsonl", ".png", ".zip"):
            assert (await service.get(f"/r/{wrong}{suffix}")).status == 404
    assert (await service.get(f"/r/{link}")).content_type == "text/html"


async def test_a_link_that_picked_up_punctuation_still_opens(service, player):
    link = await play(player)
    for mangled in (f"{link}/", f"{link}.", f"{link})", link.upper()):
        assert (await service.get(f"/r/{mangled}")).status == 200


@pytest.mark.parametrize("suffix", ["", ".json", ".jsonl", ".png"])
async def test_replays_answer_conditional_requests(service, player, suffix):
    path = f"/r/{await play(player)}{suffix}"
    first = await service.get(path)
    assert (await service.get(path, headers={"If-None-Match": first.headers["ETag"]})).status == 304


async def test_records_stay_ours_after_the_key_is_rotated(service, player):
    links = [await play(player)]
    await service.parlour.keyring.rotate(service.parlour.pace.now())
    links.append(await play(player))
    verdicts = [(await service.post(f"/api/verify?link={link}"))[1] for link in links]
    published = (await (await service.get("/keys.json")).json())["keys"]
    assert [(verdict["ours"], verdict["key"]) for verdict in verdicts] == [
        (True, key["key"]) for key in published
    ]
    assert [key["current"] for key in published] == [False, True]


async def test_a_record_signed_elsewhere_is_valid_but_never_ours(service):
    session = Session("elsewhere")
    _, verdict = await service.post("/api/verify", data=next(chinchiro.hands(session)).record(session.signer))
    assert (verdict["valid"], verdict["ours"]) == (True, False)


async def test_verify_never_fetches_an_address(service, sandbox):
    before = len(sandbox.calls)
    status, body = await service.post(
        "/api/verify", params={"link": f"{sandbox.url}/bot{sandbox.token}/getChat"}
    )
    assert (status, body["reason"]) == (404, "unknown_link")
    assert "getChat" not in [call.method for call in list(sandbox.calls)[before:]]


async def test_an_upload_past_the_limit_is_refused_even_if_it_came_compressed(service):
    plain = await service.post("/api/verify", data=io.BytesIO(b" " * 1_000_001))
    async with service.http.post(
        f"{service.origin}/api/verify",
        data=gzip.compress(b" " * 20_000_000),
        headers={"Content-Encoding": "gzip"},
    ) as packed:
        assert [plain[1]["reason"], (await packed.json())["reason"]] == ["unreadable_too_large"] * 2


@pytest.mark.parametrize("speed", [1])
@pytest.mark.parametrize(("options", "neighbour"), [({"trusted_proxies": 1}, 404), ({}, 429)])
async def test_uploads_are_limited_by_the_address_that_a_trusted_proxy_saw(service, neighbour):
    async def upload(forwarded):
        headers = {"X-Forwarded-For": forwarded}
        async with service.http.post(f"{service.origin}/api/verify?link=x", headers=headers) as response:
            return response.status

    statuses = [
        await upload(f"198.51.100.{number}, 203.0.113.1") for number in range(3 * replays.HEAVY_BURST)
    ]
    assert (statuses[0], 429 in statuses) == (404, True)
    assert max([await upload("203.0.113.2") for _ in range(5)]) == neighbour
