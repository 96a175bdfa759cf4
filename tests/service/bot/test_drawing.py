"""Messages at their fullest, drawn straight from a table."""

import re

import pytest

from engine.zhuoji.house_rules import CHOICES
from service.bot.drawing import draw
from service.links import Links
from service.outbox import Post
from service.tables import commands
from service.tables.folding import HANDS_PER_SHEET
from service.texts import LANGUAGES, Texts


async def drawn(floor, hand, language="en", url="https://oyako.example", person=None, seat=None):
    post, links = Post(floor.table, hand, person, seat), Links(url, "oyako_bot", has_main_app=False)
    return await floor.desk.read(floor.table, lambda croupier: draw(croupier, post, Texts(language), links))


@pytest.mark.parametrize("url", ["https://oyako.example", None])
async def test_the_fullest_summary_is_within_telegrams_limits(floor, url):
    await floor.set("quiet", "on")
    people = [await floor.person("🀄" * 64) for _ in range(10)]
    await floor.open("chinchiro", people[0])
    for number in range(1, HANDS_PER_SHEET + 1):
        hand = (await floor.stored()).hand
        for person in people if number == HANDS_PER_SHEET else people[:2]:
            await floor.do(person, commands.Bet(20))
        await floor.do(people[0], commands.Deal())
        await floor.wait()
    html = (await drawn(floor, hand, url=url)).html
    assert html.count("▶") == HANDS_PER_SHEET - 1
    assert len(re.sub("<[^>]+>", "", html).encode("utf-16-le")) // 2 <= 4096
    assert html.count("</") <= 100


async def test_a_hand_under_every_house_rule_is_drawn_in_each_language(floor, stack_wall):
    stack_wall("111222333m888p5p", draws="5p")
    for rule in CHOICES.keys() - {"form", "wind_chicken"}:
        await floor.set(f"zhuoji.{rule}", "on")
    ann = await floor.person("Ann")
    await floor.match(ann, hands=4, in_app=False)
    result = await floor.play_hand(ann)
    assert "Black chicken" in (await drawn(floor, result)).html
    await floor.do(ann, commands.Attend(in_app=False))
    await floor.do(ann, commands.Ready())
    hand = (await floor.stored()).hand
    own = await drawn(floor, hand, person=ann.id, seat=0)
    assert "kept the deal once" in own.html
    assert "Today’s chickens: 5万 5🔵 5🎋" in own.html
    assert "8🔵🐓" in [button.label for row in own.keyboard for button in row]
    assert len({(await drawn(floor, result, language)).html for language in LANGUAGES}) == len(LANGUAGES)


async def test_of_several_flipped_chickens_only_the_fixed_one_is_called_golden(floor, stack_wall):
    stack_wall("111222333m888p5p", draws="5p9s")
    await floor.set("zhuoji.up_and_down", "on")
    ann = await floor.person("Ann")
    await floor.match(ann, hands=1, in_app=False)
    html = (await drawn(floor, await floor.play_hand(ann))).html
    assert "Flipped 9🎋, so the chickens are 8🎋 1🐔, and 1🐔 is golden!" in html
