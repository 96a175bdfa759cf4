"""A real browser, the size of a small phone, in front of the real service."""

import json
import shutil

import pytest
from playwright.async_api import async_playwright, expect

AWKWARD_NAME = '<b>&"'
# The browser logs these for every refusal and dropped connection, which some tests bring about.
EXPECTED_IN_CONSOLE = ("Failed to load resource", "WebSocket connection")

expect.set_options(timeout=10_000)


@pytest.fixture
def speed():
    """Slow enough that no clock runs out between two taps on a busy machine."""
    return 2


@pytest.fixture
async def browser():
    async with async_playwright() as playwright:
        chromium = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
        yield chromium
        await chromium.close()


@pytest.fixture
async def page(service, browser):
    """Fails the test on a script error, a missing text or a breach of the content security policy."""
    context = await browser.new_context(viewport={"width": 360, "height": 640}, reduced_motion="reduce")
    context.set_default_timeout(15_000)
    problems = []

    def on_console(message):
        if message.type == "error" and not message.text.startswith(EXPECTED_IN_CONSOLE):
            problems.append(message.text)

    context.on("console", on_console)
    context.on("weberror", lambda failure: problems.append(failure.error))
    yield await context.new_page()
    await context.close()
    assert problems == []


@pytest.fixture
def club(service, sandbox, alice, ben):
    return Club(sandbox, [alice, sandbox.person(AWKWARD_NAME), ben])


class Club:
    """Three friends, their group, and the things that they do again and again."""

    def __init__(self, sandbox, people):
        self.sandbox, self.people, self.host, self.url = sandbox, people, people[0], sandbox.origin
        self.group = sandbox.group("Dice Club", people, admins=[self.host])

    def launch_url(self, person=None, start="", **options):
        person = person or self.host
        link = f"https://t.me/{self.sandbox.username}?startapp={start}"
        return self.sandbox.launch(person, self.sandbox.private(person), link, **options).url

    async def sit_alone(self, page, person=None):
        await page.goto(self.launch_url(person))
        await button(page, "Play").click()
        await expect(button(page, "Add 5")).to_be_visible()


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
    await button(page, "Roll").click()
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
