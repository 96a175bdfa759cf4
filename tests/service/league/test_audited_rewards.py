"""Rewards as they are paid in real play, and as the audit earns them again."""

import pytest
from msgspec.structs import replace

from service.league import governing, seasons
from service.league.prospects import prospects
from service.rooms import wallets
from service.rooms.room import edit_member
from service.store import keys
from service.store.transaction import pack
from tests.games import REWARDS, audit
from tests.service.league.playing import HOUR, act, dice_round, rewards, set_settings


@pytest.fixture
async def ann(floor):
    """She has played dice until she has had every kind of reward."""
    ann = await floor.person("Ann")
    await set_settings(floor, closed_games=["zhuoji"])
    await floor.open("chinchiro", ann)
    for _ in range(600):
        await dice_round(floor, ann)
        if len({entry.kind for entry in await rewards(floor, ann)}) == 3:
            return ann
    pytest.fail("600 rounds had no three wins in a row")


async def task_days(floor, person):
    return {entry.source[:10] for entry in await rewards(floor, person) if entry.kind == "task"}


async def complaints(floor):
    return [each.detail for each in (await audit(floor.redis)).differences if each.name == "grant"]


async def pay(floor, person, chips, kind, source):
    def transfer(transaction):
        member = edit_member(transaction, person.id)
        wallets.transfer(transaction, member, chips, kind, source)

    await act(floor, transfer)


async def test_what_is_shown_as_done_is_what_was_paid(floor, ann):
    shown = await floor.store.read(floor.room, lambda transaction: prospects(REWARDS, transaction, ann.id))
    paid = await rewards(floor, ann)
    for kind, goals in (("task", shown.tasks), ("streak", shown.streaks[0].bonuses)):
        assert sorted(goal.chips for goal in goals if goal.done) == sorted(
            e.chips for e in paid if e.kind == kind
        )
    assert shown.level.number >= 2
    await floor.books()


async def test_the_audit_agrees_after_zones_and_games_have_changed_and_restarts(floor, ann):
    bob = await floor.person("Bob")
    for zone, closed in (("Pacific/Kiritimati", []), ("Etc/GMT+12", ["zhuoji"]), ("Asia/Tokyo", [])):
        await set_settings(floor, zone=zone, closed_games=closed)
        for _ in range(15):
            await dice_round(floor, ann, bob)
            floor.now += HOUR
        await floor.start()
    for _ in range(300):
        if len(await task_days(floor, ann)) > 1:
            break
        await dice_round(floor, ann, bob)
    await floor.match(ann, bob, hands=4)
    for _ in range(4):
        await floor.play_hand(ann, bob)
    await act(floor, governing.keep_for_events, "chinchiro", True)
    await act(floor, seasons.begin_season, 2, None)
    assert len(await task_days(floor, ann)) > 1
    assert (await audit(floor.redis)).differences == []


async def test_the_audit_names_a_missing_doubled_or_wrong_reward_of_each_kind(floor, ann):
    ledger, entries = keys.ledger(floor.room, ann.id), await wallets.entries(floor.redis, floor.room, ann.id)
    for reward in {entry.kind: entry for entry in await rewards(floor, ann)}.values():
        what, at = f"{reward.kind} {reward.source}", entries.index(reward)
        for instead, complaint in (
            ([], f"earned {what}, and was never paid"),
            ([reward, reward], f"pays {what} a second time"),
            ([replace(reward, chips=reward.chips + 1)], f"for {what}, which is worth {reward.chips}"),
        ):
            await floor.redis.delete(ledger)
            await floor.redis.rpush(ledger, *map(pack, [*entries[:at], *instead, *entries[at + 1 :]]))
            (detail,) = await complaints(floor)
            assert complaint in detail


async def test_the_audit_names_a_reward_that_no_hand_earned(floor):
    ann = await floor.person("Ann")
    await floor.open("chinchiro", ann)
    await dice_round(floor, ann)
    await pay(floor, ann, 200, "level", "2")
    await pay(floor, ann, 100, "task", "2027-01-15:dice_play")
    await pay(floor, ann, 50, "streak", "2027-01-15:chinchiro:3")
    await pay(floor, ann, 1, "streak", "nonsense")
    details = await complaints(floor)
    assert (sum("no hand earned" in detail for detail in details), len(details)) == (3, 4)
