"""The replay viewer, on hands that were really played."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.conftest import (
    AWKWARD_NAME,
    async_fixture,
    bet,
    button,
    double_tap,
    events_of,
    finish_round,
)

BYTES_LOADED = "performance.getEntries().reduce((sum, entry) => sum + (entry.encodedBodySize ?? 0), 0)"


@async_fixture
async def link(service, sandbox):
    """A round of dice, played by a person with an awkward name."""
    seat = await open_table(service, sandbox.person(AWKWARD_NAME), game="chinchiro")
    await seat.send("bet", chips=100)
    await seat.send("deal")
    await seat.send("roll")
    return await first_replay(service, seat)


async def open_table(service, person, **terms):
    _, opened = await service.post("/api/tables", await service.sign_in(person), json=terms)
    return await service.connect(person, opened["table"])


async def first_replay(service, seat):
    link = await seat.until(lambda table: table["last"] and table["last"]["link"])
    await seat.socket.close()
    return f"{service.origin}/r/{link}"


async def swipe(page, start, end):
    await page.mouse.move(start, 200)
    await page.mouse.down()
    await page.mouse.move(end, 205)
    await page.mouse.up()


async def test_a_link_keeps_its_place_through_a_reload_and_back_but_opens_afresh_when_followed(link, page):
    step = page.get_by_role("slider", name="Step")
    await page.goto(f"{link}?step=2")
    await double_tap(button(page, "Next step"))
    await page.reload()
    await page.get_by_role("link", name="Verify").click()
    await page.wait_for_url("**/verify?*")
    await page.go_back()
    await expect(step).to_have_value("4")
    await page.goto(f"{link}?step=3")
    await expect(step).to_have_value("3")


async def test_hiding_names_says_which_seed_words_of_format_1_stay(format_1, service, alice, page):
    seat = await open_table(service, alice, game="chinchiro")
    for command, values in (
        ("bet", {"chips": 10}),
        ("entropy", {"text": "I am Alice"}),
        ("deal", {}),
        ("roll", {}),
    ):
        await seat.send(command, **values)
    await page.goto(await first_replay(service, seat))
    await button(page, "Share").click()
    await expect(page.locator("label", has_text="Hide names")).to_contain_text(
        "stay in the record: I am Alice"
    )


async def test_names_that_are_equal_unseen_long_or_right_to_left_keep_to_their_place(link, page):
    await page.goto(link)
    await expect(button(page, "Next step")).to_be_visible()
    names = ["Sam", "ｓａｍ\u200b", "\u3164\u2800", "W" * 64, "\u202eדן"]
    shown = await page.evaluate(
        """async (names) => {
          const { playerName } = await oyako.load("core/texts.js");
          return names.map((_, seat) => playerName(names.map((name) => ({ name })), seat));
        }""",
        names,
    )
    assert shown == ["①\xa0Sam", f"②\xa0{names[1]}", "Player 3", "W" * 14 + "…", "\u2068דן\u2069"]


async def test_buttons_keys_swipes_and_the_scrubber_all_seek_without_a_request(link, page):
    events = await events_of(page, link)
    scored = [step for step, event in enumerate(events, 1) if event["type"] == "scored"]
    await page.goto(f"{link}?step=3")
    # The art is the last thing to load.
    await expect(page.locator("#dice-bowl, #icons-play")).to_have_count(2)
    slider, requests = page.get_by_role("slider"), []
    page.on("request", lambda request: requests.append(request.url))
    await expect(page.get_by_role("status")).to_have_text(f"{AWKWARD_NAME} bets 100")

    for move, step in (
        (button(page, "Next step").click, 4),
        (button(page, "Previous step").click, 3),
        (button(page, "Next moment").click, scored[0]),
        (lambda: page.keyboard.press("ArrowDown"), scored[1]),
        (button(page, "Previous moment").click, scored[0]),
        (lambda: page.keyboard.press("End"), len(events)),
        (lambda: page.keyboard.press("ArrowRight"), len(events)),
        (lambda: slider.fill("2"), 2),
        (lambda: swipe(page, 280, 80), 3),
        (lambda: swipe(page, 80, 280), 2),
    ):
        await move()
        await expect(slider).to_have_value(str(step))

    await button(page, "Moments").click()
    await page.get_by_role("button", name="Dealer:").click()
    dice = await page.locator(".die").evaluate_all("dice => dice.map((die) => Number(die.dataset.face))")
    assert dice == events[scored[0] - 2]["dice"]
    assert requests == []


async def test_a_bare_link_plays_by_itself_to_the_end(link, page):
    await page.emulate_media(reduced_motion="no-preference")
    await page.goto(link)
    await button(page, "Pause").click()
    for speed in ("1×", "2×"):
        await button(page, f"Speed {speed}").click()
    await button(page, "Play").click()
    await expect(page.get_by_role("status")).to_contain_text("Finished")
    await expect(button(page, "Play")).to_be_visible()


async def test_a_shared_link_carries_the_step_and_can_hide_names(link, page):
    await page.goto(f"{link}?step=3")
    await button(page, "Share").click()
    await expect(page.locator(".code")).to_have_text(f"{link}?step=3")
    await page.get_by_label("Hide names").check()
    nameless = await page.locator(".code").text_content()
    assert link not in nameless
    async with page.expect_download() as downloading:
        await button(page, "Save picture").click()
    picture = await downloading.value
    assert picture.url == f"{nameless.partition('?')[0]}.hand.png?lang=en"
    assert (await picture.path()).read_bytes().startswith(b"\x89PNG")

    await page.goto(nameless)
    await expect(page.get_by_role("status")).to_have_text("Player 1 bets 100")
    await button(page, "Share").click()
    await expect(page.get_by_label("Hide names")).to_be_disabled()


async def test_the_viewer_downloads_the_record_switches_language_and_leads_to_verification(link, page):
    await page.goto(f"{link}?step=3&seat=99#tgWebAppVersion=8.0")
    await button(page, "Menu").click()
    async with page.expect_download() as downloading:
        await button(page, "Download this record").click()
    saved = await (await downloading.value).path()
    assert saved.read_bytes() == await (await page.request.get(f"{link}.jsonl")).body()

    await button(page, "简体中文").click()
    await expect(page.get_by_role("status")).to_have_text(f"{AWKWARD_NAME} 下注 100")
    await page.get_by_role("link", name="验证").click()
    await expect(page).to_have_url(re.compile(rf"/verify\?link={link.rpartition('/')[2]}$"))


async def test_the_mini_app_replays_the_last_round_and_its_neighbours_and_returns_to_the_table(club, page):
    await club.sit_alone(page)
    for typed in ("10", "20"):
        await bet(page, typed)
        await finish_round(page)
    await button(page, "Replay the last round").click()
    await expect(page.get_by_role("heading")).to_have_text("Round 2")
    await button(page, "Hands").click()
    await page.get_by_role("button", name="Round 1").click()
    await expect(page.get_by_role("heading")).to_have_text("Round 1")
    await button(page, "Back").click()
    await expect(button(page, "Same bet: 20")).to_be_visible()


async def test_an_unknown_link_gets_a_helpful_page(club, page):
    response = await page.goto(f"{club.url}/r/nosuchlink")
    assert response.status == 404
    await expect(page.get_by_role("heading")).to_have_text("No replay at this link")
    await expect(page.get_by_role("link", name="Verify a record")).to_be_visible()


@pytest.mark.parametrize("speed", [200])
async def test_a_mahjong_replay_loads_under_150_kb_and_shows_one_seat_or_all(service, alice, page):
    seat = await open_table(service, alice, game="zhuoji", quick=True)
    await seat.send("auto", on=True)
    link = await first_replay(service, seat)

    await page.goto(f"{link}?step=20&seat=2", wait_until="networkidle")
    await expect(page.get_by_role("slider")).to_have_value("20")
    assert 20_000 < await page.evaluate(BYTES_LOADED) < 150_000

    tiles = page.locator(".stage use")
    one_hand = await tiles.count()
    await button(page, "Share").click()
    await expect(page.locator(".code")).to_have_text(page.url)
    await button(page, "Close").click()
    await button(page, "Point of view").click()
    await page.get_by_label("Show all hands").check()
    assert await tiles.count() > one_hand + 20
