"""Inline mode, through the real aiogram and the sandbox."""

import pytest

from service.rooms import people
from service.tables.commands import Request
from service.telegram import inline
from tests import commands
from tests.service.history.playing import founded, known, play_round, shelve


def offered(answer):
    return [result.id for result in answer.results]


def named(*hand_infos):
    return [f"named:{hand_info.id}" for hand_info in hand_infos]


async def test_a_hand_is_sent_with_its_card_and_a_replay_button(service, sandbox, group, forum, alice):
    friend = sandbox.person('<b>&"')
    hand_info = await shelve(service, group, "chinchiro-friends", {1: alice, 2: friend})
    answer = await sandbox.inline(alice, forum)
    assert answer.results[0].title == "🏆 Shigoro  +400"
    message = sandbox.choose(alice, forum, answer)
    assert "Alice  +400" in message.text
    assert '<b>&"  ±0' in message.text
    assert message.content.preview["url"] == f"{service.origin}/r/{hand_info.link()}"
    assert message.content.keyboard[0][0].url.endswith(hand_info.link())
    assert not sandbox.failures


async def test_answers_are_personal_and_never_cached(service, sandbox, group, alice, ben):
    first = await play_round(service, group, alice)
    assert offered(await sandbox.inline(alice, group))[:1] == named(first)
    assert offered(await sandbox.inline(ben, group)) == ["introduction"]
    second = await play_round(service, group, alice)
    assert offered(await sandbox.inline(alice, group))[:1] == named(second)


async def test_a_stranger_is_offered_the_game_and_nothing_is_stored(service, sandbox, group, haru):
    answer = await sandbox.inline(haru, group)
    assert (answer.button["text"], answer.results[0].title) == ("Oyakoで遊ぶ", "友だちをOyakoに誘う")
    assert await people.find_user(service.store.redis, haru.id) is None


async def test_hands_are_found_by_words_in_any_language_and_width(service, sandbox, group, forum, alice):
    dice = await shelve(service, group, "chinchiro-friends", {1: alice})
    won = await shelve(service, forum, "zhuoji-kong-bloom", {2: alice})
    lost = await shelve(service, group, "zhuoji-declared", {1: alice})
    searches = {
        "ＳＨＩＧＯＲＯ": [dice],
        "best": [dice, won],
        "麻将 点炮": [lost],
        " tea  won ": [won],
        "−110": [lost],
    }
    for words, hands in searches.items():
        found = offered(await sandbox.inline(alice, group, words))
        assert [one for one in found if one.startswith("named")] == named(*hands), words
    assert "No hand matches" in (await sandbox.inline(alice, group, "chess")).results[0].description


async def test_pages_offer_each_hand_once(service, sandbox, group, alice, monkeypatch):
    monkeypatch.setattr(inline, "PAGE_HANDS", 3)
    hands = [await play_round(service, group, alice) for _ in range(5)]
    first = await sandbox.inline(alice, group)
    second = await sandbox.inline(alice, group, offset=first.next_offset)
    assert sorted(offered(first) + offered(second)) == [*sorted(named(*hands)), f"nameless:{hands[-1].id}"]
    assert second.next_offset == ""


async def test_every_way_to_share_without_names_leaves_them_out_and_owns_up_to_seed_words(
    format_1, service, sandbox, group, alice, ben, mei
):
    hand_info = await play_round(service, group, alice, ben, watcher=mei)
    pasted = f"{service.origin}/r/{hand_info.link(named=False)}?step=2"
    for words, index in (
        ("", 1),
        ("Anon", 0),
        ("匿名 dice", 0),
        (pasted, 0),
        (f"anon {hand_info.link()}", 0),
        (f"匿名：{hand_info.link()}。", 0),
    ):
        result = (await sandbox.inline(alice, group, words)).results[index]
        assert "Words typed with /seed stay visible: just looking" in result.description
        sent = repr(result.content)
        assert hand_info.anonymous_token in sent
        assert not any(secret in sent for secret in (hand_info.named_token, "Alice", "Ben", group.title))


async def test_an_invitation_lets_a_friend_in_and_goes_when_the_table_closes(
    service, sandbox, group, alice, ben
):
    table_store, host = service.worker.table_store, await known(service, alice)
    await sandbox.ask(alice, group, "/chinchiro")
    room = await founded(service, sandbox.private(alice), alice)
    table = (await table_store.open(room, "zhuoji", Request(host, commands.Open()))).details["table"]
    answer = await sandbox.inline(alice, group)
    assert offered(answer) == [f"table:{table}"]

    url = sandbox.choose(alice, group, answer).content.keyboard[0][0].url
    await sandbox.ask(ben, sandbox.private(ben), f"/start {url.partition('?start=')[2]}")
    assert (await service.connect(ben, table)).greeting["type"] == "table"

    (await table_store.submit(table, Request(host, commands.Close()))).accepted()
    assert offered(await sandbox.inline(alice, group)) == ["introduction"]


@pytest.mark.parametrize("options", [{"public_url": None}])
async def test_without_a_public_address_a_hand_is_sent_with_the_command_that_checks_it(
    service, sandbox, group, alice, ben
):
    hand_info = await play_round(service, group, alice)
    message = sandbox.choose(alice, group, await sandbox.inline(alice, group))
    assert f"/verify {hand_info.link()}" in message.text
    assert message.content.preview["is_disabled"]
    assert not sandbox.failures
