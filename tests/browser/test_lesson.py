"""The guided first hand, as a newcomer plays it."""

from playwright.async_api import expect

from replays.texts import catalog
from replays.zhuoji.lesson.steps import steps
from tests.browser.conftest import button

STEPS = steps()
NAMES = [step.name for step in STEPS]

# Steps back from the last page. A fault is words that don't fit, or a thing pointed at that can't be seen.
SURVEY = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const isCramped = (part) =>
    part.scrollHeight > part.clientHeight + 1 || part.scrollWidth > part.clientWidth + 1;
  const isCovered = (part) => {
    const { x, y, width, height } = part.getBoundingClientRect();
    const top = document.elementFromPoint(x + width / 2, y + height / 2);
    return !part.contains(top) && !(part.matches(".mj-tray") && top.closest(".mj-table"));
  };
  const [back, found] = [document.querySelector(".lesson-coach nav > button"), []];
  while (!back.disabled) {
    back.click();
    const faults = [
      ...all(".lesson-words, .lesson-coach nav, .lesson-card").filter(isCramped),
      ...all(".pointed, .wanted").filter(isCovered),
    ];
    found.unshift({ faults: faults.map((part) => part.outerHTML), pointed: all(".pointed").length });
  }
  return found;
}"""


def heading(page):
    return page.locator(".lesson-words h2")


def held(page, kind):
    return page.locator(f".mj-hand button[data-tile='{kind}']").first


async def open_at(page, sandbox, name):
    """As after a reload, which keeps the learner's place."""
    await page.add_init_script(f"history.replaceState({{ step: {NAMES.index(name)} }}, '')")
    await page.goto(f"{sandbox.origin}/learn")
    await expect(heading(page)).to_have_text(catalog("en")[f"lesson.{name}"])


async def test_a_stranger_with_no_good_launch_data_plays_the_whole_hand_and_is_sent_to_the_bot(page, sandbox):
    await page.goto(f"{sandbox.origin}/learn#tgWebAppData=hash%3D00")
    for step in STEPS:
        await expect(heading(page)).to_have_text(catalog("en")[f"lesson.{step.name}"])
        if step.name == "paid_win":
            await expect(page.locator(".mj-points b")).to_have_text(["+19", "−7", "−4", "−8"])
        if step.move:
            await page.locator(".wanted").click(click_count=2 if step.spare else 1)
        else:
            await page.keyboard.press("Enter")
    link = page.get_by_role("link", name="Play in Telegram")
    await expect(link).to_have_attribute("href", f"https://t.me/{sandbox.username}?start=quick")


async def test_nothing_is_cut_off_or_covered_in_any_language_either_way_up(page, sandbox):
    await page.goto(f"{sandbox.origin}/learn")
    for language, name in (("zh", "简体中文"), ("ja", "日本語"), ("en", "English")):
        for width, height in ((360, 640), (640, 360)):
            await page.set_viewport_size({"width": width, "height": height})
            await page.locator(".mj-strip > .icon-button").click()
            # Choosing a language draws the lesson anew at the place that was kept.
            await page.evaluate("step => history.replaceState({ step }, '')", len(STEPS))
            await button(page, name).click()
            await expect(page.locator(".lesson-farewell h2")).to_have_text(catalog(language)["lesson.done"])
            for step, found in zip(STEPS, await page.evaluate(SURVEY), strict=True):
                assert found["faults"] == [], (language, width, step.name)
                assert found["pointed"] >= len(step.spots) + len(set(step.held)) + len(step.lines), step.name


async def test_a_wrong_tile_is_explained_and_the_right_one_still_works(page, sandbox):
    await open_at(page, sandbox, "discard")
    await held(page, "2m").dblclick()
    await expect(page.locator(".lesson-words")).to_contain_text("Keep 2 characters")
    await held(page, "5p").click()
    await expect(page.locator(".lesson-words")).to_contain_text("5 dots could go too")
    await held(page, "9s").dblclick()
    await expect(page.locator(".near .mj-river [data-tile]")).to_have_attribute("data-tile", "9s")


async def test_a_wrong_claim_is_explained_and_going_back_asks_again(page, sandbox):
    await open_at(page, sandbox, "kong")
    for wrong, why in (("pong", "gives no pass"), ("pass", "leave you without the pass")):
        await page.locator(f".mj-action.{wrong}").click()
        await expect(page.locator(".lesson-words")).to_contain_text(why)
    for _ in range(2):
        await page.locator(".mj-action.kong").click()
        await expect(heading(page)).to_have_text("A kong is also a bean")
        await button(page, "Back").click()
    await button(page, "Skip lesson").click()
    await button(page, "Back").click()
    await expect(heading(page)).to_have_text("A kong earns the pass")
    await button(page, "Start again").click()
    await expect(page.locator(".mj-hand button")).to_have_count(13)


async def test_the_keyboard_is_always_on_the_next_thing_to_do(page, sandbox):
    await open_at(page, sandbox, "melded")
    await page.keyboard.press("Enter")
    await expect(held(page, "5p")).to_be_focused()
    await page.keyboard.press("Enter")
    await page.keyboard.press("Enter")
    await expect(heading(page)).to_have_text("You are ready")
    await expect(button(page, "Next")).to_be_focused()


async def test_opened_in_telegram_it_ends_in_a_match_against_computers(page, club):
    launch = club.launch_url().partition("#")[2]
    await page.goto(f"{club.url}/learn#{launch}")
    await button(page, "Skip lesson").click()
    await button(page, "Play against computers").click()
    await expect(page.locator(".mj-result", has_text="Computer")).to_have_count(3)
    await expect(button(page, "Deal me in")).to_be_visible()


async def test_opened_from_a_lobby_it_ends_back_there_or_when_the_match_begins(page, club):
    await club.set_rules()
    await (await club.open_table(page, "/mahjong", "8 hands"))(club.host)
    await page.get_by_role("link", name="Learn mahjong").click()
    await button(page, "Skip lesson").click()
    await page.get_by_role("link", name="Back to my table").click()
    await page.get_by_role("link", name="Learn mahjong").click()
    await expect(button(page, "Skip lesson")).to_be_visible()
    await club.sandbox.tap(club.host, club.group.find(button="computers"), "computers")
    await page.get_by_role("dialog", name="Your match has begun").get_by_role("link").click()
    await expect(button(page, "Deal me in")).to_be_visible()
