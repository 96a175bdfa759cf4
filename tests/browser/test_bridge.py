"""The events that the pages exchange with Telegram's client, held against those of Telegram's own script."""

import asyncio
from pathlib import Path

from playwright.async_api import expect

from tests.browser.conftest import PATIENCE_MS, bet, button, finish_round

SCRIPT = Path(__file__).parents[2] / "node_modules/@twa-dev/sdk/dist/telegram-web-apps.js"
NATIVE_CLIENT = """
window.posted = [];
window.TelegramWebviewProxy = { postEvent: (type, data) => posted.push([type, JSON.parse(data)]) };
"""
OURS = """async () => {
  const telegram = await import("/static/core/telegram.js");
  telegram.startTelegram();
  for (const kind of ["select", "light", "success"]) telegram.haptic(kind);
  telegram.setBackButton(() => {});
  telegram.openLink("https://t.me/oyako_bot?start=x");
  telegram.openLink("https://example.org/");
  await telegram.shareInTelegram("https://example.org/", "", async () => "prepared");
  telegram.download("https://example.org/a.csv", "a.csv");
  telegram.confirmClosing(true);
  telegram.setFullScreen(true);
  Telegram.WebView.receiveEvent("fullscreen_changed", { is_fullscreen: true });
  telegram.setFullScreen(false);
  telegram.closeApp();
}"""
THEIRS = """() => {
  const app = Telegram.WebApp;
  app.ready();
  app.expand();
  app.setHeaderColor("secondary_bg_color");
  app.disableVerticalSwipes();
  app.HapticFeedback.selectionChanged().impactOccurred("light").notificationOccurred("success");
  app.BackButton.show().hide();
  app.openTelegramLink("https://t.me/oyako_bot?start=x");
  app.openLink("https://example.org/");
  app.shareMessage("prepared");
  app.downloadFile({ url: "https://example.org/a.csv", file_name: "a.csv" });
  app.enableClosingConfirmation();
  app.disableClosingConfirmation();
  app.requestFullscreen();
  app.exitFullscreen();
  app.close();
  app.setBackgroundColor("#010203");
  app.setBottomBarColor("#010203");
}"""


async def as_android(club, page, version):
    await club.set_rules(chat=club.sandbox.private(club.host))
    await page.add_init_script(NATIVE_CLIENT)
    url = club.launch_url().replace("Platform=sandbox", "Platform=android")
    await page.goto(url.replace("Version=8.0", f"Version={version}"))
    await posted(page, "web_app_ready")


async def posted(page, event, count=1):
    """The latest such event's data, once there are `count` of them."""
    script = (
        "([event, count]) => (all => all.length >= count && all)(posted.filter(([type]) => type === event))"
    )
    async with asyncio.timeout(PATIENCE_MS / 1000):
        while not (found := await page.evaluate(script, [event, count])):
            await page.wait_for_timeout(50)
    return found[-1][1]


async def receive(page, event, data=None):
    await page.evaluate("([event, data]) => Telegram.WebView.receiveEvent(event, data)", [event, data])


async def test_every_event_that_we_post_is_one_that_telegrams_script_posts_for_the_same_call(club, page):
    await page.add_init_script(NATIVE_CLIENT)
    await page.route("**/blank", lambda route: route.fulfill(content_type="text/html", body="<body>"))
    launch = 'tgWebAppVersion=8.0&tgWebAppPlatform=ios&tgWebAppThemeParams={"secondary_bg_color":"%23010203"}'
    await page.goto(f"{club.url}/blank#{launch}")
    await page.add_script_tag(path=SCRIPT)
    await page.evaluate(THEIRS)
    theirs = await page.evaluate("posted.splice(0)")
    await page.evaluate(OURS)
    ours = await page.evaluate("posted")
    assert [event for event in ours if event not in theirs] == []
    unneeded = {"web_app_request_viewport", "web_app_setup_secondary_button"}
    assert {name for name, _ in theirs} - {name for name, _ in ours} == unneeded


async def test_the_app_needs_no_other_host_and_shares_again_after_an_unanswered_call(club, page):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    await as_android(club, page, "8.0")
    theme = {"bg_color": "#101010", "secondary_bg_color": "#010203"}
    await receive(page, "theme_changed", {"theme_params": theme})
    await receive(page, "safe_area_changed", {"top": 20})
    await receive(page, "content_safe_area_changed", {"top": 46})
    await expect(page.locator("body")).to_have_css("background-color", "rgb(1, 2, 3)")
    await expect(page.locator("body")).to_have_css("padding-top", "66px")

    await button(page, "Play").click()
    await bet(page, "10")
    await finish_round(page)
    await button(page, "Share the last round").click()
    for count in (1, 2):
        await button(page, "Send in Telegram").click()
        assert (await posted(page, "web_app_send_prepared_message", count))["id"] in club.sandbox.prepared

    await receive(page, "prepared_message_failed", {"error": "UNSUPPORTED"})
    path = (await posted(page, "web_app_open_tg_link"))["path_full"]
    assert path.startswith("/share/url?url=")
    assert ("%2Fr%2F" in path, "Watch%20this" in path, "tgWebApp" in path) == (True, True, False)

    await receive(page, "back_button_pressed")
    await expect(page.get_by_role("dialog")).to_have_count(0)
    await receive(page, "back_button_pressed")
    await expect(button(page, "Play")).to_be_visible()
    assert await posted(page, "web_app_setup_back_button") == {"is_visible": False}
    assert [url for url in asked if not url.startswith(club.url)] == []


async def test_each_client_is_asked_only_for_what_its_version_has(club, page):
    twice = """async () => {
      const telegram = await oyako.load("core/telegram.js");
      posted.length = 0;
      for (const name of ["a", "b"]) telegram.download("https://example.org/", name);
      await telegram.shareInTelegram("https://example.org/", "", async () => "prepared");
      telegram.confirmClosing(true);
      telegram.setFullScreen(true);
      return posted.map(([type]) => type.replace("web_app_", ""));
    }"""

    async def asked_of(version):
        await page.evaluate(f"""sessionStorage["oyako.tgWebAppVersion"] = '"{version}"'""")
        return await page.evaluate(twice)

    await as_android(club, page, "6.1")
    by_link = ["open_link", "open_link", "open_tg_link"]
    assert await page.evaluate(twice) == by_link
    assert await asked_of("7.10") == [*by_link, "setup_closing_behavior"]
    newest = [*["request_file_download"] * 2, "send_prepared_message", "setup_closing_behavior"]
    assert await asked_of("10.1") == [*newest, "request_fullscreen"]
    await receive(page, "fullscreen_failed", {"error": "UNSUPPORTED"})
    assert await asked_of("10.1") == newest


async def test_each_host_of_telegram_web_frames_the_app_and_hears_that_it_is_ready(club, page):
    policy = (await page.request.get(f"{club.url}/app")).headers["content-security-policy"]
    hosts = " ".join(f"https://{host}.telegram.org" for host in ("web", "webk", "weba"))
    assert policy.endswith(f"frame-ancestors 'self' {hosts}")

    await page.route("**/host", lambda route: route.fulfill(content_type="text/html", body="<body>"))
    await page.goto(f"{club.url}/host")
    heard = await page.evaluate(
        """(src) => new Promise((done) => {
          const heard = [];
          onmessage = ({ data, source }) => {
            heard.push(JSON.parse(data).eventType);
            if (heard.at(-1) === "web_app_ready") source.postMessage('{"eventType":"reload_iframe"}', "*");
            if (heard.at(-1) === "iframe_will_reload") done(heard);
          };
          document.body.append(Object.assign(document.createElement("iframe"), { src }));
        })""",
        club.launch_url().replace("Platform=sandbox", "Platform=weba"),
    )
    assert heard[:2] == ["iframe_ready", "web_app_ready"]
