"""The Mini App around its tables: signing in, the home page and languages."""

import time

from playwright.async_api import expect

from tests.browser.conftest import bet, button

CUT_OFF = """() => [...document.querySelectorAll("button, h1, h2, .dice-status")]
  .filter((it) => it.scrollWidth > it.clientWidth + 1 || it.getBoundingClientRect().right > innerWidth)
  .map((it) => it.textContent)"""


async def test_missing_forged_and_stale_launches_are_each_explained_with_a_way_in(club, page):
    forged = club.launch_url().replace(club.host.name, "Mallory")
    stale = club.launch_url(auth_date=int(time.time()) - 25 * 3600)
    notices = set()
    for url in (f"{club.url}/app", forged, stale):
        await page.goto("about:blank")
        await page.goto(url)
        await expect(page.get_by_role("heading")).to_contain_text("Open Oyako")
        notices.add(await page.get_by_role("alert").text_content())
        way_in = page.get_by_role("link", name="Open the bot's chat")
        await expect(way_in).to_have_attribute("href", f"https://t.me/{club.sandbox.username}?start=app")
    assert len(notices) == 3


async def test_launch_data_leaves_the_address_and_a_reload_stays_at_the_table(club, page):
    await club.sit_alone(page)
    assert "#" not in page.url
    await page.reload()
    await expect(button(page, "Add 5")).to_be_visible()


async def test_an_ended_session_is_renewed_by_a_tap_at_the_same_table(club, page):
    await club.sit_alone(page)
    await page.evaluate(
        """key => sessionStorage[key] = sessionStorage[key].replace('"token":"', "$&x")""", "oyako.session"
    )
    await page.reload()
    await button(page, "Sign in again").click()
    await expect(button(page, "Add 5")).to_be_visible()


async def test_an_unknown_table_is_refused_with_a_way_home(club, page):
    await page.goto(club.launch_url(start="tnosuchtable"))
    await expect(page.get_by_role("heading")).to_have_text("This can't be opened")
    await button(page, "Home").click()
    await expect(button(page, "Play")).to_be_visible()


async def test_home_gives_the_daily_chips_and_leads_back_to_a_running_table(club, page):
    await club.sit_alone(page)
    await button(page, "Back").click()
    await button(page, "Daily chips").click()
    await expect(page.get_by_role("region", name="Your own room")).to_contain_text("10,500")
    await expect(button(page, "Daily chips")).to_be_hidden()
    await page.get_by_role("button", name="Go to table").click()
    await expect(page.get_by_role("banner")).to_contain_text("10,500")


async def test_every_language_fits_a_phone_and_is_remembered(club, page):
    await club.sit_alone(page)
    await bet(page, "500")
    for menu, language, withdraw in (("Menu", "简体中文", "撤注"), ("菜单", "日本語", "取り消す")):
        assert await page.evaluate(CUT_OFF) == []
        await button(page, menu).click()
        async with page.expect_response("**/api/language"):
            await button(page, language).click()
        await expect(button(page, withdraw)).to_be_visible()
    assert await page.evaluate(CUT_OFF) == []

    await page.evaluate("localStorage.clear(); sessionStorage.clear()")
    await page.goto(club.launch_url())
    await expect(button(page, "遊ぶ")).to_be_visible()


async def test_two_peoples_frames_in_one_tab_each_reload_as_their_own_person(club, page):
    await page.route(f"{club.url}/host", lambda route: route.fulfill(content_type="text/html", body="<body>"))
    await page.goto(f"{club.url}/host")
    frames = []
    for person in (club.host, club.people[2]):
        frame = await page.evaluate_handle(
            "src => document.body.appendChild(Object.assign(document.createElement('iframe'), { src }))",
            club.launch_url(person),
        )
        frames.append(await frame.content_frame())
        await expect(frames[-1].locator(".home-bar .hint")).to_have_text(person.name)
    async with frames[0].expect_navigation():
        await frames[0].evaluate("location.reload()")
    await expect(frames[0].locator(".home-bar .hint")).to_have_text(club.host.name)
