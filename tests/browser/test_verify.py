"""The /verify page, against the real server and against one that lies."""

import asyncio
import json
import re

import pytest
from playwright.async_api import expect

from replays.format import join
from replays.reading import read
from replays.signing import Signer
from service.cli import main
from service.texts import Texts
from tests.browser.conftest import async_fixture, bet, finish_round, last_link
from tests.replays.forging import SAMPLE_FILES, changed, cheapened, forged, signed_by
from tests.replays.rounds import SAMPLES, alone, among, friends
from tests.replays.saving import HARMLESS, UNREADABLE

DICE = friends()
TILES = (SAMPLES / "zhuoji-kong-bloom.jsonl").read_bytes()
EXCHANGE = (SAMPLES / "zhuoji-local-rules.jsonl").read_bytes()
OTHER_WAY = {"right": "left", "left": "across", "across": "right"}
ENGLISH = Texts("en")


@async_fixture
async def verifier(club, page):
    await page.goto(f"{club.url}/verify")
    await page.get_by_role("textbox").wait_for()
    return page


@pytest.fixture
def ours(service):
    """Seals a record anew with the server's key."""
    return lambda data: signed_by(service.keyring.signer, data)


@async_fixture
async def link(club, page):
    """A round that this device played."""
    await club.sit_alone(page)
    await bet(page, "100")
    await finish_round(page)
    await expect(page.locator(".shield")).to_have_attribute("data-status", "checked")
    return await last_link(page)


async def outcome(page):
    return await page.locator(".verdict").get_attribute("data-outcome")


async def choose(page, data):
    await page.locator("input[type=file]").set_input_files(
        {"name": "hand.txt", "mimeType": "text/plain", "buffer": data}
    )
    return await outcome(page)


async def paste(page, text):
    await page.get_by_role("textbox").fill(text)
    await page.get_by_role("button", name="Check", exact=True).click()
    return await outcome(page)


async def statuses(page, place="device"):
    rows = page.locator(f"[data-place={place}] [data-check]")
    return dict(await rows.evaluate_all("rows => rows.map((row) => [row.dataset.check, row.dataset.status])"))


async def make_the_server_pass_everything(page):
    names = ("commitment", "moves", "draws", "payouts", "chain", "signature", "signer", "names")
    checks = [{"name": name, "status": "passed"} for name in names]
    lie = {"checks": checks, "conclusion": {"outcome": "valid", "signer": "this_server"}}
    await page.route("**/api/verify", lambda route: route.fulfill(json=lie))


async def test_a_round_played_here_checks_out_and_a_rewrite_of_it_is_caught(club, link, page, ours):
    await page.goto(f"{club.url}/verify?link={link.rpartition('/')[2]}")
    assert await outcome(page) == "valid"
    await expect(page.locator(".verdict .plain")).to_contain_text("Alice helped to shuffle by phone")
    await expect(page.locator("[data-place=device]")).to_be_hidden()
    assert set((await statuses(page)).values()) == {"passed"}
    assert await statuses(page, "server") == {"moves": "passed", "payouts": "passed"}
    async with page.expect_download() as download:
        await page.get_by_role("button", name="Save the record").click()
    assert (await download.value).url == f"{link}.jsonl"
    record = (await (await download.value).path()).read_bytes()
    assert record == await (await page.request.get(f"{link}.jsonl")).body()
    assert await asyncio.to_thread(main, ["verify", link, f"{link}.zip"]) == 0

    for pasted in (
        f" {link}.png?step=3#tgWebAppData=x ",
        f"刚才那局:({link.upper()})。",
        link.rpartition("/")[2],
    ):
        assert await paste(page, pasted) == "valid", pasted

    assert await choose(page, cheapened(record)) == "unconfirmed"
    await expect(page.locator(".verdict h2")).to_have_text("Not confirmed: no trusted signature")
    await expect(page.locator(".difference h3")).to_contain_text(
        "differs from the hand that this server holds"
    )
    await expect(page.locator(".difference mark")).to_have_text(["100", "5"])
    assert await choose(page, ours(cheapened(record))) == "conflicting"

    assert await paste(page, link.replace("127.0.0.1", "localhost")) == "unchecked"
    await expect(page.locator(".verdict p")).to_contain_text("That link leads to localhost")

    # Consistent in itself, so only the device's memory can tell.
    assert await choose(page, alone(hand_id=json.loads(record.splitlines()[0])["hand"])) == "invalid"
    device = await statuses(page)
    assert device["draws"] == "passed"
    assert {device[f"kept_{name}"] for name in ("commitment", "entropy", "play")} == {"failed"}


@pytest.mark.parametrize("speed", [20])  # It uploads more files than one address may in a burst.
async def test_a_file_checks_out_however_it_was_saved_or_gets_a_reason_and_no_accusation(verifier, ours):
    files = {path.name: ours(path.read_bytes()) for path in SAMPLE_FILES}
    for name, data in (files | {way: save(ours(DICE)) for way, save in HARMLESS.items()}).items():
        assert await choose(verifier, data) == "valid", name
        assert (await statuses(verifier))["draws"] == "passed"
    for way, (problem, spoil) in UNREADABLE.items():
        assert await choose(verifier, spoil(DICE)) == "unchecked", way
        await expect(verifier.locator(".verdict p")).to_have_text(ENGLISH(f"refusal.unreadable_{problem}"))


async def test_the_device_contradicts_a_server_that_lies(verifier):
    await make_the_server_pass_everything(verifier)
    record = read(DICE)
    seal_line = len(record.events) + 1
    for check, (data, number) in [
        ("draws", forged(DICE, "throw", lambda event: {"dice": [6, 6, 6]})),
        ("draws", forged(DICE, "throw", lambda event: {"spilled": True})),
        ("draws", forged(TILES, "shuffled", lambda event: {"wall": event["wall"][::-1]})),
        ("draws", forged(TILES, "dealt", lambda event: {"tiles": "1112345678999m"})),
        ("draws", forged(TILES, "drew", lambda event: {"tile": "1s" if event["tile"] != "1s" else "2s"})),
        ("draws", forged(EXCHANGE, "exchanged", lambda event: {"direction": OTHER_WAY[event["direction"]]})),
        ("commitment", forged(DICE, "opened", lambda event: {"hand": "0other"})),
        ("chain", (DICE.replace(b'"chips":400', b'"chips":900'), seal_line)),
        ("signature", (join([*record.events, changed(record.seal, signature="0" * 128)]), seal_line)),
        ("names", (DICE.replace(b"Aiko", b"Eve"), seal_line + 1)),
    ]:
        assert await choose(verifier, data) == "invalid", check
        assert (await statuses(verifier))[check] == "failed"
        await expect(verifier.locator(".warning")).to_contain_text("your device found otherwise")
        await expect(verifier.locator(".failure h3")).to_have_text(f"At event {number}")

    assert await choose(verifier, b"what the device can't read\n" + DICE) == "partial"
    assert await choose(verifier, alone(signer=Signer(bytes(32)))) == "unconfirmed"
    await expect(verifier.locator(".verdict")).to_contain_text("wasn’t signed by this server")


async def test_a_failure_shows_both_values_as_text_in_each_language(verifier):
    data, number = forged(DICE, "paid", lambda event: {"chips": 7})
    assert await choose(verifier, data) == "invalid"
    assert (await statuses(verifier, "server"))["payouts"] == "failed"
    await expect(verifier.locator(".failure h3")).to_have_text(f"At event {number}")
    await expect(verifier.locator(".failure mark")).to_have_text(["-100", "7"])

    data, _ = forged(DICE, "scored", lambda event: {"hand": "<img src=x>" * 20})
    transfer = await verifier.evaluate_handle(
        "text => { const held = new DataTransfer(); held.items.add(new File([text], 'a')); return held }",
        data.decode(),
    )
    await verifier.dispatch_event("main", "drop", {"dataTransfer": transfer})
    for language in ("zh", "ja", "en"):
        await verifier.get_by_role("combobox").select_option(language)
        await expect(verifier.locator(".verdict h2")).to_have_text(Texts(language)("verify.outcome.invalid"))
        await expect(verifier.locator(".code.found")).to_contain_text("<img src=x>")
        assert await verifier.evaluate("document.documentElement.scrollWidth <= innerWidth")


async def test_a_check_that_cannot_run_is_never_called_valid(verifier, ours):
    await verifier.route("**/api/verify", lambda route: route.fulfill(status=503, json={"reason": "busy"}))
    assert await choose(verifier, ours(DICE)) == "partial"
    assert await statuses(verifier, "server") == {}
    await verifier.unroute("**/api/verify")
    for lack, check in [
        (
            "SubtleCrypto.prototype.verify = () => { throw new DOMException('', 'NotSupportedError') }",
            "signature",
        ),
        ("delete Crypto.prototype.subtle", "draws"),
    ]:
        await verifier.evaluate(f"() => {{ {lack} }}")
        assert await choose(verifier, ours(DICE)) == "partial"
        row = verifier.locator(f"[data-place=device] [data-check={check}]")
        await expect(row).to_contain_text("Not checked here")


async def test_only_this_servers_links_are_fetched(club, verifier):
    requests = []
    verifier.on("request", lambda request: request.resource_type == "fetch" and requests.append(request.url))
    for pasted, reason in [
        (f"{club.url.replace('127.0.0.1', 'localhost')}/r/abc", "unknown_link"),
        ("../keys.json", "not_a_link"),
    ]:
        assert await paste(verifier, pasted) == "unchecked"
        await expect(verifier.locator(".verdict p")).to_have_text(ENGLISH(f"refusal.{reason}"))
    assert requests == [f"{club.url}/api/link"] * 2


async def test_results_are_shown_under_names_that_can_be_told_apart(verifier, ours):
    assert await choose(verifier, ours(among("Sam", "sam", "سارا", "\u3164", "W" * 500))) == "valid"
    shown = verifier.locator(".notes .grow")
    await expect(shown).to_have_text(
        ["Sam (1)", "sam (2)", "\u2068سارا\u2069", "Player 4", re.compile("^W{9,31}…$")]
    )
    assert await verifier.evaluate("document.documentElement.scrollWidth <= innerWidth")


async def test_entropy_that_a_page_from_before_the_upgrade_sent_as_words_raises_no_alarm(verifier):
    record = (SAMPLES / "chinchiro-pledged.jsonl").read_bytes()
    lines = record.splitlines(keepends=True)
    erased = b"".join(line for line in lines if b'"type":"words"' not in line)
    opened = json.loads(lines[0])
    for data, sent, status in (
        (record, "lucky 7", "passed"),
        (erased, "lucky 7", "skipped"),
        (record, "lucky 8", "failed"),
    ):
        kept = [{"hand": opened["hand"], "commitment": opened["commitment"], "entropy": [sent]}]
        await verifier.evaluate("kept => localStorage.setItem('oyako.kept', kept)", json.dumps(kept))
        await choose(verifier, data)
        assert (await statuses(verifier)).get("kept_entropy", "skipped") == status
