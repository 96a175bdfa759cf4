"""A club's own rules in the Mini App: editing them, their card, and playing the bids and the exchange."""

import re

import pytest
from playwright.async_api import expect

from engine.zhuoji import Rules
from engine.zhuoji.house_rules import PRESETS
from engine.zhuoji.tiles import parse
from tests.browser import test_mahjong
from tests.browser.conftest import button
from tests.browser.test_mahjong import action, discard, faces, held

speed, deal = test_mahjong.speed, test_mahjong.deal
settings, visit = test_mahjong.settings, test_mahjong.visit


async def test_an_admin_edits_rules_and_points_and_the_card_shows_them(service, club, page):
    await club.set_rules("zhuoji.dealer_streak on")
    room = await service.room_id(club.group)
    await page.goto(club.launch_url().replace("#", f"?club={room}#", 1))
    await button(page, "Catch-the-chicken mahjong").click()
    await expect(button(page, "Save")).to_be_disabled()

    await page.get_by_text("Bids and extras").click()
    await page.get_by_label("Plus three", exact=True).check()
    await expect(page.get_by_label("Dealer's streak", exact=True)).not_to_be_checked()
    await page.get_by_text("🔢 Points").click()
    field = page.get_by_role("textbox", name="All triplets", exact=True)
    await expect(page.get_by_role("textbox", name="Self-draw")).to_have_value("0")
    await expect(page.get_by_role("textbox", name="Earth dragon", exact=True)).to_be_hidden()
    await field.fill("51")
    await field.blur()
    await expect(page.locator(".toast")).to_have_text("All triplets takes a whole number from 2 to 50.")
    await field.fill("７")
    await page.get_by_role("button", name="Raise: All triplets").click()
    await expect(page.get_by_role("textbox", name="One-suit triplets")).to_have_value("18")
    await button(page, "Save").click()
    await expect(page.locator(".toast")).to_have_text("Saved.")
    assert (await service.room(club.group)).settings.rules["zhuoji"] == {
        "plus_three": True,
        "all_triplets_points": 8,
    }

    await button(page, "Catch-the-chicken mahjong").click()
    await button(page, "Tongren").click()
    await button(page, "Close").click()
    await button(page, "Keep editing").click()
    await expect(page.locator(".rules-editor")).to_contain_text("the defaults of one game server")
    await button(page, "Save").click()
    await expect(page.locator(".rules-editor")).to_have_count(0)
    assert (await service.room(club.group)).settings.rules["zhuoji"] == PRESETS["tongren"]

    await button(page, "Add a way").click()
    await page.locator(".club-name").fill("Half done")
    await page.keyboard.press("Escape")
    await button(page, "Discard them").click()
    await expect(page.locator("dialog")).to_have_count(0)

    await page.goto((await club.sandbox.ask(club.host, club.group, "/rules")).buttons[1].url)
    await expect(page.locator(".rules-chosen")).to_contain_text("the defaults of one game server")
    await expect(page.locator(".rules-own > li").first).to_have_text("All triplets58")
    await expect(page.locator(".rules-entry", has_text="One-suit dragon")).to_contain_text("36")


async def give(page, *tiles):
    for tile in tiles:
        await expect(action(page, "give")).to_be_disabled()
        await held(page, tile).click()
    await action(page, "give").click()


@pytest.mark.parametrize(
    "settings",
    [
        [
            "zhuoji.form two",
            *(f"zhuoji.{rule} on" for rule in ("bidding", "exchange", "earth_dragon", "plus_three")),
        ]
    ],
)
async def test_two_people_bid_exchange_unseen_and_win_what_the_wait_promised(club, page, visit, deal):
    tiles = Rules(form="two").tiles
    deal("1133559p224679s", "246789p1345678s", seats=2, draws="3s 5p 9s 5p 7p", tiles=tiles)
    host, guest = [await visit(person) for person in club.people[:2]]
    await button(guest, "Sit down").click()
    for window in (host, guest):
        await button(window, "Deal me in").click()
    watcher = await club.service.connect(club.people[2], await club.service.table_id(club.group), club.group)

    await button(host, "2").click()
    await expect(guest.get_by_role("img", name="Bid 2")).to_be_visible()
    await guest.keyboard.press("1")
    await watcher.until(lambda table: table["hand"]["view"]["phase"] == "exchange")
    await give(host, "9p", "7s", "9s")
    await expect(host.locator(".mj-given")).to_have_count(3)
    await give(guest, "4s", "6s", "3s")
    assert (await watcher.receive())["type"] in ("table", "play")
    seen = watcher.table["hand"]["view"]
    assert (seen["exchange"], seen["received"], [seat["hand"] for seat in seen["seats"]]) == (
        "right",
        [],
        [None] * 2,
    )

    await expect(host.locator(".mj-table.asked")).to_be_visible()
    await expect(held(host, "4s")).to_have_count(2)
    assert sorted(await faces(held(host))) == sorted(parse("113355p22334466s"))
    await discard(host, "3s")
    await discard(guest, "5p")
    await action(host, "pong").click()
    await discard(host, "3s")
    await expect(host.locator(".mj-worth")).to_have_text(re.compile(r"Earth dragon\D+26\D+26"))
    await discard(guest, "9s")
    await action(host, "win").click()
    await expect(host.locator(".mj-settlement")).to_contain_text("Earth dragon")
    paid = (await watcher.until(lambda table: (table["last"] or {}).get("view")))["settlement"]["payments"]
    assert [(one["reason"], one["points"]) for one in paid[:2]] == [("win", 23), ("bid", 3)]
