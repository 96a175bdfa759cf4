"""Around a mahjong match: agreeing on its terms, who hosts, leaving, and the standings."""

from playwright.async_api import expect

from service.games.zhuoji import lobby as waiting
from tests.browser import test_mahjong
from tests.browser.conftest import button, double_tap
from tests.browser.test_mahjong import held

speed, settings, visit = test_mahjong.speed, test_mahjong.settings, test_mahjong.visit


async def test_a_guest_is_asked_about_new_terms_and_may_take_over_from_a_silent_host(
    club, visit, monkeypatch
):
    monkeypatch.setattr(waiting, "SILENCE_SECONDS", 6000)
    host, guest = await visit(club.host), await visit(club.people[2])
    await expect(guest.get_by_role("banner").first).to_contain_text("Dice Club · Host: Alice")
    await double_tap(button(guest, "Sit down"))
    await expect(guest.get_by_text("(you)")).to_be_visible()

    await button(host.get_by_role("group", name="Stake"), "50").click()
    await expect(guest.get_by_role("alert")).to_contain_text("8 hands · 50 chips a point")
    await expect(host.get_by_text("Yet to accept")).to_be_visible()
    await expect(button(guest, "Start with computers")).to_be_hidden()

    monkeypatch.setattr(waiting, "SILENCE_SECONDS", 1)
    await button(guest, "Accept").click()
    await expect(host.get_by_text("Yet to accept")).to_be_hidden()
    await button(guest, "Start with computers").click()
    await expect(button(host, "Deal me in")).to_be_visible()


async def test_a_match_ends_when_its_only_person_leaves_and_the_standings_count_the_hands_played(club, visit):
    (page,) = await test_mahjong.start(visit, club.host)
    await expect(held(page).first).to_be_visible()
    await page.evaluate("""() => new MutationObserver(() => {
      window.offered ||= document.querySelector(".mj-action.back") !== null;
    }).observe(document.body, { childList: true, subtree: true })""")
    club.sandbox.say(club.host, club.group, "/leave")
    await double_tap(button(page, "Standings"))
    assert not await page.evaluate("offered")
    await expect(page.locator(".mj-panel > header")).to_contain_text("1 of 4 hands")
    await expect(button(page, "Rematch")).to_be_visible()
    await expect(page.locator(".mj-standings li", has_text="(you)")).to_contain_text("left early")
    await expect(page.locator(".mj-standings li:has([data-medal]):not(:has(.gain))")).to_have_count(0)
