"""A failover takes one partition back in time, and what is kept elsewhere still points into it."""

import pytest

from service.rooms import people
from service.rooms.directory import rooms_of
from service.store import keys
from tests.servers import eventually


@pytest.fixture
async def lost_table(service, sandbox, group, alice):
    """The message of a lobby that Alice opened, in a room that Redis no longer has."""
    redis, chat = service.store.redis, sandbox.private(alice)
    await service.set_timers(group, lobby=6000)
    await sandbox.tap(alice, await sandbox.ask(alice, chat, "/chinchiro"), "10")
    lobby = await sandbox.ask(alice, group, "/mahjong")
    room, table = await service.room_id(group), await service.table_id(group)
    person = await people.find_user(redis, alice.id)

    async def is_indexed():
        return room in await rooms_of(redis, person.id)

    await eventually(is_indexed)
    await redis.delete(keys.room(room), keys.table(table))
    await redis.zrem(keys.deadlines(table), table)
    return lobby


async def test_a_lost_tables_button_is_refused_in_words(sandbox, lost_table, alice):
    assert await sandbox.tap(alice, lost_table, "Leave") == "That table doesn’t exist."


async def test_the_private_chat_goes_back_to_its_own_table(sandbox, lost_table, alice):
    sandbox.say(alice, sandbox.private(alice), "/bet 25")
    await sandbox.until(lambda: sandbox.private(alice).find("bets 25"))


@pytest.mark.parametrize("path", ["/api/home", "/api/history/rooms"])
async def test_the_mini_app_lists_the_rooms_that_remain(service, sandbox, lost_table, alice, path):
    response = await service.get(path, headers={"Authorization": f"Bearer {await service.sign_in(alice)}"})
    listed = [room["id"] for room in (await response.json())["rooms"]]
    assert listed == [await service.room_id(sandbox.private(alice))]


async def test_somebody_whose_own_document_is_lost_keeps_their_wallets(service, sandbox, group, alice):
    await sandbox.ask(alice, group, "/daily")
    redis = service.store.redis
    await redis.delete(keys.person((await people.find_user(redis, alice.id)).id))
    assert "Alice: 10,500 chips" in (await sandbox.ask(alice, group, "/wallet")).text
