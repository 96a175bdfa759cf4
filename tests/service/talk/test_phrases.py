"""Phrases, emotes and mutes."""

import re

import pytest

import webapp
from replays.texts import catalog
from service.talk import lines, saying
from service.wiring import GAMES
from tests.service.talk.guests import Guest


def test_every_line_has_its_text_and_every_emote_its_picture():
    flows = [game.flow for game in GAMES]
    spoken = [*lines.calls_of(flows), *lines.phrases_of(flows)]
    wanted = [*(f"talk.line.{line}" for line in spoken), *(f"talk.emote.{emote}" for emote in lines.EMOTES)]
    assert sorted(wanted) == sorted(key for key in catalog("en") if re.match(r"talk\.(line|emote)\.", key))
    drawn = re.findall(r'id="(\w+)"', (webapp.ROOT / "static/art/emotes.svg").read_text())
    assert set(lines.EMOTES) <= set(drawn) - set(spoken)


@pytest.mark.parametrize("speed", [1])
async def test_a_table_hears_a_phrase_through_any_worker_and_one_allowance_covers_them_all(
    service, second, sandbox, group, table, alice, ben, monkeypatch
):
    monkeypatch.setattr(saying, "GAP_SECONDS", 600)
    listener = await (await Guest.of(service, alice, group)).open(table)
    speakers = [await (await Guest.of(worker, ben, group)).open(table) for worker in (second, service)]
    assert listener.greeting["phrases"] == list(lines.PHRASES)
    for line in ("pong", "chickens", "<b>", ""):
        assert await speakers[0].say(line) == "bad_request"
    for speaker, line in zip(speakers * 2, ("hello", "laugh", "bye"), strict=False):
        assert await speaker.say(line) is None
        said = await listener.next("said")
        assert said == {"type": "said", "table": table, "person": speaker.id, "name": "Ben", "line": line}
    assert [await speaker.say("hello") for speaker in speakers] == ["talking_too_fast"] * 2
    assert await listener.say("hello") is None

    stranger = await Guest.of(service, sandbox.person("Outsider"))
    stranger.table = table
    assert await stranger.say("hello") == "not_present"


async def test_only_players_talk_during_a_match(service, sandbox, group, alice, ben):
    await sandbox.ask(alice, group, "/mahjong quick")
    table = await service.table_id(group)
    player, watcher = [await (await Guest.of(service, each, group)).open(table) for each in (alice, ben)]
    assert await watcher.say("hello") == "only_players_talk"
    assert await player.say("chickens") is None
    assert (await watcher.next("said"))["line"] == "chickens"


async def test_mutes_follow_a_person_to_their_next_socket(service, group, table, alice, ben):
    guest, other = await Guest.of(service, alice, group), await Guest.of(service, ben, group)
    for whom, muted, status in ((other.id, True, 200), ("everybody", True, 200), ("*", True, 400)):
        assert (await service.post("/api/mutes", guest.token, json={"whom": whom, "muted": muted}))[
            0
        ] == status
    assert set((await guest.open(table)).greeting["muted"]) == {other.id, "everybody"}
    await service.post("/api/mutes", guest.token, json={"whom": "everybody", "muted": False})
    assert (await guest.open(table)).greeting["muted"] == [other.id]
    assert (await other.open(table)).greeting["muted"] == []
