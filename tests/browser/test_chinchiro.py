"""Chinchiro as people play it: in the sandbox's group chat, and at the Mini App's table."""

import asyncio
import json
import re
import sys

import pytest
from playwright.async_api import expect

from service.league.rewards import Rewards
from tests.browser.conftest import (
    AWKWARD_NAME,
    bet,
    button,
    chips,
    double_tap,
    events_of,
    last_link,
)
from tests.games import REWARDS

WATCH = """() => {
  window.seen = [];
  const text = (selector) => document.querySelector(selector)?.textContent ?? null;
  new MutationObserver(() => seen.push({
    dice: [...document.querySelectorAll(".die")].map((die) => Number(die.dataset.face)),
    told: text("[role=log]"), paid: text(".dice-paid"), wallet: text(".wallet b"),
    bettable: document.querySelector(".dice-chips").offsetWidth > 0,
  })).observe(document.body, { childList: true, subtree: true });
}"""
HOLD_THE_DICE = """() => {
  const { animate } = Element.prototype;
  Element.prototype.animate = function (...given) {
    const animation = animate.apply(this, given);
    animation.pause();
    return animation;
  };
}"""


async def verify(target):
    command = [sys.executable, "-m", "service", "verify", str(target)]
    process = await asyncio.create_subprocess_exec(*command, stdout=asyncio.subprocess.DEVNULL)
    return await process.wait()


@pytest.mark.parametrize("speed", [20])
async def test_three_people_play_in_a_group_and_the_result_links_to_a_replay_that_verifies(
    club, page, tmp_path, monkeypatch
):
    async def say(person, text):
        await page.get_by_role("group", name="Who you are").get_by_role("button", name=person.name).click()
        await page.get_by_role("textbox", name="Message").fill(text)
        await button(page, "Send").click()
        await expect(page.locator(".message.mine").last).to_contain_text(text)

    def links():
        found = (link for message in club.group.bot_messages for link in message.links)
        return list(dict.fromkeys(link for link in found if "/r/" in link))

    # Two lucky rounds can complete a daily task, whose reward would join the winnings in the wallet.
    monkeypatch.setattr(Rewards, "tasks_for", lambda *_: ())
    # The speed keeps the group's message rate out of the way; the clocks must not gain by it.
    await club.set_rules()
    await page.set_viewport_size({"width": 1100, "height": 800})
    await page.goto(f"{club.sandbox.url}/?as={club.host.name}&chat={club.group.id}")
    await say(club.host, "/chinchiro")
    for number in (1, 2):
        for person, typed in zip(club.people, ("100", "５０", "$20"), strict=True):
            await say(person, f"/bet {typed}")
        await say(club.host, "/deal")
        for person in club.people:
            await say(person, "/roll")
        await club.sandbox.until(lambda number=number: len(links()) == number)

    rounds = [await events_of(page, link) for link in links()]
    assert [event["chips"] for event in rounds[0] if event["type"] == "bet"] == [100, 50, 20]
    results = [next(event["net"] for event in events if event["type"] == "ended") for events in rounds]
    for person, first, second in zip(club.people, *results, strict=True):
        await say(person, "/wallet")
        await expect(page.get_by_role("article").last).to_contain_text(chips(10_000 + first + second))

    async with page.context.expect_page() as opening:
        await page.locator(f'a[href="{links()[0]}"]').first.click()
    replay = await opening.value
    await expect(button(replay, "Next step")).to_be_visible()
    await replay.keyboard.press("End")
    await expect(replay.locator(".dice-seats .dice-name")).to_have_text(
        [person.name for person in club.people]
    )
    await expect(replay.locator(".dice-paid")).to_have_text([chips(net, signed=True) for net in results[0]])

    altered = tmp_path / "altered.jsonl"
    record = await (await page.request.get(f"{links()[0]}.jsonl")).body()
    altered.write_bytes(record.replace(b'"chips":100', b'"chips":101', 1))
    assert await asyncio.gather(verify(links()[0]), verify(altered)) == [0, 1]


async def test_every_throw_is_shown_in_order_and_the_wallet_but_not_the_next_round_waits_for_it(club, page):
    await page.emulate_media(reduced_motion="no-preference")
    await club.sit_alone(page)
    await bet(page, "100")
    await page.evaluate(WATCH)
    await button(page, "Deal now").click()
    await page.locator(".dice-roll").click()
    await expect(button(page, "Same bet: 100")).to_be_visible()
    await expect(button(page, "Replay the last round")).to_be_visible()
    seen = await page.evaluate("seen")
    events = await events_of(page, await last_link(page))

    throws = [event["dice"] for event in events if event["type"] == "throw"]
    assert changes(each["dice"] for each in seen if each["dice"]) == changes(throws)
    assert {each["wallet"] for each in seen if each["paid"] is None} == {"9,500"}
    assert any(each["bettable"] and each["told"] and each["paid"] is None for each in seen)
    paid = next(event["chips"] for event in events if event["type"] == "paid")
    assert (seen[-1]["paid"], seen[-1]["wallet"]) == (chips(paid, signed=True), chips(10_000 + paid))


async def test_the_next_rounds_countdown_shows_while_the_last_rounds_dice_are_in_the_air(club, page):
    await page.emulate_media(reduced_motion="no-preference")
    await club.sit_alone(page)
    await page.evaluate(HOLD_THE_DICE)
    await bet(page, "100")
    await button(page, "Roll").click()
    await button(page, "Same bet: 100").click()
    await expect(page.locator(".dice-status")).to_contain_text("100")
    await expect(page.get_by_role("timer")).to_be_visible()
    await expect(button(page, "Skip")).to_be_visible()
    await expect(page.locator(".dice-paid")).to_have_count(0)


def changes(values):
    listed = list(values)
    return [value for before, value in zip([None, *listed], listed, strict=False) if value != before]


async def test_a_bet_is_made_of_chips_or_typed_and_a_bad_one_moves_nothing(club, page):
    await club.sit_alone(page)
    wallet, amount = page.locator(".wallet b"), page.get_by_label("Amount to bet")
    for typed, reason in (("1.5", "whole number"), ("4", "5"), ("501", "500")):
        await amount.fill(typed)
        await amount.press("Enter")
        await expect(page.get_by_role("alert")).to_have_text(re.compile(rf"\b{reason}\b"))
        await expect(amount).to_have_value(typed)
        await expect(wallet).to_have_text("10,000")

    await button(page, "Clear").click()
    for label in ("Add 50", "Add 10", "Add 5", "Bet 65"):
        await button(page, label).click()
    await expect(wallet).to_have_text("9,675")
    await bet(page, "＄１００")
    await expect(wallet).to_have_text("9,500")
    await button(page, "Withdraw").click()
    await expect(wallet).to_have_text("10,000")


async def test_the_amount_box_reads_what_bet_reads_and_stakes_what_its_button_shows(club, page):
    await club.sit_alone(page)
    wallet, amount = page.locator(".wallet b"), page.get_by_label("Amount to bet")
    for typed, shown in (("1k", "1,000"), ("max", "500"), ("一百", "100"), ("２０", "20"), ("100块", "100")):
        await amount.fill(typed)
        await expect(button(page, f"Bet {shown}")).to_be_visible()
    await button(page, "Bet 100").click()
    await expect(wallet).to_have_text("9,500")

    # Enter comes before the answer, and the answer only after the text has changed.
    held = asyncio.Queue()
    await page.route("**/api/amount", held.put)
    await amount.fill("两百")
    await expect(button(page, "Bet")).to_be_visible()
    await amount.press("Enter")
    late = await held.get()
    await amount.fill("30")
    async with page.expect_response("**/api/amount"):
        await late.continue_()
    await button(page, "Bet 30").click()
    await expect(wallet).to_have_text("9,850")
    await button(page, "Roll").click()
    await expect(button(page, "Replay the last round")).to_be_visible()
    events = await events_of(page, await last_link(page))
    assert [event["chips"] for event in events if event["type"] == "bet"] == [100, 30]
    # Playwright would log one that is left waiting, in whichever test is running by then.
    while not held.empty():
        await held.get_nowait().abort()


async def test_max_in_the_amount_box_is_what_the_wallet_can_cover(club, page):
    await club.sit_alone(page, "chinchiro.max_bet 5000")
    await bet(page, "100")
    await page.get_by_label("Amount to bet").fill("梭哈")
    await button(page, "Bet 2,000").click()
    await expect(page.locator(".wallet b")).to_have_text("0")


async def test_a_double_tap_does_one_thing_but_two_taps_on_a_chip_count_twice(club, page):
    await club.sit_alone(page)
    wallet = page.locator(".wallet b")
    await double_tap(button(page, "Add 10"))
    await double_tap(button(page, "Bet 20"))
    await expect(wallet).to_have_text("9,900")
    await button(page, "Add 50").click()
    await double_tap(button(page, "Clear"))
    await double_tap(button(page, "Menu"))
    await button(page, "Close").click()
    # Neither Deal now, Roll nor Withdraw, which each came under the finger, was pressed.
    await expect(wallet).to_have_text("9,900")
    await expect(button(page, "Deal now")).to_be_visible()
    await expect(button(page, "Roll")).to_be_enabled()


async def test_a_reward_is_named_as_it_moves_the_wallet(club, page, monkeypatch):
    task = REWARDS.tasks["dice_play"]._replace(goal=1)
    monkeypatch.setattr(Rewards, "tasks_for", lambda *_: (task,))
    await club.sit_alone(page)
    await bet(page, "10")
    await button(page, "Roll").click()
    await expect(page.get_by_role("alert")).to_have_text(re.compile(r"Task: Play .* of dice \+100"))
    await expect(page.locator(".dice-status")).to_contain_text("rewards +100")


async def test_a_command_whose_answer_is_lost_is_sent_again_and_counts_once(club, page):
    withdrawals = []

    def relay(browser_side):
        server = browser_side.connect_to_server()

        def forward(text):
            if '"withdraw"' in text:
                withdrawals.append(json.loads(text)["id"])
                if len(withdrawals) == 1:
                    server.on_message(lambda _lost: browser_side.close())
            server.send(text)

        browser_side.on_message(forward)

    await page.route_web_socket("**/api/socket", relay)
    await club.sit_alone(page)
    await bet(page, "100")
    await button(page, "Withdraw").click()
    await expect(page.locator(".wallet b")).to_have_text("10,000")
    await bet(page, "20")

    assert len(withdrawals) == 2
    assert withdrawals[0] == withdrawals[1]
    # A second withdrawal would have been refused, as there was no bet left.
    await expect(page.get_by_role("alert")).to_have_count(0)


@pytest.mark.parametrize("speed", [20])
async def test_the_mini_app_shows_the_groups_table_with_names_as_text(club, page):
    sandbox, awkward = club.sandbox, club.people[1]
    await club.set_rules()
    table = await sandbox.ask(club.host, club.group, "/chinchiro")
    # The first tap tells the bot which group this is, and the button then becomes a direct link.
    await sandbox.tap(club.host, table, "10")
    link = await sandbox.until(lambda: table.button("Open table").url)
    await page.goto(sandbox.launch(club.host, club.group, link).url)
    await expect(button(page, "Add 5")).to_be_visible()

    sandbox.say(awkward, club.group, "/bet 70")
    await expect(page.locator(".dice-seats .dice-name")).to_have_text([club.host.name, AWKWARD_NAME])
    await bet(page, "135")
    await sandbox.until(lambda: "135" in table.text)


async def test_a_closed_table_says_so_and_leads_home(club, page):
    await club.sit_alone(page)
    await button(page, "Menu").click()
    await button(page, "Close the table for everyone").click()
    await expect(page.get_by_role("alert")).to_have_text("The host closed the table.")
    await expect(button(page, "Add 5")).to_be_hidden()
    await button(page, "Home").click()
    await expect(button(page, "Play")).to_be_visible()
