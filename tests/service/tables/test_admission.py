"""Who is let in to a table, and who no longer is."""

import pytest

from service.league.governing import set_bar
from service.privacy import erasure
from service.rooms import directory
from service.store import keys
from service.tables.commands import Request
from tests import commands
from tests.games import audit

INSTANCE = "-42"


@pytest.fixture
async def ann(floor):
    await directory.group_room(floor.store, -100, "Club", "en", INSTANCE)
    return await floor.person("Ann")


async def by_socket(floor, person, command):
    return await floor.table_store.submit(floor.table, Request(person, command, in_app=True))


@pytest.mark.parametrize("chips", [None, 10_000])
async def test_a_ban_outweighs_launch_data_from_the_group_with_or_without_a_wallet(floor, ann, chips):
    bo, table = await floor.person("Bo", chips), await floor.open("chinchiro", ann)
    assert not (await floor.table_store.enter(table, bo, INSTANCE)).refused
    await floor.table_store.dismiss(floor.room, bo)
    assert (await floor.table_store.enter(table, bo, INSTANCE)).reason == "not_present"
    assert (await by_socket(floor, bo, commands.Bet(10))).reason == "not_present"

    assert await floor.open("chinchiro", bo) == table
    assert (await by_socket(floor, bo, commands.Bet(10))).reason == "bet"


async def test_a_finished_table_is_no_way_back_and_its_rematch_does_not_wait_for_the_banned(floor, ann):
    bo = await floor.person("Bo")
    await floor.match(ann, bo)
    await floor.play_hand(ann, bo)
    await floor.table_store.dismiss(floor.room, bo)
    assert (await by_socket(floor, bo, commands.Rematch())).reason == "not_present"

    floor.table = (await floor.do(ann, commands.Rematch())).details["table"]
    rematch = await floor.stored()
    assert (rematch.status, rematch.guests) == ("playing", [ann.id])


async def test_a_rematch_waits_for_nobody_who_is_barred_or_goes_after_it_has_opened(floor, ann):
    bo, cy, di = [await floor.person(name) for name in ("Bo", "Cy", "Di")]
    await floor.match(ann, bo, cy, di)
    await floor.play_hand(ann, bo, cy, di)
    await floor.store.transact(floor.room, lambda change: set_bar(change, cy.id, "tables", True))
    rematch = (await floor.do(ann, commands.Rematch())).details["table"]
    await floor.table_store.dismiss(floor.room, di)
    await floor.do(bo, commands.Rematch())

    floor.table = rematch
    table = await floor.stored()
    assert table.status == "playing"
    assert [chair.person for chair in table.match.chairs] == [ann.id, bo.id, None, None]


@pytest.mark.parametrize("is_host", [True, False])
async def test_a_rematch_goes_on_without_somebody_who_was_erased(floor, ann, is_host):
    bo = await floor.person("Bo")
    await floor.match(*([bo, ann] if is_host else [ann, bo]))
    await floor.play_hand(ann, bo)
    await erasure.request(floor.store, floor.keyring, bo)
    for _ in ("asked", "detached"):
        await erasure.Eraser(floor.table_store, floor.keyring).sweep()
        floor.now += 60_000
    assert set(await floor.books()) == {"Ann", ""}

    floor.table = (await floor.do(ann, commands.Rematch())).details["table"]
    table = await floor.stored()
    assert (table.status, table.host, table.guests) == ("playing", ann.id, [ann.id])
    assert [chair.name for chair in table.match.chairs] == ["Ann", "", "", ""]
    await floor.play_hand(ann)
    assert (await audit(floor.redis)).differences == []


async def test_an_erased_watchers_open_socket_starts_no_rematch(floor, ann):
    await floor.match(ann)
    watcher = await floor.person("Watcher")
    (await floor.table_store.enter(floor.table, watcher, INSTANCE)).accepted()
    await floor.play_hand(ann)
    await floor.redis.delete(keys.person(watcher.id))
    assert (await by_socket(floor, watcher, commands.Rematch())).reason == "session_expired"
    assert list(await floor.books()) == ["Ann"]
