"""/wallet and /history in the chat."""

from replays.summary import Summary
from service.history import feeding
from service.history.entries import Played
from service.rooms import wallets
from service.rooms.room import edit_member
from service.store.answer import done
from tests.service.history.playing import shelve
from tests.service.league.playing import turn


async def fill_ledger(service, person, chat, sources):
    owner = (await service.member(person, chat)).person

    def pay(transaction):
        member = edit_member(transaction, owner)
        for chips, (kind, source) in enumerate(sources, 1):
            wallets.transfer(transaction, member, chips, kind, source)
        return done()

    await service.store.transact(await service.room_id(chat), pay)


async def test_only_its_owner_turns_a_wallets_pages_which_name_each_reward(
    service, sandbox, group, alice, ben
):
    await sandbox.ask(alice, group, "/daily")
    named = [("task", "2027-01-15:dice_win"), ("streak", "2027-01-15:zhuoji:3"), ("level", "5")]
    await fill_ledger(service, alice, group, [("daily", "")] * 13 + named)
    page = await sandbox.ask(alice, group, "/wallet")
    for text in (group.title, "Task: Win 5 rounds of dice", "3 mahjong wins in a row", "Gift for level 5"):
        assert text in page.text
    assert "👛 Ben: 10,000 chips" in await sandbox.tap(ben, page, "Older")

    await fill_ledger(service, alice, group, [("daily", "")])
    await turn(sandbox, alice, page, "Older", "Newer")
    assert "10–17 of 19" in page.text and "+8  " in page.text and "+9  " not in page.text
    await sandbox.tap(alice, page, "Older")
    await sandbox.until(lambda: "Welcome chips" in page.text)
    assert page.labels == ["‹ Newer"] and group.bot_messages[-1] is page


async def test_a_private_chat_leads_to_each_of_ones_wallets_and_to_nobody_elses(
    service, sandbox, group, alice, ben
):
    await sandbox.ask(alice, group, "/wallet")
    redis, member = service.store.redis, await service.member(alice, group)
    await feeding.rebuild(redis)
    page = await sandbox.ask(alice, sandbox.private(alice), "/wallet")
    assert "Your own room" in page.text
    await sandbox.tap(alice, page, group.title)
    await sandbox.until(lambda: group.title in page.text)
    await sandbox.tap(alice, page, "Daily chips")
    assert (await service.member(alice, group)).chips == member.chips + 500

    his, room = await sandbox.ask(ben, sandbox.private(ben), "/wallet"), await service.room_id(group)
    await sandbox.tap(ben, his, data=f"/daily {room}")
    assert await service.member(ben, group) is None


async def test_history_goes_back_past_its_first_page(service, sandbox, group, alice, ben):
    await sandbox.ask(alice, group, "/wallet")
    person, room = (await service.member(alice, group)).person, await service.room_id(group)
    for net in range(1, 11):
        played = Played(f"0{net:011}", room, "chinchiro", 1_800_000_000_000, net, "won", None)
        await feeding.append(service.store.redis, person, played, Summary(played=True, net=net, won=True))
    await shelve(service, group, "chinchiro-friends", {1: alice})
    page = await sandbox.ask(alice, group, "/history")
    await turn(sandbox, alice, page, "Hand by hand", "Older")
    assert group.title in page.text and "+4  " in page.text and "+3  " not in page.text
    assert "somebody else’s" in await sandbox.tap(ben, page, "Older")
    await turn(sandbox, alice, page, "Older", "Newest")
    assert "+3  " in page.text and "+4  " not in page.text and page.labels == ["« Newest"]
