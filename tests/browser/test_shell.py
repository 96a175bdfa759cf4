"""The Mini App around its tables: signing in, the home page, languages and Telegram's bridge."""

import time
from pathlib import Path

from playwright.async_api import expect

from tests.browser.conftest import PATIENCE_MS, bet, button, finish_round

BRIDGE_URL = "https://telegram.org/js/telegram-web-app.js"
BRIDGE = Path(__file__).parents[2] / "node_modules/@twa-dev/sdk/dist/telegram-web-apps.js"
NATIVE_CLIENT = """
window.posted = [];
window.TelegramWebviewProxy = { postEvent: (type, data) => posted.push([type, JSON.parse(data ?? '""')]) };
"""
CUT_OFF = """() => [...document.querySelectorAll("button, h1, h2, .dice-status")]
  .filter((it) => it.scrollWidth > it.clientWidth + 1 || it.getBoundingClientRect().right > innerWidth)
  .map((it) => it.textContent)"""


async def as_android(club, page, version):
    """Launches under Telegram's real script, and collects what that script tells the client."""
    await club.set_rules(chat=club.sandbox.private(club.host))
    await page.add_init_script(NATIVE_CLIENT)
    await page.route(BRIDGE_URL, lambda route: route.fulfill(path=BRIDGE))
    url = club.launch_url().replace("Platform=sandbox", "Platform=android")
    await page.goto(url.replace("Version=8.0", f"Version={version}"))
    await posted(page, "web_app_ready")


async def posted(page, event):
    async def latest():
        return [data for name, data in await page.evaluate("posted") if name == event][-1:]

    for _ in range(PATIENCE_MS // 50):
        if found := await latest():
            return found[0]
        await page.wait_for_timeout(50)
    raise AssertionError(f"the page never posted {event}")


async def receive(page, event, data=None):
    await page.evaluate("([event, data]) => Telegram.WebView.receiveEvent(event, data)", [event, data])


async def test_missing_forged_and_stale_launches_are_each_explained(club, page):
    forged = club.launch_url().replace(club.host.name, "Mallory")
    stale = club.launch_url(auth_date=int(time.time()) - 25 * 3600)
    notices = set()
    for url in (f"{club.url}/app", forged, stale):
        await page.goto("about:blank")
        await page.goto(url)
        await expect(page.get_by_role("heading")).to_contain_text("Open Oyako")
        notices.add(await page.get_by_role("alert").text_content())
    assert len(notices) == 3


async def test_launch_data_leaves_the_address_and_a_reload_stays_at_the_table(club, page):
    await club.sit_alone(page)
    assert "#" not in page.url
    await page.reload()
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


async def test_telegrams_own_script_gets_haptics_theme_back_button_and_a_prepared_share(club, page):
    await as_android(club, page, "8.0")
    assert await posted(page, "web_app_setup_swipe_behavior") == {"allow_vertical_swipe": False}
    await receive(
        page, "theme_changed", {"theme_params": {"bg_color": "#101010", "secondary_bg_color": "#010203"}}
    )
    await expect(page.locator("body")).to_have_css("background-color", "rgb(1, 2, 3)")

    await button(page, "Play").click()
    await bet(page, "10")
    assert await posted(page, "web_app_trigger_haptic_feedback")
    await finish_round(page)
    await button(page, "Share the last round").click()
    await button(page, "Send in Telegram").click()
    assert (await posted(page, "web_app_send_prepared_message"))["id"] in club.sandbox.prepared

    assert await posted(page, "web_app_setup_back_button") == {"is_visible": True}
    await receive(page, "back_button_pressed")
    await expect(page.get_by_role("dialog")).to_have_count(0)
    await receive(page, "back_button_pressed")
    await expect(button(page, "Play")).to_be_visible()
    assert await posted(page, "web_app_setup_back_button") == {"is_visible": False}


async def test_an_older_client_shares_by_link_and_never_the_pages_own_address(club, page):
    await as_android(club, page, "6.1")
    await button(page, "Play").click()
    await bet(page, "10")
    await finish_round(page)
    await button(page, "Share the last round").click()
    await button(page, "Send in Telegram").click()
    path = (await posted(page, "web_app_open_tg_link"))["path_full"]
    assert path.startswith("/share/url?url=")
    assert "%2Fr%2F" in path
    assert "tgWebApp" not in path


async def test_the_app_works_when_telegrams_script_fails_to_load(club, page):
    await page.route(BRIDGE_URL, lambda route: route.abort())
    async with page.expect_request(BRIDGE_URL):
        await page.goto(club.launch_url().replace("Platform=sandbox", "Platform=ios"))
    await button(page, "Play").click()
    await bet(page, "10")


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
