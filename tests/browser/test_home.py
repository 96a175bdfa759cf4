"""What play has earned, as the home page shows it."""

import json

from playwright.async_api import expect

from service.league import events
from tests.browser import test_house_rules
from tests.browser.conftest import AWKWARD_NAME, button
from tests.service.history.playing import play_round

throws = test_house_rules.throws


async def test_a_room_shows_its_event_tasks_streak_and_rankings(service, club, page, throws):
    await club.set_rules()
    room = await service.room_id(club.group)
    await service.store.transact(room, lambda t: events.open_event(t, "chinchiro", 1, 0, None))
    throws += [(2, 2, 3), (2, 2, 5), (4, 5, 6)]
    await play_round(service, club.group, *club.people[:2])
    token = await service.sign_in(club.host)
    answer = await service.get(f"/api/rooms/{room}/tasks", headers={"Authorization": f"Bearer {token}"})
    tasks = json.loads(answer.data)["tasks"]

    await page.goto(club.launch_url())
    card = page.get_by_role("region", name="Dice Club")
    await card.get_by_text("Today's tasks: 0/3").click()
    progress = [f"{task['progress']}/{task['goal']}" for task in tasks]
    await expect(card.locator(".league-goal > .hint")).to_have_text([*progress, "1/3", "1/25"])
    await expect(card.get_by_role("button", name="Rankings")).to_contain_text("No. 2")

    await card.get_by_role("button", name="Chinchiro Cup").click()
    await expect(button(page, "Event")).to_have_attribute("aria-pressed", "true")
    await button(page, "All time").click()
    await expect(button(page, "All time")).to_have_attribute("aria-pressed", "true")
    await expect(page.locator(".league-boards .row")).to_have_text([f"1{AWKWARD_NAME}+200", "2Alice+100"])
    await button(page, "Close").click()

    await page.get_by_role("link", name="Learn mahjong").click()
    await expect(page).to_have_url(f"{club.url}/learn")
