"""Wallets, languages and verification in the chat."""

import pytest

from engine.refusal import Refusal
from service.redis_errors import Contended
from service.rooms import wallets
from tests import commands


@pytest.fixture
async def link(service, sandbox, group, alice):
    """Of a round that Alice has played and that didn't tie."""
    await service.set_timers(group, betting=600, rolling=600)
    sandbox.say(alice, group, "/chinchiro")
    for number in range(1, 20):
        table = await sandbox.until(lambda number=number: group.find(f"round {number}", button="Deal"))
        for label in ("10", "Roll", "Deal"):
            await sandbox.tap(alice, table, label)
        await sandbox.until(lambda table=table: "Replay and verify" in table.text)
        if "±0" not in table.text:
            await sandbox.until(lambda number=number: group.find(f"round {number + 1}"))
            return table.links[0]
    raise AssertionError("nineteen ties in a row")


async def listed_by_hand(sandbox, person, chat, link):
    """`/history` links only the first round of a table, which may have been a tie."""
    history = await sandbox.ask(person, chat, "/history")
    await sandbox.tap(person, history, "Hand by hand")
    return await sandbox.until(lambda: link in history.links)


async def test_the_wallet_and_the_history_link_each_entry_to_its_hand(service, sandbox, group, alice, link):
    sandbox.say(alice, group, "/bet 20")
    wallet = await sandbox.ask(alice, group, "/wallet")
    assert "Held for running hands: 100" in wallet.text
    assert "+10,000  Welcome chips" in wallet.text
    assert wallet.links == [link]
    assert await listed_by_hand(sandbox, alice, group, link)


async def test_a_group_is_not_shown_hands_from_elsewhere(sandbox, forum, alice, link):
    assert "hasn’t finished a hand here" in (await sandbox.ask(alice, forum, "/history")).text
    assert await listed_by_hand(sandbox, alice, sandbox.private(alice), link)


async def test_verify_takes_a_link_an_id_a_file_or_nothing(service, sandbox, group, alice, link):
    chat = sandbox.private(alice)
    for text in (f"/verify {link}?step=3#tgWebAppData=x", f"/verify {link[-32:].upper()}", link, "/verify"):
        sandbox.say(alice, chat, text)
        assert "It was signed by this server" in (await answer(sandbox, chat)).text
    record = (await service.get(link + ".jsonl")).data
    sandbox.send_file(alice, chat, "hand.txt", record.decode().replace("\n", "\r\n").encode("utf-16"))
    assert "This record checks out" in (await answer(sandbox, chat)).text
    sandbox.send_file(alice, chat, "hand.jsonl", record.replace(b'"chips":10,', b'"chips":11,'))
    assert (
        "✗ A result or payout isn’t the one that the rules give\nAt event"
        in (await answer(sandbox, chat)).text
    )
    sandbox.send_file(alice, chat, "hand.jsonl", record[:300])
    assert "cut short" in (await answer(sandbox, chat)).text
    sandbox.send_file(alice, chat, "huge.jsonl", b" " * 1_000_001)
    assert "over 1 MB" in (await answer(sandbox, chat)).text
    assert "No finished hand" in (await sandbox.ask(alice, chat, f"/verify {sandbox.url}/r/{'0' * 32}")).text


async def answer(sandbox, chat):
    asked = chat.log[-1]
    return await sandbox.until(lambda: chat.find(after=asked), 60)


async def test_a_group_speaks_its_rooms_language_and_toasts_the_persons(service, sandbox, group, alice, ben):
    choices = await sandbox.ask(alice, group, "/language")
    assert await sandbox.tap(ben, choices, "中文") == "Only a group admin can do that."
    assert (await sandbox.ask(alice, group, "/language ＪＡ")).text == "日本語にしました。"
    table = await sandbox.ask(ben, group, "/chinchiro")
    assert "ベットをどうぞ" in table.text
    assert "Your bet is 5" in await sandbox.tap(ben, table, "5")
    assert (await sandbox.ask(ben, group, "/settings")).text.startswith("Benさん：グループ")


async def test_a_chosen_language_outlasts_telegrams(service, sandbox, ben):
    chat = sandbox.private(ben)
    await sandbox.ask(ben, chat, "/language zh-CN")
    assert "已领取今天的 500 筹码" in (await sandbox.ask(ben, chat, "/daily")).text


async def test_the_bot_sets_its_menus_in_three_languages(service, sandbox):
    profile = sandbox.state.profile
    await sandbox.until(lambda: profile.menu_buttons)
    assert set(profile.descriptions) == set(profile.short_descriptions) == {"", "zh", "ja"}
    assert len({listed[0].description for listed in profile.commands.values()}) == 3


async def claim(floor, person):
    return await floor.store.transact(floor.room, lambda t: wallets.claim_daily(t, person))


@pytest.mark.parametrize(("chips", "granted"), [(10_000, 500), (1500, 500), (1499, 501), (0, 2000)])
async def test_daily_gives_500_or_tops_up_to_2000(floor, chips, granted):
    assert (await claim(floor, await floor.person("Ann", chips))).details["chips"] == granted


async def test_daily_counts_held_chips_and_comes_once_a_day(floor):
    ann = await floor.person("Ann", 1800)
    await floor.open("chinchiro", ann)
    await floor.do(ann, commands.Bet(300))
    assert (await claim(floor, ann)).details["chips"] == 500
    floor.now += 86_400_000 - floor.now % 86_400_000 - 1
    assert (await claim(floor, ann)).reason == "daily_taken"
    floor.now += 1
    assert not (await claim(floor, ann)).refused


@pytest.mark.parametrize("game", ["chinchiro", "mahjong"])
async def test_a_guests_wallet_daily_and_rules_are_those_of_the_friends_room(
    service, sandbox, alice, ben, game
):
    hers, his = sandbox.private(alice), sandbox.private(ben)
    await sandbox.ask(alice, hers, "/settings chinchiro wild")
    await sandbox.ask(alice, hers, f"/{game}")
    await service.set_chips(ben, hers, 7)
    invitation = (await service.connect(alice, await service.table_id(hers))).table["invitation"]
    await sandbox.ask(ben, his, "/start " + invitation.partition("start=")[2])

    assert (await sandbox.ask(ben, his, "/wallet")).text.startswith("🚪 Alice’s room\n👛 Ben: 7 chips")
    assert "Bet 50 to 1,000" in (await sandbox.ask(ben, his, "/rules")).text
    await sandbox.ask(ben, his, "/daily")
    assert (await service.member(ben, hers)).chips == 2000

    sandbox.say(alice, hers, "/close")
    await sandbox.until(lambda: his.find(button="new table"))
    assert (await sandbox.ask(ben, his, "/wallet")).text.startswith("👛 Ben: 10,000 chips")


@pytest.mark.parametrize(("trouble", "chips"), [(Contended("busy"), 10_000), (Refusal("no_table"), 10_500)])
async def test_daily_goes_to_ones_own_room_if_the_latest_table_is_lost_but_not_if_it_is_busy(
    service, sandbox, ben, monkeypatch, trouble, chips
):
    async def read(*_):
        raise trouble

    chat = sandbox.private(ben)
    await sandbox.ask(ben, chat, "/chinchiro")
    monkeypatch.setattr(service.worker.table_store, "read", read)
    await sandbox.ask(ben, chat, "/daily")
    monkeypatch.undo()
    assert (await service.member(ben, chat)).chips == chips


@pytest.mark.parametrize("speed", [100])
async def test_every_public_command_has_its_own_answer_and_the_sandbox_is_not_served(service, sandbox, ben):
    chat = sandbox.private(ben)
    unknown = (await sandbox.ask(ben, chat, "/nonsense")).text
    assert (await sandbox.ask(ben, chat, "/help")).text == unknown
    public = "start rules bet deal roll leave seed wallet daily top history verify settings language privacy"
    for name in (*public.split(), "chinchiro", "mahjong"):
        assert (await sandbox.ask(ben, chat, f"/{name}")).text != unknown, name
    for path in ("/sandbox/", f"/sandbox/bot{sandbox.token}/getMe"):
        assert (await service.get(path)).status == 404
