"""Both games, a replay and /verify in WebKit, with animation on and by real taps."""

import json

import pytest

from tests.browser.conftest import chips
from tests.webkit.driver import ENTER

COUNT_MOVEMENTS = """
window.movements = 0;
const { animate } = Element.prototype;
Element.prototype.animate = function (...options) {
  movements += this.matches(".mj-piece");
  return animate.apply(this, options);
};
"""
OFF_THE_SCREEN = """
return [...document.querySelectorAll(".stage :is(.mj-piece, button)")]
  .filter((element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    return left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
  })
  .map((element) => element.outerHTML);
"""
FACES_ON_TOP = """
return [...document.querySelectorAll(".die")].map((die) => {
  const { x, y, width, height } = die.getBoundingClientRect();
  const layers = document.elementsFromPoint(x + width / 2, y + height / 2);
  const side = layers.find((layer) => layer.matches(".die-side"));
  return side.querySelector("use").href.baseVal.at(-1);
});
"""


@pytest.fixture
def speed():
    """Computers and claim windows hurry, while the room's timers keep people's clocks long."""
    return 10


async def replay_and_verify(page):
    """From an open replay. Gives the checks that WebKit itself made."""
    await page.tap("button", "Next step")
    await page.tap("a", "Verify")
    assert await page.read(".verdict", "dataset.outcome") == ["valid"], await page.read(".results")
    await page.tap("summary", "How this was checked")
    return await page.read("[data-place=device] [data-check]", "dataset.status")


async def test_a_round_of_dice_is_played_replayed_and_verified(service, club, page):
    private = club.sandbox.private(club.host)
    await club.set_rules(chat=private)
    await page.goto(club.launch_url())
    assert await page.run("return navigator.vendor") == "Apple Computer, Inc."
    await page.press("Play")
    await page.type("[aria-label='Amount to bet']", "100" + ENTER)
    await page.press("Deal now")
    await page.tap(".dice-roll")
    await page.find("button", "Replay the last round")
    assert await page.run(FACES_ON_TOP) == await page.read(".die", "dataset.face")
    await page.find(".wallet b", chips((await service.member(club.host, private)).balance))

    await page.press("Replay the last round")
    assert set(await replay_and_verify(page)) == {"passed"}


async def play_out(page):
    """Discards the last tile and skips every claim, but takes a win. Gives what it discarded."""
    discarded = []
    while True:
        await page.find(".mj-table.asked, .mj-settlement")
        if await page.all(".mj-settlement"):
            return discarded
        if await page.all(".mj-action.win"):
            await page.tap(".mj-action.win")
        elif await page.all(".mj-action.pass"):
            await page.tap(".mj-action.pass")
        else:
            await page.tap(".mj-hand .playable")
            discarded += await page.read(".mj-hand [aria-pressed=true]", "dataset.tile")
            await page.tap(".mj-hand [aria-pressed=true]")


async def test_a_mahjong_hand_is_played_to_its_settlement_replayed_and_verified(service, club, page):
    private = club.sandbox.private(club.host)
    await club.set_rules(chat=private)
    _, opened = await service.post(
        "/api/tables", await service.sign_in(club.host), json={"game": "zhuoji", "quick": True}
    )
    await page.goto(club.launch_url(start=f"t{opened['table']}"))
    assert await page.run("return matchMedia('(prefers-reduced-motion: no-preference)').matches")
    await page.run(COUNT_MOVEMENTS)
    await page.press("Deal me in")
    await page.find(".mj-hand button")
    assert await page.run(OFF_THE_SCREEN) == []
    discarded = await play_out(page)
    assert await page.run("return movements") > 4 * len(discarded)
    shown = await page.read(".mj-points b")

    await page.press("Replay")
    await page.find(".viewer .mj-piece")
    link = await page.run("return new URLSearchParams(location.search).get('replay')")
    events = [json.loads(line) for line in (await service.get(f"/r/{link}.jsonl")).data.splitlines()]
    assert discarded == [
        event["tile"] for event in events if event["type"] == "discard" and event["seat"] == 0
    ]
    [settled] = [event for event in events if event["type"] == "settled"]
    assert shown == [chips(points, signed=True) for points in settled["points"]]
    assert set(await replay_and_verify(page)) == {"passed"}
