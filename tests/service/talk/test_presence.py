"""Who is online, across workers, and who plays by chat."""

import asyncio

import pytest

from service.talk import channel
from service.web import talk_feed
from tests import commands
from tests.harness import PATIENCE
from tests.service.talk.guests import Guest


@pytest.fixture(autouse=True)
def brisk_reports(monkeypatch):
    monkeypatch.setattr(talk_feed, "REPORT_SECONDS", 0.05)


async def test_people_are_online_through_any_worker_until_their_last_socket_or_their_worker_goes(
    service, second, group, table, alice, ben, monkeypatch
):
    here = await (await Guest.of(service, alice, group)).open(table)
    await here.sees_online(here)
    phone = await (await Guest.of(second, ben, group)).open(table)
    for each in (here, phone):
        await each.sees_online(here, phone)
    desktop = await (await Guest.of(service, ben, group)).open(table)
    await desktop.socket.close()
    await phone.say("hello")
    while (kind := (await here.socket.receive_json(timeout=PATIENCE))["type"]) != "said":
        assert kind != "online"

    publish, lost = channel.publish, []

    async def unless_dead(store, news):
        return lost.append(news) if store is second.store else await publish(store, news)

    monkeypatch.setattr(channel, "publish", unless_dead)
    monkeypatch.setattr(talk_feed, "WORKER_SILENCE_SECONDS", 0.3)
    await here.sees_online(here)
    assert lost
    monkeypatch.setattr(channel, "publish", publish)
    await here.sees_online(here, phone)
    await phone.socket.close()
    await here.sees_online(here)


async def test_a_page_that_falls_silent_is_offline_until_it_speaks_again(
    service, group, table, alice, monkeypatch
):
    page = await (await Guest.of(service, alice, group)).open(table)
    await page.sees_online(page)
    monkeypatch.setattr(talk_feed, "PAGE_SILENCE_SECONDS", 0.2)
    await page.sees_online()
    await page.socket.send_json({"type": "here"})
    await page.sees_online(page)


async def test_somebody_plays_by_chat_from_their_last_act_there(service, sandbox, group, table, alice, ben):
    ids = [(await Guest.of(service, person)).id for person in (alice, ben)]
    client = await service.connect(ben, table, group)
    assert client.table["in_chat"] == ids[:1]
    sandbox.say(ben, group, "/bet 20")
    await client.until(lambda view: view["in_chat"] == ids)


async def test_an_answer_to_a_claim_does_not_show_where_it_came_from_and_autoplay_ends_the_chat(
    floor, stack_wall
):
    stack_wall(None, None, "55p 1479m 1479s 189p", draws="5p")
    four = [await floor.person(name) for name in ("East", "South", "West", "North")]
    await floor.match(*four)
    for person in four:
        await floor.do(person, commands.Ready())
    while not (moves := (await floor.view(four[0])).hand.view.moves):
        await floor.wait()
    await floor.do(four[0], commands.Choose([move.tile for move in moves].index("5p")), in_app=False)
    assert (await floor.view()).in_chat == [four[0].id]
    await floor.do(
        four[2], commands.Choose(len((await floor.view(four[2])).hand.view.moves) - 1), in_app=False
    )
    assert (await floor.view()).in_chat == [four[0].id]

    async with asyncio.timeout(30):
        while not (await floor.view()).match.seats[0].auto:
            await floor.wait()
    assert (await floor.view()).in_chat == []
