"""Each page loads the game that it needs, and never draws one game as another."""

import re
from urllib.parse import urlsplit

import pytest
from playwright.async_api import expect

from replays.summary import Summary
from service import ids
from service.history.entries import Played
from service.history.feeding import append
from service.texts import Texts
from service.web import bundles
from tests.browser.conftest import button
from tests.replays.rounds import NOON
from tests.service.history.playing import known, shelve
from tests.toy import listing

coin = listing.coin

NO_PAGE = Texts("en")("refusal.no_page")


async def test_a_replay_loads_nothing_of_another_game(service, club, page):
    for title, other in (("chinchiro-friends", "zhuoji"), ("zhuoji-declared", "chinchiro")):
        hand_info = await shelve(service, club.group, title, {1: club.host})
        await page.goto(f"{club.url}/r/{hand_info.link()}")
        await expect(button(page, "Next step")).to_be_visible()
        loaded = await page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
        assert [url for url in loaded if url.endswith("/board.js")] != []
        assert [url for url in loaded if f"/{other}/" in url] == []


@pytest.fixture
def coins_texts(coin):
    """The service keeps the texts that it has served once."""
    bundles.installed.cache_clear()
    yield
    bundles.installed.cache_clear()


async def test_a_hand_of_a_game_without_a_page_is_a_plain_line_in_history(service, club, page, coins_texts):
    room = (await shelve(service, club.group, "chinchiro-friends", {1: club.host})).room
    summary = Summary(25, played=True, won=True, hand="heads")
    played = Played(ids.new_id(room), room, "coin", NOON, summary.net, summary.outcome, summary.hand)
    await append(service.store.redis, (await known(service, club.host)).id, played, summary)
    await page.goto(urlsplit(club.launch_url())._replace(query="history").geturl())

    await page.get_by_role("button", name="Hands").click()
    rows = page.locator(".history-hand > .row")
    await expect(rows).to_have_text([re.compile(r"^CoinHeads.*\+25$"), re.compile("^DiceShigoro")])
    await expect(rows.first.locator(".past-emblem > *")).to_have_count(0)


async def test_a_game_that_the_pages_lack_gives_a_message_as_a_replay_a_table_and_rules(service, club, page):
    async def without_mahjong(route):
        response = await route.fetch()
        await route.fulfill(response=response, body=(await response.text()).replace(', "zhuoji"]', "]"))

    await page.route("**/main.js", without_mahjong)
    link = (await shelve(service, club.group, "zhuoji-declared", {1: club.host})).link()
    await page.goto(club.launch_url())
    await expect(page.locator(".home-game")).to_have_count(1)
    _, opened = await service.post("/api/tables", await service.sign_in(club.host), json={"game": "zhuoji"})
    for path in (f"/r/{link}", f"/app?table={opened['table']}", "/rules?game=zhuoji"):
        await page.goto(club.url + path)
        await expect(page.get_by_role("alert")).to_contain_text(NO_PAGE)
