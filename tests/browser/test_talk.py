"""Photos, presence, phrases and voices, from the demo's chat page to a friend's table."""

import pytest
import resvg_py
from playwright.async_api import expect

from engine.fairness import Stream
from service.talk import audio, voices
from tests.browser.conftest import AWKWARD_NAME, another_window, button
from tests.engine.zhuoji.table import PLAIN, stack
from tests.service.talk.sounds import ogg, tone

# Counts the recordings that are ready, and notes the length of each that is played, in tenths of a second.
LISTEN = """
[window.decoded, window.heard] = [0, []];
const decode = BaseAudioContext.prototype.decodeAudioData;
BaseAudioContext.prototype.decodeAudioData = function (data) {
  return decode.call(this, data).finally(() => decoded++);
};
const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function (...when) {
  heard.push(Math.round(this.buffer.duration * 10));
  start.apply(this, when);
};
"""
PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="30" height="20"><circle r="20" fill="red"/></svg>'


async def choose_file(page, opener, label, data):
    await button(page, opener).click()
    await page.get_by_label(label).set_input_files({"name": "file", "mimeType": "", "buffer": data})


async def say(page, line):
    await button(page, "Talk").click()
    await button(page, line).click()


async def test_a_friend_sees_my_photo_hears_my_phrases_until_they_mute_me_and_sees_me_go(page, club):
    sandbox, (alice, friend, ben) = club.sandbox, club.people
    await club.set_rules()
    visit = await club.open_table(page, "/chinchiro", "10")
    for person in (friend, ben):
        await sandbox.tap(person, club.group.find(button="10"), "10")
    await sandbox.ask(friend, sandbox.private(friend), "/start")

    demo = await another_window(page)
    await demo.goto(f"{sandbox.url}/?as={AWKWARD_NAME.replace('&', '%26')}&chat={friend.id}")
    await choose_file(demo, "Your profile photo", "Choose a picture", bytes(resvg_py.svg_to_bytes(PICTURE)))
    await choose_file(
        demo, "Record a voice note", "Or choose a sound", audio.encode(tone(1), "wav", "pcm_s16le")
    )
    await button(demo, "Phrases ›").click()
    await button(demo, "Nicely done!").click()
    await expect(demo.get_by_role("log")).to_contain_text("Saved: Nicely done!")
    await demo.close()

    await page.context.add_init_script(LISTEN)
    theirs, _ = await visit(friend), await visit(alice)
    rows = page.locator(".dice-seats > li")
    await expect(rows.nth(1).locator(".avatar img")).to_have_js_property("naturalWidth", 160)
    await expect(rows.nth(2).get_by_label("Playing in the chat")).to_be_visible()
    await expect(page.locator(".avatar img, .avatar-mark")).to_have_count(2)

    await say(page, "Smug")
    await expect(theirs.locator(".talk-bubble .talk-emote")).to_be_visible()
    await say(theirs, "Nicely done!")
    await expect(page.locator(".talk-bubble", has_text="Nicely done!")).to_contain_text(AWKWARD_NAME)
    await page.wait_for_function("() => heard.length")

    await say(page, "Mute people")
    await page.get_by_role("checkbox", name=AWKWARD_NAME).check()
    await button(page, "Close").click()
    await say(theirs, "Nicely done!")
    await say(page, "Any day now…")
    await expect(page.locator(".talk-bubble")).to_contain_text("Any day now…")
    assert await page.evaluate("heard") == [10]

    await theirs.close()
    await expect(rows.nth(1).get_by_label("Offline")).to_be_visible()


@pytest.mark.parametrize("speed", [30])
async def test_a_call_sounds_in_its_players_voice_once_it_is_public_and_asks_for_nothing(
    page, club, monkeypatch, unwitnessed
):
    wall = stack([PLAIN, "99s 1479m 1479p 147s", None, None], draws="9s")
    monkeypatch.setattr(Stream, "shuffled", lambda _stream, _tiles: wall)
    monkeypatch.setattr(Stream, "below", lambda _stream, _bound: 0)
    service, (alice, _, ben) = club.service, club.people
    await club.set_rules()
    visit = await club.open_table(page, "/mahjong", "8 hands")
    room, table = await service.room_id(club.group), await service.table_id(club.group)
    host, caller = [await service.connect(person, table, club.group) for person in (alice, ben)]
    assert [await caller.send("join"), await host.send("fill")] == [None, None]
    speaker = host.table["hand"]["players"][1]["person"]
    for owner, seconds in ((speaker, 0.5), (voices.DEFAULT, 1)):
        note = voices.Note(speaker, audio.clip_of(ogg(tone(seconds))))
        await voices.save(service.store.redis, room, owner, "pong", note)
    await caller.until(lambda view: view["hand"])
    await caller.send("ready")

    await page.context.add_init_script(LISTEN)
    await visit(alice)
    await button(page, "Deal me in").click()
    await page.wait_for_function("() => decoded === 2")
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    for _ in range(2):
        await page.locator('.mj-hand button.playable[data-tile="9s"]').click()
    moves = await caller.until(lambda view: view["hand"]["view"]["moves"])
    await expect(page.locator(".mj-river .mj-piece")).to_have_count(1)
    assert await page.evaluate("heard") == []

    await caller.send("move", move=next(move for move in moves if move["type"] == "pong"))
    await page.wait_for_function("() => heard.length")
    assert await page.evaluate("heard") == [5]
    assert [url for url in requests if "/voices/" in url] == []
