"""`/luck` in the chat, and its routes."""

import json

import pytest

from service.history import dealings
from service.history.luck import read_luck
from service.history.scopes import scope_of
from service.privacy.erasure import erase_again
from service.rooms import presence
from service.store.answer import done
from service.texts import Texts
from tests.service.history import past
from tests.service.history.playing import founded, known
from tests.service.history.test_sheets import api, signed
from tests.service.league.playing import turn

MAHJONG = [f"zhuoji-{title}" for title in (*past.MAHJONG, "passed-win", "local-rules", "exhausted")]


async def an_evening(service, room, players):
    """Nine hands of mahjong with a computer, in one of which the first passes a win, and a round of dice."""
    people, now = [await known(service, each) for each in players], service.store.pace.now()
    hands = past.match(room, people, now - 20, MAHJONG, gap=1)
    await past.enter(
        service.store, room, people, hands + past.match(room, people, now, ["chinchiro-traditional"])
    )
    return people, hands


@pytest.fixture
async def evening(service, group, alice, ben, mei):
    return await an_evening(service, await founded(service, group, alice), (alice, ben, mei))


async def test_the_chat_gives_anybodys_luck_and_links_the_passed_win(
    sandbox, group, alice, ben, haru, evening
):
    people, hands = evening
    page = await sandbox.ask(alice, group, "/luck")
    net = sum(hand.results[people[0].id].net for hand in hands)
    assert f"Alice · 9 hands · {signed(net)}" in page.text
    assert all(words in page.text for words in ("Starting hands", "is ordinary", "Computers", "→ Alice"))
    assert "Alice, on tiles from Ben · Wins passed: 1" in page.text
    assert [link[-32:] for link in page.links if "/r/" in link] == [hands[6].hand_info.link()]

    await sandbox.tap(ben, page, "Mine")
    await sandbox.until(lambda: "Ben · 9 hands" in page.text)
    await turn(sandbox, alice, page, "Chinchiro", "mahjong")
    assert "Ben · 1 hand" in page.text and "Too few hands" in page.text and "passed" not in page.text
    await turn(sandbox, alice, page, "Score sheet", "Luck")
    await turn(sandbox, haru, page, "Luck", "Mine")
    assert "No hands of this game" in page.text
    assert "小梅 · 9 hands" in (await sandbox.ask(alice, group, "/luck 小梅 本月")).text
    assert "No hands were finished" in (await sandbox.ask(alice, group, "/luck 2020")).text
    assert "Try /luck" in (await sandbox.ask(alice, group, "/luck Zed")).text


async def test_each_balance_is_the_sum_of_its_hands_and_they_add_up_to_the_net(
    service, group, alice, evening, monkeypatch
):
    monkeypatch.setattr(dealings, "MOST_SCANNED", 4)
    base = f"/api/rooms/{await service.room_id(group)}/luck"
    for game in ("zhuoji", "chinchiro"):
        for person in evening[0][:2]:
            luck = await api(service, alice, f"{base}?game={game}&person={person.id}")
            (own,) = [each for each in luck["people"] if each["person"] == luck["shown"] == person.id]
            assert sum(each["received"] - each["paid"] for each in luck["balances"]) == own["net"]
            assert any(each["other"] for each in luck["balances"])
            for balance in luck["balances"]:
                path = f"{base}/paid?game={game}&person={person.id}&other={balance['other'] or ''}&before="
                page, chips = {"next": ""}, []
                while page["next"] is not None:
                    page = await api(service, alice, f"{path}{page['next']}")
                    chips += [hand["amount"] for hand in page["hands"]]
                assert sum(chips) == balance["received"] - balance["paid"]


async def test_only_members_see_it_and_erasure_takes_only_the_name(service, group, alice, mei, evening):
    room, people = await service.room_id(group), evening[0]
    base = f"/api/rooms/{room}/luck"
    await api(service, alice, f"{base}/paid", 400)
    await api(service, alice, f"{base}/passed?game=zhuoji&other=x", 400)
    await service.store.transact(room, lambda t: presence.set_absent(t, people[2].id, True) or done())
    for outsider in (mei, service.sandbox.person("Stranger")):
        await api(service, outsider, base, 404)
        await api(service, outsider, f"{base}/paid?game=zhuoji", 404)

    before = await api(service, alice, base)
    await erase_again(service.worker.table_store, [people[1].id])
    assert json.dumps(await api(service, alice, base)) == json.dumps(before).replace('"Ben"', "null")


async def test_a_guest_in_a_private_room_sees_only_their_own_dealings(service, sandbox, alice, ben, mei):
    room, redis = await founded(service, sandbox.private(alice), alice), service.store.redis
    people, _ = await an_evening(service, room, (alice, ben, mei))
    for guest, passes in ((people[1], 1), (people[2], 0)):
        scope = await scope_of(service.store, room, guest.id, "tonight")
        luck = await read_luck(redis, scope, None, people[0].id, Texts("en"))
        listed = await dealings.page(redis, scope, "zhuoji", dealings.passed_wins, None, 5)
        assert (luck.shown, len(luck.passes), len(listed.hands)) == (guest.id, passes, passes)
