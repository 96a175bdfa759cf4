"""The luck page, and the replay's marks, in a browser."""

from playwright.async_api import expect

from tests.browser.conftest import AWKWARD_NAME, button
from tests.service.history.playing import shelve
from tests.service.history.test_luck import an_evening


async def test_the_luck_page_leads_to_a_passed_win_whose_replay_marks_the_moves_made_for_people(
    page, service, club
):
    host, awkward, ben = club.people
    hand = await shelve(service, club.group, "zhuoji-passed-win", {0: ben, 1: awkward})
    await page.goto(club.launch_url(ben, start=f"l{hand.room}all"))
    await expect(page.get_by_role("heading", name="Too few hands to tell")).to_be_visible()

    await an_evening(service, hand.room, club.people)
    await page.reload()
    await expect(page.locator(".luck-measure .luck-strip")).not_to_have_count(0)
    await page.locator(".luck-person", has_text=host.name).click()
    await expect(page.locator(".luck-whose")).to_contain_text(f"{host.name}9 hands")
    await page.locator(".luck-balance", has_text=AWKWARD_NAME).click()
    await expect(page.locator("dialog .past-chips").first).to_be_visible()
    await button(page, "Close").click()

    await page.locator(".luck-pass", has_text="Ben, on tiles").click()
    await page.locator("dialog .row").click()
    caption = page.locator(".viewer-caption")
    await expect(caption).to_have_text("Player 1 passes up a win on a tile from Player 2")
    await button(page, "Moments").click()
    for maker in ("The computer, for Player 1", "The clock, for Player 2"):
        await page.locator(".viewer-panel .row", has_text=maker).first.click()
        await expect(caption).to_contain_text(maker)
    await button(page, "Back").click()
    await expect(page.locator(".luck-whose")).to_contain_text(host.name)
