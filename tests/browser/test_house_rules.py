"""Both games under a room's own rules: at the table, in the viewer and on the rules page."""

import re
from importlib import import_module

import pytest
from playwright.async_api import expect

from engine.chinchiro import Rules as DiceRules
from engine.chinchiro.events import Throw
from engine.chinchiro.hands import hand_of
from engine.zhuoji import Rules
from service.games.chinchiro.rulebook import figures
from tests.browser import test_mahjong
from tests.browser.conftest import AWKWARD_NAME, bet, button, events_of, last_link
from tests.browser.test_mahjong import action, discard, faces, held, open_replay, start
from tests.service.history.playing import shelve

speed, deal = test_mahjong.speed, test_mahjong.deal
settings, visit = test_mahjong.settings, test_mahjong.visit


@pytest.fixture
def throws(monkeypatch, unwitnessed):
    """The list of the next turns' dice. None is a spill."""
    coming, thrown = [], {}

    def turn(seat, _rules, draws):
        # A turn is also tried at the lock, and a transaction may run again. Each must get the same dice.
        key = draws.__self__.opened.hand, seat
        if key not in thrown:
            thrown[key] = coming.pop(0)
        dice = thrown[key]
        return [Throw(seat, dice or (2, 4, 6), spilled=not dice)], hand_of(dice) if dice else "no_hand"

    monkeypatch.setattr(import_module("engine.chinchiro.decide"), "_turn", turn)
    return coming


@pytest.mark.parametrize("settings", [["zhuoji.form three_void", "zhuoji.black_chicken on"]])
async def test_three_seats_name_void_suits_in_secret_and_must_discard_them_first(club, visit, deal):
    deal("123m456m789m8p456s", "147m147p14679s99m", seats=3, draws="8p")
    watcher = await visit(club.people[2])
    await expect(watcher.locator(".house-rules")).to_have_text(
        "House rules · 3 seats, void suit · Black chicken"
    )
    await watcher.close()
    host, guest = await start(visit, *club.people[:2], seats=3)
    await button(host, "Dots: you hold 2").click()
    await expect(host.locator(".mj-ask")).to_contain_text("Your void suit: Dots")
    await expect(guest.locator(".mj-badge.void")).to_have_count(0)
    await guest.keyboard.press("3")

    await expect(guest.locator(".left").get_by_role("img", name="Void suit: Dots")).to_be_visible()
    await expect(host.locator(".right").get_by_role("img", name="Void suit: Bamboo")).to_be_visible()
    await expect(host.locator(".mj-ask")).to_have_text("Your turn: void suit first")
    assert await faces(host.locator(".playable")) == ["8p", "8p"]
    assert await faces(host.get_by_role("group", name="Chickens")) == ["1s", "8p"]
    await discard(host, "8p")
    await expect(guest.locator(".left").get_by_role("img", name="Black hero")).to_be_visible()


async def test_two_seats_see_three_flipped_chickens_a_repeat_and_then_the_wind(club, page, deal):
    rules = ("up_and_down", "own_chicken", "wind_chicken", "dealer_streak")
    await club.set_rules("zhuoji.form two", *(f"zhuoji.{rule} on" for rule in rules))
    visit = await club.open_table(page, "/mahjong", "8 hands")
    stacking = {"seats": 2, "tiles": Rules(form="two").tiles}
    deal("123456789p2345s", draws="5s2s", **stacking)
    await start(visit, club.host, seats=2)
    await action(page, "win").click()
    flip = page.locator(".mj-settlement .mj-flip")
    await expect(flip).to_contain_text("Golden chicken")
    assert sorted(await faces(flip)) == ["1s", "2s", "2s", "3s"]
    await expect(flip.locator(".golden")).to_have_attribute("data-tile", "1s")

    deal("123456789p2345s", draws="5s5p", **stacking)
    await button(page, "Next hand").click()
    await expect(page.get_by_role("img", name="Dealer, kept once")).to_be_visible()
    await action(page, "win").click()
    await expect(flip).to_contain_text("Blown away")
    await expect(page.locator(".mj-bill")).to_contain_text("Dealer's streak")
    await open_replay(page)
    await expect(page.locator(".house-rules")).to_contain_text("2 seats, 2 suits · Up and down")
    await button(page, "Moments").click()
    await page.get_by_role("button", name="The flip").click()
    await expect(page.locator(".viewer-caption")).to_contain_text("blows every chicken away")


async def test_waits_say_what_they_pay_and_whether_they_need_the_pass(club, visit, deal):
    deal("1111m234p567p23s9s", draws="9s", replacements="5m")
    (page,) = await start(visit, club.host)
    await held(page, "1m").first.click()
    await expect(page.locator(".mj-worth > *")).to_have_text(
        ["Plain hand", "Self-draw 2 each", "Discard: no pass"]
    )
    await expect(page.locator(".near").get_by_role("img", name="No pass")).to_be_visible()

    await action(page, "kong").click()
    await held(page, "5m").click()
    await expect(page.locator(".mj-wait")).to_have_text(["×4", "×4"])
    await expect(page.locator(".mj-worth > *").last).to_have_text("Discard 1")
    for name in ("You hold the pass", "1 bean (kong) so far"):
        await expect(page.locator(".near").get_by_role("img", name=name)).to_be_visible()


async def test_the_viewer_keeps_a_void_suit_secret_from_the_other_seats(service, club, page):
    link = f"{club.url}/r/{(await shelve(service, club.group, 'zhuoji-void-suit', {0: club.host})).link()}"
    events = await events_of(page, link)
    step, first = next((step, event) for step, event in enumerate(events, 1) if event["type"] == "void")
    caption = page.locator(".viewer-caption")
    await page.goto(f"{link}?step={step}&seat={(first['seat'] + 1) % 3}")
    await expect(caption).to_have_text(re.compile("names a void suit$"))
    for _ in range(3):
        await button(page, "Next step").click()
    await expect(caption).to_contain_text("The void suits are shown")
    await expect(page.locator(".mj-badge.void")).to_have_count(3)
    await page.goto(f"{link}?step={step}&seat={first['seat']}")
    await expect(caption).to_contain_text("names a void suit: ")


async def test_a_player_banks_loses_at_once_and_the_next_one_passes(service, club, page, throws):
    await club.set_rules("chinchiro traditional", "chinchiro.max_bet 1000")
    await service.set_chips(club.people[1], club.group, 1000)
    visit = await club.open_table(page, "/chinchiro", "10")
    host, banker = [await visit(person) for person in club.people[:2]]
    await expect(banker.locator(".house-rules")).to_contain_text("Largest bet 1,000 · Traditional deal")
    await host.set_viewport_size({"width": 640, "height": 360})
    await expect(button(host, "Bank with 10,000")).to_be_visible()
    words, row = [await host.locator(part).bounding_box() for part in (".dice-bank > p", ".dice-bank")]
    assert words["height"] <= row["height"]
    await button(banker, "Bank with 1,000").click()
    await expect(host.locator(".dice-bank")).to_contain_text(f"{AWKWARD_NAME} banks, and can cover 190 more")
    await expect(host.get_by_label("Amount to bet")).to_have_attribute("placeholder", "5–200")
    await expect(banker.get_by_label("Amount to bet")).to_be_hidden()
    await bet(host, "50")

    throws.append((1, 2, 3))
    await button(banker, "Deal now").click()
    await expect(host.locator(".dice-call")).to_contain_text(f"{AWKWARD_NAME} loses at once")
    await expect(host.locator(".dice-paid")).to_have_text(["−100", "+100"])
    await expect(banker.locator(".wallet b")).to_have_text("900")
    await expect(banker.locator(".dice-bank")).to_have_text("The bank is offered to Alice.")
    await button(host, "Pass").click()
    await expect(button(banker, "Bank with 900")).to_be_visible()

    link = await last_link(host)
    await host.goto(f"{link}?step={len(await events_of(host, link)) - 1}")
    await expect(host.locator(".viewer-caption")).to_have_text(
        f"{AWKWARD_NAME}'s bank: −100. The bank moves on."
    )


async def test_a_spill_lies_outside_the_bowl_and_the_hands_follow_the_rooms_rules(club, page, throws):
    await club.set_rules("chinchiro.spill_percent 10", "chinchiro.max_bet 100")
    await (await club.open_table(page, "/chinchiro", "10"))(club.host)
    await expect(page.locator(".dice-chip:visible")).to_have_text(["1", "5", "10", "50", "100"])
    throws.append(None)
    await button(page, "Deal now").click()
    await expect(page.locator(".dice-call")).to_have_text("DealerSpill")
    bowl, die = [await page.locator(part).first.bounding_box() for part in (".bowl", ".die")]
    across, down = (
        die[start] + die[size] / 2 - bowl[start] - bowl[size] / 2
        for start, size in (("x", "width"), ("y", "height"))
    )
    assert abs(complex(across, down)) > bowl["width"] / 2
    assert die["x"] + die["width"] < 360

    await button(page, "Hands and payouts").click()
    no_hand = figures(DiceRules(spill_percent=10)).hands[-2].chance.percent
    await expect(page.locator(".rules-entry", has_text="No hand")).to_contain_text(f"{no_hand:.2f}%")
    await button(page, "All the rules and odds").click()
    await expect(page.locator(".changed")).to_contain_text(["5 to 100 chips", "10% of throws spill"])


async def test_the_rules_page_shows_the_links_rules_and_marks_what_they_change(club, page):
    await page.goto(f"{club.url}/rules?game=zhuoji&form=two&low_table=true&black_chicken=true&stake=20")
    seven_pairs = page.locator(".rules-entry", has=page.get_by_text("Seven pairs", exact=True))
    await expect(seven_pairs.locator(".rules-value")).to_have_text("◇7")
    await expect(page.locator(".rules-entry.changed > .grow > b")).to_have_text(
        [
            *("Seven pairs", "Dragon seven pairs", "One-suit seven pairs", "One-suit dragon"),
            *("Black chicken", "Black hero", "Black responsibility"),
        ]
    )
    await expect(page.get_by_role("region", name="Chips")).to_contain_text("Each hand holds 2,000")
    assert not [tile for tile in await faces(page) if tile.endswith("m")]

    await button(page, "Chinchiro").click()
    await expect(page.get_by_role("region", name="Odds")).to_contain_text("exactly zero")
    await expect(page.locator(".changed")).to_have_count(0)

    await page.goto(f"{club.url}/rules?game=chinchiro&traditional=true")
    edge = figures(DiceRules(traditional=True)).dealer_edge.percent
    await expect(page.get_by_role("region", name="Odds")).to_contain_text(f"{abs(edge):.2f}% of what is bet")

    await page.goto(f"{club.url}/rules?game=chinchiro&spill_percent=<b>")
    await expect(page.get_by_role("alert")).to_contain_text("a rule that doesn't exist")
    await page.get_by_role("link", name="Standard rules").click()
    await expect(page.get_by_role("region", name="Odds")).to_be_visible()
