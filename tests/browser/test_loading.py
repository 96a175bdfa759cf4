"""What a page fetches before it shows, and what it does when it can't. A benchmark times it."""

import re

import pytest
from playwright.async_api import expect

from service.texts import Texts
from service.web import bundles
from service.web.bundles import Bundles
from tests.benchmarks.opening import dealt_table
from tests.browser.conftest import button
from tests.browser.test_mahjong import held
from tests.service.history.playing import shelve

FETCHED = """() => performance.getEntries()
  .filter(({ transferSize, name }) => transferSize > 0 && !name.endsWith("favicon.svg"))
  .map(({ name, transferSize }) => [new URL(name).pathname, transferSize])"""
# So the test fails if the first tiles wait for the socket, a photo or any other call.
ONLY_THE_SIGN_IN_IS_ANSWERED = """
window.WebSocket = class { close() {} };
const answered = fetch;
window.fetch = (path, options) => (path === "/api/session" ? answered(path, options) : new Promise(() => {}));
"""
TOO_OLD = "loading.too_old"


async def fetched(page):
    """The bytes of each request that went to the server, by the end of its path."""
    return [(re.sub(r"^/bundles/\w+/\w+/", "", path), size) for path, size in await page.evaluate(FETCHED)]


def upgrade(monkeypatch, path, old, new):
    """Serves the pages with one change, as a newer version would."""
    files, pages = bundles.read_webapp()
    assert old in files[path]
    upgraded = Bundles(files | {path: files[path].replace(old, new)}, pages)
    monkeypatch.setattr(bundles, "installed", lambda: upgraded)


async def test_tiles_show_after_seven_requests_and_later_two_without_waiting_for_the_socket(
    service, club, haru, page
):
    await club.set_rules(chat=club.sandbox.private(haru))
    url = club.sandbox.launch(haru, club.sandbox.private(haru), await dealt_table(service, haru)).url
    await page.add_init_script(ONLY_THE_SIGN_IN_IS_ANSWERED)

    async def visit():
        await page.goto("about:blank")
        await page.goto(url)
        await expect(held(page).nth(12)).to_be_visible()
        return await fetched(page)

    first = await visit()
    named_by_the_page = ["app/main.js", "zhuoji/live.js", "page.css", "loader.js"]
    expected = ["/app", *named_by_the_page, "texts/ja.json", "/api/session"]
    assert sorted(path for path, _ in first) == sorted(expected)
    # 2.5 s leave the link about 0.9 s to carry them.
    assert sum(size for _, size in first) < 170_000
    html = (await service.get(url.partition("#")[0])).data.decode()
    assert re.findall(r'(?:href|src)="/bundles/\w+/app/(.+?)"', html) == named_by_the_page
    assert [path for path, _ in await visit()] == ["/app", "/api/session"]


@pytest.mark.parametrize("sample", ["zhuoji-exhausted", "chinchiro-friends"])
async def test_a_replays_first_load_is_under_150_kb_in_the_longest_language(service, club, page, sample):
    link = (await shelve(service, club.group, sample, {1: club.host})).link()
    await page.add_init_script("""localStorage["oyako.language"] = '"ja"'""")
    await page.goto(f"{club.url}/r/{link}")
    await expect(page.get_by_role("slider")).to_be_visible()
    loaded = await fetched(page)
    assert len(loaded) == 8, loaded
    assert sum(size for _, size in loaded) < 150_000, loaded


async def test_after_an_upgrade_a_new_visit_and_an_open_page_both_run_the_new_code(club, page, monkeypatch):
    await page.goto(club.launch_url())
    await expect(button(page, "Play")).to_be_visible()
    upgrade(monkeypatch, "texts/en.json", b'"Play"', b'"Begin"')
    await page.goto("about:blank")
    await page.goto(club.launch_url())
    await expect(button(page, "Begin")).to_be_visible()

    upgrade(monkeypatch, "texts/en.json", b'"Back"', b'"Return"')
    await button(page, "Begin").click()
    await expect(page.get_by_label("Amount to bet")).to_be_visible()
    await expect(button(page, "Return")).to_be_visible()


async def test_a_page_that_stays_out_of_date_reloads_once_and_then_says_so(service, club, page):
    html = (await service.get("/verify")).data.decode().replace(bundles.installed().version, "older")
    visits = []

    async def as_a_stale_cache(route):
        visits.append(route)
        await route.fulfill(content_type="text/html", body=html)

    await page.route("**/verify", as_a_stale_cache)
    await page.goto(f"{club.url}/verify", wait_until="commit")
    await expect(page.get_by_role("heading")).to_have_text(Texts("en")("loading.unreachable"))
    assert len(visits) == 2
    await page.unroute("**/verify")
    await button(page, Texts("en")("web.retry")).click()
    await expect(page.get_by_role("textbox")).to_be_visible()


async def test_an_old_web_view_is_told_so_in_its_language(club, browser, monkeypatch):
    async with await browser.new_context(locale="zh-CN") as context:
        page = await context.new_page()
        await page.add_init_script("CSS.supports = () => false")
        for path in ("/app", "/learn"):
            await page.goto(club.url + path)
            await expect(page.get_by_role("heading")).to_have_text(Texts("zh")(TOO_OLD))
        await expect(page.get_by_role("alert")).to_contain_text("iOS 16")
        await page.goto(f"{club.url}/verify")
        await expect(page.get_by_role("textbox")).to_be_visible()

        # No browser can parse a second declaration, which stands for syntax that this one doesn't know.
        upgrade(monkeypatch, "core/dom.js", b"const loadedArt", b"const loadedArt = 1, loadedArt")
        await page.goto(f"{club.url}/verify")
        await expect(page.get_by_role("heading")).to_have_text(Texts("zh")(TOO_OLD))
