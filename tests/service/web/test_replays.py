"""`/r/<link>`, its files, and verification on the web."""

import io
import zipfile

import pytest
import zxingcpp
from PIL import Image

from replays.chinchiro import simulation
from replays.simulation import Session
from replays.verify import verify
from service.privacy import scrubbing
from service.records import archive
from service.records.hand_info import HandInfo, Occupant, hand_address
from service.rooms import people
from service.store import keys
from service.store.transaction import pack, unpack
from tests.service.history.playing import shelve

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
    picture = Image.open(io.BytesIO((await service.get(f"/r/{anonymous}.hand.png")).data))
    assert zxingcpp.read_barcode(picture).text == f"{service.origin}/r/{anonymous}"


async def test_nothing_with_a_name_may_be_stored_and_an_erased_one_is_gone_at_once(service, player):
    link = await play(player)
    paths = [f"/r/{link}{suffix}" for suffix in ("", ".json", ".jsonl", ".png", ".zip")]
    before = [await service.get(path) for path in paths]
    assert {response.headers["Cache-Control"] for response in before} == {"no-store"}
    hand_info = await archive.sealed(service.store.redis, link[:12])
    person = await people.find(service.store.redis, hand_info.seats[0].person)
    await scrubbing.scrub_room(service.worker.table_store, hand_info.room, person)
    after = [
        await service.get(path, headers={"If-None-Match": old.headers["ETag"]})
        for path, old in zip(paths, before, strict=True)
    ]
    assert {response.status for response in after} == {200}
    assert f'{link}.png?v=1"' in after[0].data.decode()
    assert verify(after[2].data).valid


async def test_downloads_carry_what_telegram_needs_to_save_them(service, player):
    link = await play(player)
    assert (await (await service.get(f"/r/{link}.match.png")).json())["reason"] == "no_match"
    for suffix in (".jsonl", ".zip", ".hand.png"):
        headers = (await service.get(f"/r/{link}{suffix}")).headers
        assert headers["Content-Disposition"].startswith("attachment")
        assert headers["Access-Control-Allow-Origin"] == "https://web.telegram.org"


async def test_the_data_lists_the_words_of_format_1_that_a_link_without_names_leads_to(
    format_1, service, player
):
    for text in ("Ann was here", "0f" * 16):
        assert await player.send("entropy", text=text) is None
    await play(player)
    assert (await (await service.get(f"/r/{await play(player)}.json")).json())["seed_words"] == [
        "Ann was here"
    ]


async def test_a_stored_hands_names_are_told_apart_in_the_preview_and_the_viewer(service, group, alice):
    hand_info = await shelve(service, group, "chinchiro-friends", {1: alice})
    hand_info.seats = [Occupant("p", name, bytes(16)) for name in ("Sam", "Sam", "سارا", "\u3164")]
    await service.store.redis.set(keys.hand(hand_info.id), pack(hand_info))
    page = (await service.get(f"/r/{hand_info.link()}")).data.decode()
    assert 'content="Sam (1) −100 · Sam (2) +400 · \u2068سارا\u2069 ±0 · Player 4 ±0"' in page
    players = (await (await service.get(f"/r/{hand_info.link()}.json")).json())["players"]
    assert [player["name"] for player in players] == ["Sam (1)", "Sam (2)", "سارا", None]


async def test_a_record_holds_neither_its_link_nor_a_telegram_id(service, sandbox, player):
    link = await play(player)
    record = (await service.get(f"/r/{link}.jsonl")).data.decode()
    assert link[12:] not in record
    assert str(sandbox.people[-1].id) not in record


async def test_a_running_hand_has_no_replay_even_for_its_own_link(service, player):
    hand = player.table["hand"]["id"]
    link = unpack(await hand_address(hand).fetch(service.store.redis), HandInfo).link()
    for wrong in (link, hand, "0" * 32, "../etc"):
        for suffix in ("", ".json", ".jsonl", ".png", ".hand.png", ".match.png", ".zip"):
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
    await service.keyring.rotate(service.store.pace.now())
    links.append(await play(player))
    verdicts = [(await service.post(f"/api/verify?link={link}"))[1] for link in links]
    published = (await (await service.get("/keys.json")).json())["keys"]
    assert [(verdict["ours"], verdict["key"]) for verdict in verdicts] == [
        (True, key["key"]) for key in published
    ]
    assert [key["current"] for key in published] == [False, True]


async def test_a_record_signed_elsewhere_is_valid_but_never_ours(service):
    session = Session("elsewhere")
    _, verdict = await service.post(
        "/api/verify", data=next(simulation.hands(session)).record(session.signer)
    )
    assert (verdict["valid"], verdict["ours"]) == (True, False)


async def test_verify_never_fetches_an_address(service, sandbox):
    before = len(sandbox.calls)
    status, body = await service.post(
        "/api/verify", params={"link": f"{sandbox.url}/bot{sandbox.token}/getChat"}
    )
    assert (status, body["reason"]) == (404, "unknown_link")
    assert "getChat" not in [call.method for call in list(sandbox.calls)[before:]]


async def test_an_upload_past_the_limit_is_refused(service):
    _, refusal = await service.post("/api/verify", data=io.BytesIO(b" " * 1_000_001))
    assert refusal["reason"] == "unreadable_too_large"
