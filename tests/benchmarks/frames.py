"""How smoothly the mahjong table moves on a phone's screen, with the browser's CPU slowed four times."""

from bisect import bisect
from itertools import pairwise
from statistics import median

from playwright.async_api import async_playwright

from tests.benchmarks.report import line
from tests.benchmarks.stage import staged
from tests.browser.test_mahjong import play_out
from tests.harness import Site
from tests.servers import browser_program

HANDS = 2
SLOWER = 4
PHONE = {"viewport": {"width": 390, "height": 844}, "device_scale_factor": 2}
_FRAME_MS = 1000 / 60
_ONLY_OURS = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
# It counts the frames of the page's own thread. The compositor can move a tile between two of them.
_WATCH = """
window.drawn = { frames: [], movements: [] };
requestAnimationFrame(function note(time) {
  drawn.frames.push([time, performance.now()]);
  requestAnimationFrame(note);
});
const { animate } = Element.prototype;
Element.prototype.animate = function (...how) {
  const animation = animate.apply(this, how);
  const { delay, duration } = animation.effect.getTiming();
  const has = (selector) => document.querySelector(selector) !== null;
  const part = !has(".mj-hand > button") ? (has(".mj-river > *") ? "the end" : "the deal") : "play";
  drawn.movements.push([part, performance.now(), delay + duration]);
  return animation;
};
"""


async def frames():
    """frames a second while mahjong tiles move, with the CPU slowed four times"""
    async with staged(durable=False) as stage, async_playwright() as playwright:
        worker, sandbox = await stage.start_worker(), stage.sandbox
        person, site = sandbox.person("Ann"), Site(worker.origin, sandbox, stage.http)
        token = await site.sign_in(person)
        _, opened = await site.post("/api/tables", token, json={"game": "zhuoji", "quick": True})
        link = f"https://t.me/{sandbox.username}?startapp=t{opened['table']}"

        browser = await playwright.chromium.launch(executable_path=browser_program(), args=[_ONLY_OURS])
        page = await browser.new_page(**PHONE)
        page.set_default_timeout(120_000)
        await page.add_init_script(_WATCH)
        await page.goto(sandbox.launch(person, sandbox.private(person), link).url)
        devtools = await page.context.new_cdp_session(page)
        await devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWER})
        for label in ["Deal me in"] + ["Next hand"] * (HANDS - 1):
            await page.get_by_role("button", name=label).click()
            await page.locator(".mj-table").wait_for()
            await play_out(page)
        drawn = await page.evaluate("new Promise(requestAnimationFrame).then(() => drawn)")

    for part in ("the deal", "play", "the end"):
        _report(part, drawn["frames"], [span for name, *span in drawn["movements"] if name == part])


def _report(part, drawn, movements):
    """A movement's clock starts at its first frame, so the wait for that is given apart."""
    times, begun = zip(*drawn, strict=True)
    spans, waits = set(), []
    for asked, length in movements:
        first = bisect(begun, asked)
        spans.add((times[first], times[first] + length))
        waits.append(begun[first] - asked)
    gaps = [
        after - before
        for before, after in pairwise(times)
        if any(start <= before < end for start, end in spans)
    ]
    late = sum(gap > 1.5 * _FRAME_MS for gap in gaps) / len(gaps)
    beside = (
        f"{late:.1%} of {len(gaps):,} late, most {max(gaps):.0f} ms; first frame in {median(waits):.0f} ms"
    )
    line(part, f"{1000 * len(gaps) / sum(gaps):.1f} a second", beside)
