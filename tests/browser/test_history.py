"""The history page, in a browser."""

import pytest
from playwright.async_api import expect

from service.history import pages
from service.web import history as routes
from tests.browser.conftest import AWKWARD_NAME, button, chips
from tests.service.history.playing import play_round, shelve


@pytest.fixture
def rows(page):
    return page.locator(".history-hand > .row")


async def open_history(page, club, tab="Hands"):
    await page.goto(club.launch_url())
    await page.get_by_role("button", name="History").click()
    if tab:
        await button(page, tab).click()
        await expect(button(page, tab)).to_have_attribute("aria-pressed", "true")


async def test_filters_narrow_the_hands_and_figures_and_outlast_a_replay(page, rows, service, sandbox, club):
    other = sandbox.group(AWKWARD_NAME, [club.host])
    await shelve(service, club.group, "zhuoji-kong-bloom", {2: club.host})
    await shelve(service, other, "zhuoji-declared", {1: club.host})
    await shelve(service, other, "chinchiro-friends", {1: club.host})
    await open_history(page, club, "Figures")
    mahjong = page.get_by_role("region", name="Mahjong")
    await expect(mahjong.locator("dd")).to_have_text(["50%", "50%", "50%", "1", "2", "1"])

    await page.get_by_label("Room", exact=True).select_option(label=AWKWARD_NAME)
    await expect(mahjong.locator("dd")).to_have_text(["0%", "100%", "0%", "0", "0", "0"])
    await page.get_by_label("Game", exact=True).select_option(label="Dice")
    await expect(mahjong).to_be_hidden()
    await button(page, "Hands").click()
    await page.get_by_label("Result").select_option(label="Lost")
    await expect(page.get_by_text("No hands match.")).to_be_visible()
    await page.get_by_label("Result").select_option(label="Won")
    await expect(rows).to_contain_text(["Shigoro"])

    await rows.click()
    await expect(button(page, "Play")).to_be_visible()
    await button(page, "Back").click()
    await expect(page.get_by_label("Result")).to_have_value("won")
    await expect(rows).to_contain_text(["+400"])


async def test_a_hand_opens_from_my_seat_and_a_reload_or_verifying_loses_no_place(page, rows, service, club):
    await shelve(service, club.group, "zhuoji-kong-bloom", {2: club.host})
    await open_history(page, club)
    await page.get_by_label("Result").select_option(label="Won")
    await expect(page.get_by_label("Result")).to_have_value("won")
    await rows.click()
    await page.get_by_role("slider", name="Step").fill("30")
    await button(page, "Result").click()
    await page.reload()
    await page.get_by_role("link", name="Verify").click()
    await page.wait_for_url("**/verify?*")
    await page.go_back()
    await expect(page.get_by_role("slider", name="Step")).to_have_value("30")
    await expect(page.locator(".mj-result").nth(2)).to_have_attribute("aria-pressed", "true")
    await button(page, "Share").click()
    await expect(page.locator(".code")).to_contain_text("?step=30&seat=2&open=1")
    await button(page, "Close").click()
    await button(page, "Back").click()
    await expect(page.get_by_label("Result")).to_have_value("won")


async def test_the_chart_reads_by_keyboard_and_the_ledger_downloads(page, rows, service, club, monkeypatch):
    monkeypatch.setattr(routes, "PAGE_HANDS", 4)
    hands = [await play_round(service, club.group, club.host) for _ in range(7)]
    await open_history(page, club, "Figures")
    won = chips(sum(hand.sealed_log().hand.net[0] for hand in hands), signed=True)
    balance = chips((await service.member(club.host, club.group)).chips)
    await expect(page.get_by_role("img", name=f"from 10,000 to {balance}")).to_be_visible()
    await expect(page.locator(".chart-readout > b")).to_have_text([won, balance])
    await page.get_by_role("slider", name="Balance").press("Home")
    await expect(page.locator(".chart-readout").last).to_contain_text("Welcome chips +10,000")

    async with page.expect_download() as downloading:
        await button(page, "Download the ledger (CSV)").click()
    assert "Dice Club,Welcome chips,10000" in (await (await downloading.value).path()).read_text("utf-8")

    await button(page, "Hands").click()
    await button(page, "Show more").click()
    nets = [chips(hand.sealed_log().hand.net[0], signed=True) for hand in reversed(hands)]
    await expect(rows.locator("b")).to_have_text(nets)
    await expect(button(page, "Show more")).to_be_hidden()
    await page.reload()
    await expect(rows.locator("b")).to_have_text(nets)


async def test_a_rare_hand_far_back_is_reached_in_steps(page, rows, service, club, monkeypatch):
    monkeypatch.setattr(pages, "MAX_SCANNED", 1)
    for title in ("zhuoji-declared", *["chinchiro-friends"] * 7):
        await shelve(service, club.group, title, {1: club.host})
    await open_history(page, club)
    await page.get_by_label("Result").select_option(label="Dealt in")
    await button(page, "Look further back").click()
    await expect(rows).to_contain_text(["Dealt in"])


async def test_a_newcomer_is_told_what_will_be_here(page, club):
    await open_history(page, club, None)
    await expect(page.get_by_text("Nothing here yet")).to_be_visible()


async def test_the_sheet_leads_down_to_a_hand_that_can_be_starred(page, service, club):
    host, awkward, ben = club.people
    first = await shelve(service, club.group, "zhuoji-kong-bloom", {2: host, 0: awkward})
    await shelve(service, club.group, "chinchiro-friends", {1: host, 0: ben})
    nets = first.sealed_log().hand.net
    await page.goto(club.launch_url(start=f"s{first.room}all"))
    await button(page, "Mahjong").click()
    expected = [chips(net, signed=True) for net in (nets[2], nets[0], nets[1] + nets[3])]
    await expect(page.locator(".scores .past-chips")).to_have_text(expected)
    async with page.expect_download() as downloading:
        await button(page, "CSV").click()
    assert f",1,{nets[2]}" in (await (await downloading.value).path()).read_text("utf-8")

    await button(page, "All games").click()
    await expect(page.locator(".match-card")).to_have_count(2)
    await page.locator(".scores-row", has_text=AWKWARD_NAME).click()
    await expect(page.locator(".match-card")).to_have_count(1)
    await page.locator(".match-card").click()
    await expect(page.locator(".totals-player.you")).to_contain_text("Big winner")
    async with page.expect_response("**/favourites"):
        await button(page, "Favourite").click()
    await page.locator("tbody th > button").click()
    await button(page, "Menu").click()
    await expect(button(page, "Favourite")).to_have_attribute("aria-pressed", "true")
    await button(page, "Close").click()
    for _ in range(2):
        await button(page, "Back").click()
    await expect(page.get_by_role("heading", name=f"{AWKWARD_NAME}’s matches")).to_be_visible()

    await page.get_by_title("Choose a period").click()
    await page.get_by_label("From").fill("2020-02-29")
    await button(page, "Show").click()
    await expect(page.get_by_text("No hands were finished")).to_be_visible()
    await button(page, "Later").click()
    await expect(page.locator(".scores")).to_be_visible()

    await button(page, "History").click()
    await page.get_by_label("Opponent").select_option(label="Ben")
    await expect(page.locator(".match-card")).to_have_count(1)
    await button(page, "Favourites").click()
    await expect(page.locator(".history-hand")).to_contain_text([expected[0]])
