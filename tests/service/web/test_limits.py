"""The limits that docs/reliability.md states, where no other test meets them."""

import pytest
from aiohttp import WSServerHandshakeError

from service.rooms import people
from service.tables.commands import Request
from service.web import sockets
from tests import commands


async def open_in_topic(floor, host, topic):
    answer = await floor.table_store.open(
        floor.room, "chinchiro", Request(host, commands.Join()), topic=topic
    )
    return answer.reason


async def test_a_host_opens_four_tables_and_a_room_holds_twenty_four(floor):
    hosts = [await floor.person(f"Host {number}") for number in range(7)]
    assert [await open_in_topic(floor, hosts[0], topic) for topic in range(5)][3:] == [
        "opened",
        "too_many_tables",
    ]
    others = [await open_in_topic(floor, hosts[topic // 4], topic) for topic in range(4, 25)]
    assert others == ["opened"] * 20 + ["too_many_tables"]


async def test_a_private_table_takes_twelve_guests(service, sandbox, alice):
    _, opened = await service.post("/api/tables", await service.sign_in(alice), json={"game": "chinchiro"})
    invitation = (await service.connect(alice, opened["table"])).table["invitation"].partition("start=j")[2]
    friends = [await people.meet(service.store.redis, user, "Friend", "en") for user in range(1, 13)]
    answers = [await service.worker.table_store.accept_invitation(invitation, each) for each in friends]
    assert [answer.reason for answer in answers] == ["opened"] * 11 + ["table_full"]


@pytest.mark.parametrize(("size", "status"), [(8192, 401), (8193, 413)])
async def test_a_body_may_have_8_kb(service, size, status):
    assert (await service.post("/api/session", data=b"{}".ljust(size)))[0] == status


@pytest.mark.parametrize("speed", [1])
async def test_one_persons_flood_of_requests_is_refused_and_nobody_elses(service, alice, ben):
    async def status(token):
        return (await service.get("/api/history", headers={"Authorization": f"Bearer {token}"})).status

    token, answered = await service.sign_in(alice), 0
    while await status(token) == 200 and answered < 2000:
        answered += 1
    assert 60 <= answered < 2000
    assert await status(await service.sign_in(ben)) == 200


@pytest.mark.parametrize("speed", [1])
async def test_one_persons_flood_of_taps_is_refused_and_nobody_elses(service, sandbox, group, alice, ben):
    table = await sandbox.ask(ben, group, "/chinchiro")
    taps = [sandbox.press(alice, table, "Withdraw") for _ in range(90)]
    await sandbox.until(lambda: all(tap.toast for tap in taps))
    assert {tap.toast for tap in taps[:30]} == {"You have no bet in this round."}
    assert "That’s too fast. Wait a moment and try again." in [tap.toast for tap in taps]
    assert "Your bet is 10." in await sandbox.tap(ben, table, "10")


async def test_only_so_many_sockets_of_one_address_may_keep_silent(service, monkeypatch):
    monkeypatch.setattr(sockets, "MAX_STRANGERS_PER_ADDRESS", 2)
    url = f"{service.origin}/api/socket"
    async with service.http.ws_connect(url), service.http.ws_connect(url):
        with pytest.raises(WSServerHandshakeError, match="429"):
            await service.http.ws_connect(url)
