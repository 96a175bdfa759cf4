"""How soon a mahjong table shows on a slow link, where no host but ours can be reached."""

import asyncio
from statistics import median

from playwright.async_api import async_playwright

from tests.benchmarks.report import line
from tests.benchmarks.slow_link import slow_link
from tests.benchmarks.stage import staged
from tests.harness import Site
from tests.servers import browser_program

ROUNDS = 5
_ONLY_OURS = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
# Both times count from the start of the navigation.
_WATCH = """
window.tilesShown = new Promise((done) => {
  const isDrawn = (tile) =>
    tile.checkVisibility({ opacityProperty: true }) && tile.querySelector("use")?.getBBox().width > 0;
  (function look() {
    const isShown = [...document.querySelectorAll(".mj-tile")].filter(isDrawn).length >= 13;
    requestAnimationFrame(isShown ? () => done(performance.now()) : look);
  })();
});
window.socketLive = new Promise((done) => {
  window.WebSocket = class extends WebSocket {
    constructor(address) {
      super(address);
      this.addEventListener("message", () => done(performance.now()));
    }
  };
});
"""


async def opening():
    """from a table's link to its tiles, at 300 ms and 1.6 Mbit/s"""
    async with staged(durable=False) as stage, async_playwright() as playwright:
        worker, sandbox = await stage.start_worker(), stage.sandbox
        person = sandbox.person("Mei", language="zh")
        link = await dealt_table(Site(worker.origin, sandbox, stage.http), person)
        browser = await playwright.chromium.launch(executable_path=browser_program(), args=[_ONLY_OURS])
        for transport, handshakes in (("TCP", 1), ("TCP and TLS", 2)):
            slow = slow_link(worker.port, round_trip=0.3, bits_per_second=1_600_000, handshakes=handshakes)
            async with slow as (port, hang_up):
                url = sandbox.launch(person, sandbox.private(person), link).url
                url = url.replace(worker.origin, f"http://127.0.0.1:{port}")
                rounds = [await _visit_twice(browser, url, hang_up) for _ in range(ROUNDS)]
            for visit, times in zip(("first", "later"), zip(*rounds, strict=True), strict=True):
                tiles, socket = ([time / 1000 for time in each] for each in zip(*times, strict=True))
                beside = f"most {max(tiles):.2f} s; the socket is live at {median(socket):.2f} s"
                line(
                    f"a {visit} visit, with the round trips of {transport}", f"{median(tiles):.2f} s", beside
                )


async def dealt_table(site, person):
    """The link to a match against computers whose first hand has been dealt."""
    _, opened = await site.post(
        "/api/tables", await site.sign_in(person), json={"game": "zhuoji", "quick": True}
    )
    seat = await site.connect(person, opened["table"])
    await seat.send("ready")
    await seat.until(lambda table: not table["hand"]["entry_open"])
    await seat.socket.close()
    return f"https://t.me/{site.sandbox.username}?startapp=t{opened['table']}"


async def _visit_twice(browser, url, hang_up):
    """With an empty cache, and again in a new window with new connections."""
    context = await browser.new_context(viewport={"width": 360, "height": 640})
    await context.add_init_script(_WATCH)
    times = []
    for _ in range(2):
        page = await context.new_page()
        await page.goto(url, wait_until="commit")
        async with asyncio.timeout(30):
            times.append(await page.evaluate("Promise.all([tilesShown, socketLive])"))
        await page.close()
        await hang_up()
    await context.close()
    return times
