"""Messages at their fullest, drawn straight from a table."""

import re

from engine.zhuoji.house_rules import CHOICES
from service.records.links import Links
from service.tables.messages import Post
from service.telegram.drawing.message import fits
from service.texts import LANGUAGES
from tests import commands


async def drawn(floor, hand, language="en", url="https://oyako.example", person=None, seat=None):
    post, links = Post(floor.table, hand, person, seat), Links(url, "oyako_bot", has_main_app=False)
    return await floor.table_store.read(
        floor.table, lambda croupier: floor.draw(croupier, post, language, links)
    )


async def test_a_quiet_rooms_mahjong_result_takes_in_the_hand_before_it(floor, stack_wall):
    stack_wall("111222333m888p5p", draws="5p")
    await floor.set("quiet", "on")
    ann = await floor.person("سارا" * 8)
    await floor.match(ann, hands=4)
    first = await floor.play_hand(ann)
    drawing = await drawn(floor, await floor.play_hand(ann))
    assert drawing.replaces == Post(floor.table, first)
    assert drawing.html.startswith("🏆") and drawing.card.brief.startswith("🏆")
    assert re.search("▶️ 1</a>  \u2068[^ ]{11}…\u2069\u00a0\\+", drawing.html)


async def test_a_match_that_was_cut_short_says_so_and_gives_no_loser_a_medal(floor, stack_wall):
    stack_wall("111222333m888p5p", draws="5p")
    ann, bo = await floor.person("Ann"), await floor.person("Bo")
    await floor.match(ann, bo, hands=4)
    await floor.do(bo, commands.Leave())
    assert "hand 1 · Table 1\n" in (await drawn(floor, await floor.play_hand(ann))).html
    await floor.do(ann, commands.Close())
    html = (await drawn(floor, None)).html
    assert "1 of 4 hands" in html
    assert "2. Bo (left)" in html
    assert re.findall("[🥇🥈🥉] \\w+", html) == ["🥇 Ann"]


async def test_a_long_matchs_end_has_every_figure_and_a_caption_that_fits(floor, stack_wall):
    stack_wall("111222333m888p5p", draws="5p")
    people = [await floor.person(letter * 32, chips=100_000) for letter in "ABCD"]
    await floor.match(*people, hands=24)
    for _ in range(24):
        await floor.play_hand(*people)
    end = await drawn(floor, None)
    text = re.sub("<[^>]+>", "", end.html).replace("\u00a0", " ")
    assert re.search(r"🥇 A{32}  \+[\d,]+  💰 Big winner\n", text)
    assert "A\nSelf-draws 24 · Deal-ins 0 · Chickens 0 · Beans 0" in text
    assert len(re.findall(r"\n[ \d]\d \+\d+( +[−+±]\d+){3} ▶️", text)) == 24
    assert (fits(end.html), fits(end.html, as_caption=True)) == (True, False)
    assert fits(end.card.brief, as_caption=True)


async def test_a_hand_under_every_house_rule_is_drawn_in_each_language(floor, stack_wall):
    stack_wall("111222333m888p5p", draws="5p")
    switches = {rule for rule, choices in CHOICES.items() if tuple(choices) == (False, True)}
    for rule in switches - {"wind_chicken", "bidding", "exchange", "low_chickens", "plus_three"}:
        await floor.set(f"zhuoji.{rule}", "on")
    ann = await floor.person("Ann")
    await floor.match(ann, hands=4, in_app=False)
    result = await floor.play_hand(ann)
    assert "Standing black chicken ×3" in (await drawn(floor, result)).html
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
