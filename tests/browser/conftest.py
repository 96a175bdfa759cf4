"""A real browser, the size of a small phone, in front of the real service."""

import inspect
import json
import os
import subprocess
from functools import wraps

import pytest
import pytest_asyncio
from playwright.async_api import async_playwright, expect

from service.rooms.room import edit_room
from service.store.answer import done
from tests import conftest as common
from tests.games import OPTIONS
from tests.servers import browser_program, wait_for
from tests.service.history.playing import founded

AWKWARD_NAME = '<b>&"'
# The browser logs these for every refusal and dropped connection, which some tests bring about.
EXPECTED_IN_CONSOLE = ("Failed to load resource", "WebSocket connection")

# Tests tap faster than a finger, and would wait out each pause of core/taps.js. `double_tap` puts them back.
WITHOUT_PAUSES = """
document.adoptedStyleSheets = [new CSSStyleSheet()];
document.adoptedStyleSheets[0].replaceSync(".settling { pointer-events: auto } .tap-cover { display: none }");
"""
TAP_AGAIN = """() => {
  window.tappedAgain = new Promise((done) => {
    const again = ({ clientX, clientY }) => setTimeout(() => {
      const tap = new MouseEvent("click", { bubbles: true, detail: 2, clientX, clientY });
      done(document.elementFromPoint(clientX, clientY).dispatchEvent(tap));
    }, 180);
    addEventListener("click", again, { capture: true, once: true });
  });
}"""

# Only a failing test waits this long.
PATIENCE_MS = 45_000
PATIENT = dict.fromkeys(("betting", "rolling", "idle", "lobby", "ready", "turn", "claim"), 6000)
CHROMIUM_FLAGS = (
    "--headless",
    *(["--no-sandbox"] if os.geteuid() == 0 else []),
    "--no-first-run",
    "--no-startup-window",
    "--remote-debugging-port=0",
    "--hide-scrollbars",
    "--mute-audio",
    "--password-store=basic",
    "--use-mock-keychain",
    "--disable-popup-blocking",
    "--disable-back-forward-cache",
    # Nothing but the service is ever looked up or called.
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--disable-background-networking",
    "--disable-component-update",
    # Windows behind others keep their pace.
    "--disable-background-timer-throttling",
    "--disable-backgrounding-occluded-windows",
    "--disable-renderer-backgrounding",
    # Each of these would cost processes that no test uses.
    "--disable-gpu",
    "--disable-extensions",
    "--disable-component-extensions-with-background-pages",
    "--disable-features=SpareRendererForSitePerProcess,Translate,OptimizationHints,MediaRouter,InitialWebUI,"
    "WebUIReloadButton,WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI",
)

expect.set_options(timeout=PATIENCE_MS)

# Playwright belongs to one event loop and is slow to start, so these tests and their fixtures share a loop.
async_fixture = pytest_asyncio.fixture(loop_scope="session")


def pytest_itemcollected(item):
    if pytest_asyncio.is_async_test(item):
        item.add_marker(pytest.mark.asyncio(loop_scope="session"), append=False)


def on_shared_loop(fixture):
    """One of the fixtures of all tests, which would otherwise run on a loop of its own."""
    original = inspect.unwrap(fixture)

    @wraps(original)
    async def moved(**fixtures):
        async for value in original(**fixtures):
            yield value

    return async_fixture(moved)


sandbox, service = on_shared_loop(common.sandbox), on_shared_loop(common.service)


@pytest.fixture
def speed():
    """Slow enough that no clock runs out between two taps on a busy machine."""
    return 1


@pytest.fixture(scope="session")
def chromium(tmp_path_factory):
    """The address of this test process's one browser."""
    profile = tmp_path_factory.mktemp("chromium")
    address = profile / "DevToolsActivePort"
    command = [browser_program(), *CHROMIUM_FLAGS, f"--user-data-dir={profile}"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            wait_for(lambda: address.exists() and len(address.read_text().split()) == 2, "Chromium")
            yield "ws://127.0.0.1:{}{}".format(*address.read_text().split())
        finally:
            process.terminate()


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def browser(chromium):
    async with async_playwright() as playwright:
        yield await playwright.chromium.connect_over_cdp(chromium, timeout=PATIENCE_MS)


@async_fixture
async def page(service, browser):
    """Fails the test on a script error, a missing text or a breach of the content security policy."""
    context = await browser.new_context(viewport={"width": 360, "height": 640}, reduced_motion="reduce")
    context.set_default_timeout(PATIENCE_MS)
    await context.add_init_script(WITHOUT_PAUSES)
    problems = []

    def on_console(message):
        if message.type == "error" and not message.text.startswith(EXPECTED_IN_CONSOLE):
            problems.append(message.text)

    context.on("console", on_console)
    context.on("weberror", lambda failure: problems.append(failure.error))
    yield await context.new_page()
    await context.close()
    assert problems == []


@async_fixture
async def unwitnessed(page):
    """For a test that stacks the wall or the dice. Without the keys, the page never gets to catch it."""
    await page.context.route("**/keys.json", lambda route: route.abort())


@pytest.fixture
def club(service, sandbox, alice, ben):
    return Club(service, [alice, sandbox.person(AWKWARD_NAME), ben])


class Club:
    """Three friends, their group, and the things that they do again and again."""

    def __init__(self, service, people):
        self.service, sandbox = service, service.sandbox
        self.sandbox, self.people, self.host, self.url = sandbox, people, people[0], sandbox.origin
        self.group = sandbox.group("Dice Club", people, admins=[self.host])

    def launch_url(self, person=None, start="", **options):
        person = person or self.host
        link = f"https://t.me/{self.sandbox.username}?startapp={start}"
        return self.sandbox.launch(person, self.sandbox.private(person), link, **options).url

    async def set_rules(self, *settings, chat=None):
        """As the host does with `/settings`, such as "zhuoji.form three". No person's clock runs out."""
        room = await founded(self.service, chat or self.group, self.host)

        def change(transaction):
            changed = edit_room(transaction)
            changed.settings.timers.update(PATIENT)
            for setting in settings:
                OPTIONS.change(changed, *setting.split(), None)
            return done()

        (await self.service.store.transact(room, change)).accepted()

    async def open_table(self, page, command, label):
        """Opens a table in the group, and gives a function that shows it to a person in their own window."""
        message = await self.sandbox.ask(self.host, self.group, command)
        # Only from a tap does the bot learn how a Mini App names this group.
        await self.sandbox.tap(self.host, message, label)
        link = f"https://t.me/{self.sandbox.username}?startapp=t{await self.service.table_id(self.group)}"

        async def visit(person):
            window = page if person is self.host else await another_window(page)
            await window.goto(self.sandbox.launch(person, self.group, link).url)
            return window

        return visit

    async def sit_alone(self, page, *settings):
        await self.set_rules(*settings, chat=self.sandbox.private(self.host))
        await page.goto(self.launch_url())
        await button(page, "Play").click()
        await expect(page.get_by_label("Amount to bet")).to_be_visible()


async def another_window(page):
    # A second tab would leave the first in the background, drawing one frame a second.
    async with page.context.expect_page() as opening:
        await page.evaluate("open('', '', 'popup,noopener')")
    return await opening.value


async def double_tap(control):
    """Two taps on one spot, whatever lies there by the second."""
    await control.page.evaluate("document.adoptedStyleSheets = []")
    await control.hover()
    box, page = await control.bounding_box(), control.page
    spot = (box["x"] + box["width"] - 8, box["y"] + box["height"] / 2)
    # Timed in the page, so that a busy machine can't stretch the gap.
    await page.evaluate(TAP_AGAIN)
    await page.mouse.click(*spot)
    await page.evaluate("tappedAgain")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def chips(count, signed=False):
    """As the pages write it."""
    return f"{count:+,}".replace("-", "−").replace("+0", "±0") if signed else f"{count:,}"


async def bet(page, typed):
    amount = page.get_by_label("Amount to bet")
    await amount.fill(typed)
    await amount.press("Enter")
    await expect(amount).to_have_value("")
    await expect(button(page, "Withdraw")).to_be_visible()


async def finish_round(page):
    await button(page, "Deal now").click()
    await page.locator(".dice-roll").click()
    await expect(button(page, "Roll")).to_be_hidden()
    # On a busy machine the dice may have finished by themselves.
    await button(page, "Skip").evaluate_all("buttons => buttons[0]?.click()")
    await expect(button(page, "Replay the last round")).to_be_visible()


async def last_link(page):
    await button(page, "Share the last round").click()
    link = await page.locator(".code").text_content()
    await button(page, "Close").click()
    return link


async def events_of(page, link):
    record = await (await page.request.get(f"{link}.jsonl")).text()
    lines = [json.loads(line) for line in record.splitlines()]
    return lines[: [line["type"] for line in lines].index("ended") + 1]
