"""The mahjong table in motion, and the ways to play on it at speed."""

import pytest
from playwright.async_api import expect

from engine.zhuoji import Rules
from tests.browser import test_mahjong
from tests.browser.conftest import button
from tests.browser.test_mahjong import action, discard, faces, held, start
from tests.service.history.playing import shelve

speed, deal, visit = test_mahjong.speed, test_mahjong.deal, test_mahjong.visit
TWO_SEATS = {"seats": 2, "tiles": Rules(form="two").tiles}

# Notes each tile that moves, by its zone; each call; and each beat of the hand's end, as they come.
# Until `thaw`, every tile is stopped at the start of its flight.
WATCH = """() => {
  window.seen = { moved: [], calls: [], beats: [] };
  let frozen = [];
  window.thaw = () => {
    const inFlight = frozen.filter(({ playState }) => playState === "paused");
    frozen = null;
    return inFlight.map((animation) => animation.finish()).length;
  };
  const { animate } = Element.prototype;
  Element.prototype.animate = function (...how) {
    if (this.matches(".mj-piece, .mj-coin")) seen.moved.push(this.dataset.zone ?? "coin");
    if (this.matches(".mj-call")) seen.calls.push(this.firstChild.textContent);
    const animation = animate.apply(this, how);
    if (frozen && this.matches(".mj-piece")) frozen.push(animation), animation.pause();
    return animation;
  };
  const count = (selector) => document.querySelectorAll(selector).length;
  new MutationObserver(() => {
    const beat = [".mj-flipped > *", ".counting .chicken", ".mj-score.net"].map(count).join();
    if (count(".mj-table") && beat !== seen.beats.at(-1)) seen.beats.push(beat);
  }).observe(document.body, { subtree: true, childList: true, attributeFilter: ["class"] });
}"""
# The steps at which the rivers on the table aren't the view's.
WALK = """async (link) => {
  const { frames, players } = await (await fetch(`/r/${link}.json`)).json();
  const stage = document.querySelector(".stage");
  stage.replaceChildren();
  const board = (await oyako.load("zhuoji/board.js")).createBoard(stage);
  const differs = (step, animate) => {
    board.draw({ ...frames[step], players, seat: 1, open: animate, animate, speed: 4 });
    const rivers = [...stage.querySelectorAll(".mj-river")].map((river) =>
      [...river.querySelectorAll(".mj-tile:not([aria-hidden])")].map((tile) => tile.dataset.tile));
    return String(rivers) !== String(frames[step].view.seats.map(({ river }) => river));
  };
  const steps = [...frames.keys()];
  const forwards = steps.filter((step) => differs(step, true));
  return [...forwards, ...steps.reverse().filter((step) => differs(step, false))];
}"""


async def drag(page, tile, up):
    box = await held(page, tile).last.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    await page.mouse.move(x, y)
    await page.mouse.down()
    await page.mouse.move(x - 20, y - up, steps=3)
    await page.mouse.up()


def river(page, place="near"):
    return page.locator(f".{place} > .mj-river")


@pytest.mark.parametrize("settings", [["zhuoji.form two"]])
async def test_a_whole_hand_moves_from_the_deal_to_the_payments_and_input_never_waits(club, visit, deal):
    deal("234559p1145678s", "2367899p224477s", draws="1p5p9s5p9s", replacements="3s", **TWO_SEATS)

    async def watched(person):
        page = await visit(person)
        if person is club.host:
            await page.emulate_media(reduced_motion="no-preference")
            await page.evaluate(WATCH)
        return page

    host, guest = await start(watched, *club.people[:2], hands=1, seats=2)
    for name in ("Auto skip", "Auto discard"):
        await guest.get_by_role("switch", name=name).click()
    await drag(host, "1p", up=15)
    assert await faces(river(host)) == []
    await drag(host, "1p", up=200)
    await expect(river(guest, "far").get_by_role("img", name="1 dot")).to_be_visible()

    await action(host, "pong").wait_for()
    await expect(host.locator(".mj-piece.lit")).to_have_count(3)
    await river(host, "far").locator(".offered").evaluate("tile => { window.claimed = tile }")
    await action(host, "pong").click()
    await discard(host, "9p")
    await expect(river(guest, "far").locator(".mj-tile")).to_have_count(2)
    assert await host.evaluate("[claimed.isConnected, claimed.dataset.source]") == [True, "far"]
    assert await host.evaluate("thaw()") >= 26

    await host.get_by_role("switch", name="Auto win").click()
    await action(host, "kong").click()
    await expect(host.locator(".mj-settlement")).to_be_visible()
    seen = await host.evaluate("seen")
    assert seen["moved"][:26] == ["hand"] * 13 + ["drawn"] + ["hand"] * 12
    assert set(seen["moved"]) == {"hand", "drawn", "river", "meld", "flip", "coin"}
    assert seen["calls"] == ["Pong!", "Added kong!", "Kong bloom!"]
    assert seen["beats"] == ["0,0,0", "1,0,0", "1,2,0", "1,2,1", "1,2,2"]


@pytest.mark.parametrize("settings", [["zhuoji.form two", "zhuoji.bidding on", "zhuoji.exchange on"]])
async def test_bids_are_open_three_tiles_are_passed_and_one_tap_discards_by_choice(club, visit, deal):
    deal("147p1234567899s", "1235689p223344s", draws="7s", **TWO_SEATS)
    host, guest = await start(visit, *club.people[:2], seats=2)
    await button(host, "3").click()
    await expect(guest.locator(".far").get_by_role("img", name="Bid 3")).to_be_visible()
    await guest.keyboard.press("0")

    for page, tiles in ((host, ["9s", "1p", "4p", "7p"]), (guest, ["2p", "5p", "8p"])):
        await expect(action(page, "give")).to_be_disabled()
        for tile in tiles:
            await held(page, tile).first.click()
        await action(page, "give").click()
    await expect(host.locator(".received")).to_have_count(3)
    assert (await faces(held(host)))[:4] == ["2p", "5p", "8p", "1s"]

    await button(host, "Table options").click()
    for name in ("One tap discards", "Hand in one row"):
        await host.get_by_role("switch", name=name).check()
    await button(host, "Close").click()
    assert (
        len(await held(host).evaluate_all("tiles => [...new Set(tiles.map((tile) => tile.offsetTop))]")) == 1
    )
    await held(host, "8p").click()
    await expect(river(guest, "far").get_by_role("img", name="8 dots")).to_be_visible()


async def test_the_board_draws_every_step_of_a_replay_forwards_in_motion_and_backwards(service, club, page):
    link = (await shelve(service, club.group, "zhuoji-robbed-kong", {0: club.host})).link()
    await page.goto(f"{club.url}/r/{link}?step=1")
    await expect(page.locator(".mj-hub")).to_be_visible()
    assert await page.evaluate(WALK, link) == []
