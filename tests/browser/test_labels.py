"""No label is cut off on a phone 360 px wide, in any language, even with text twice the size."""

from pathlib import Path

import pytest
from playwright.async_api import expect

from engine.zhuoji.house_rules import CHOICES
from service.texts import LANGUAGES, Texts
from tests.browser import test_house_rules, test_mahjong
from tests.browser.conftest import button
from tests.browser.test_mahjong import action, held

speed, deal, throws = test_mahjong.speed, test_mahjong.deal, test_house_rules.throws

CLIPPED = Path(__file__).with_name("clipped.js").read_text()
ENLARGE = Path(__file__).with_name("large_text.js").read_text()
# The walk has no steps for the two rules that ask a question before the first turn.
EVERY_MAHJONG_RULE = [
    f"zhuoji.{rule} on" for rule in CHOICES if rule not in ("form", "fixed_bid", "bidding", "exchange")
]


class Walk:
    """Goes through the Mini App by the words of one language, noting what doesn't fit."""

    def __init__(self, page, language):
        self.page, self.words, self.faults = page, Texts(language), {}

    async def tap(self, key):
        await button(self.page, self.words(key)).last.click()

    async def look(self, screen, selector):
        await expect(self.page.locator(selector).first).to_be_visible()
        for times in (2, 1):
            await self.page.evaluate(ENLARGE, times)
            if clipped := await self.page.evaluate(CLIPPED):
                self.faults[screen, times] = clipped

    async def sheet(self, key, selector="dialog"):
        await self.tap(key)
        await self.look(key, selector)
        await self.tap("web.close")


async def see_the_other_pages(walk, club, link):
    """In English only, whose words are the longest, since each page takes a while to load."""
    page = walk.page
    await page.goto(f"{club.url}/app?history")
    await walk.look("history", ".match-card")
    await page.locator(".match-card").first.click()
    await walk.look("match", ".hands-grid")
    room = await club.service.room_id(club.group)
    await page.goto(f"{club.url}/app?sheet={room}")
    await walk.look("sheet", ".scores-summary")
    await page.locator(".scores-luck").click()
    await walk.look("luck", ".luck-dial")
    await page.goto(f"{club.url}/app?club={room}")
    await walk.look("club", ".club")
    await walk.tap("game.zhuoji")
    await walk.look("editor", ".rules-editor")
    await page.goto(f"{club.url}/verify?link={link}")
    await walk.look("verify", ".verdict")
    await page.goto(f"{club.url}/learn")
    await walk.look("lesson", ".lesson-welcome")
    await walk.tap("lesson.skip")
    await walk.look("farewell", ".lesson-farewell")


@pytest.mark.parametrize("language", LANGUAGES)
async def test_the_main_screens_fit(service, club, page, deal, throws, language):
    await service.post("/api/language", await service.sign_in(club.host), json={"language": language})
    await club.set_rules(
        "chinchiro wild", "chinchiro.traditional on", "zhuoji.form three_void", *EVERY_MAHJONG_RULE
    )
    walk = Walk(page, language)

    await (await club.open_table(page, "/chinchiro", "50"))(club.host)
    await walk.look("betting", ".dice-bank button:visible")
    await walk.sheet("web.menu")
    await walk.sheet("web.fair")
    await walk.sheet("talk.title")
    await walk.tap("dice.ranking")
    await walk.look("hands", ".rules-entry")
    await walk.sheet("rules.in_full", ".rules")
    throws += [(2, 2, 3), (1, 1, 1)]
    await walk.tap("dice.deal")
    await walk.look("rolling", ".dice-roll")
    await walk.tap("dice.roll")
    await walk.sheet("dice.share_last")
    await page.locator(".dice-bank .primary").click()
    await walk.look("banking", ".dice-banker")
    await walk.tap("web.back")
    await walk.look("home", ".hall .league button")
    await page.locator(".hall .league button").last.click()
    await walk.look("rankings", ".league-place")

    deal("1112345678999p", seats=3, draws="9s1m1m5p")
    await (await club.open_table(page, "/mahjong", "8 hands"))(club.host)
    await walk.look("lobby", ".mj-terms")
    await button(page.get_by_role("group", name=walk.words("term.hands")), "1").click()
    await walk.sheet("rules.title", ".rules")
    await walk.tap("mahjong.fill")
    await walk.look("ready", ".mj-commitment")
    await walk.tap("mahjong.ready")
    await walk.look("void", ".mj-action.void")
    await action(page, "void").first.click()
    await held(page, "9s").and_(page.locator(".playable")).click()
    await walk.look("waits", ".mj-wait")
    await walk.sheet("mahjong.options")
    await walk.sheet("web.back")
    await action(page, "declare").click()
    await walk.look("declaring", ".mj-advice")
    await held(page, "9s").click()
    await action(page, "win").click()
    await walk.look("result", ".mj-bill")
    await page.locator(".mj-line summary").first.click()
    await walk.look("rule", ".mj-rule")
    await walk.tap("mahjong.replay")
    await page.get_by_role("slider").press("End")
    await walk.look("viewer", ".mj-flipped > *")
    for index, tab in enumerate(await page.locator(".viewer-tabs button").all()):
        await tab.click()
        await walk.look(f"panel {index}", ".viewer-panel")
    await walk.sheet("web.menu")
    link = page.url.partition("replay=")[2]

    await walk.tap("web.back")
    await walk.look("standings", ".mj-standings")
    if language == "en":
        await see_the_other_pages(walk, club, link)
    assert walk.faults == {}

    await page.locator(".button").first.evaluate("""(button) => {
      button.style.setProperty("max-width", "20px");
      button.textContent = "Far too long";
    }""")
    assert "Far too long" in await page.evaluate(CLIPPED)
