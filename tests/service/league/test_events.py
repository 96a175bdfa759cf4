"""Events, on a clock that moves when told."""

import asyncio

import pytest

from engine.refusal import Refusal
from service.league import events, governing, schedule
from service.store import job_queue
from tests import commands
from tests.harness import JOBS
from tests.service.league.playing import (
    HOUR,
    act,
    announcements,
    credit,
    dice_round,
    finish_round,
    place_bets,
    seen,
    set_settings,
    stalled_round,
    totals,
)
from tests.service.tables.floor import Floor

TOPIC = 7


async def open_event(floor, game="chinchiro", hours=1):
    return await act(floor, events.open_event, game, hours, 0, TOPIC)


async def endings(floor):
    return [(topic, text) for topic, text in await announcements(floor) if "is over" in text]


async def test_only_hands_of_its_game_whose_stakes_lock_in_its_time_count(floor):
    ann = await floor.person("Ann")
    await floor.open("chinchiro", ann)
    earlier, _ = await stalled_round(floor, ann)
    await open_event(floor)
    ends = floor.now + HOUR
    await finish_round(floor, earlier)
    assert await totals(floor, ann, "event") == {}
    (won,) = await dice_round(floor, ann, bet=37)
    hand, dice = await place_bets(floor, ann, bet=500), floor.table
    await floor.match(ann)
    await floor.play_hand(ann)
    assert floor.now < ends

    floor.now, floor.table = ends + 1, dice
    await finish_round(floor, hand)
    assert [[row.chips for row in board.rows] for board in (await seen(floor, ann, "event")).boards] == [
        [won]
    ]


@pytest.mark.parametrize("is_ended_early", [False, True])
async def test_the_winners_wait_for_a_bettor_who_does_not_roll(floor, is_ended_early):
    await open_event(floor)
    ann, bob = (await credit(floor, {"Ann": 5000, "Bob": 3000}, ["event"])).values()
    floor.now += HOUR - 1
    await floor.open("chinchiro", ann)
    hand, before = await stalled_round(floor, ann, bob)
    await floor.do(ann, commands.Roll())
    if is_ended_early:
        assert (await act(floor, events.end_event, 1)).reason == "event_ending"
    floor.now += 1
    await events.end_due_events(floor.store)
    assert not (await seen(floor, ann)).event.running and await endings(floor) == []
    assert (await open_event(floor)).reason == "event_finishing"

    last = await finish_round(floor, hand)
    await dice_round(floor, ann, bob, bet=77)
    await events.end_due_events(floor.store)
    ((_, text),) = await endings(floor)
    assert text.endswith(f"Ann  +{5000 + before[0] + last[0]:,}\n🥈 Bob  +{3000 + before[1] + last[1]:,}")


async def test_an_opening_that_is_delivered_after_the_end_is_outdated(floor):
    await open_event(floor)
    (opening,) = [pending.job for pending in await job_queue.pending(floor.redis, floor.room[0], JOBS)]
    assert not await events.is_outdated(floor.store, opening)
    floor.now += HOUR
    assert await events.is_outdated(floor.store, opening)
    await open_event(floor)
    assert await events.is_outdated(floor.store, opening)


@pytest.mark.parametrize("loses_due_set", [False, True])
async def test_winners_are_announced_once_and_on_time_across_restarts_and_workers(floor, loses_due_set):
    await open_event(floor)
    ends = floor.now + HOUR
    await credit(floor, {"Ann": 7}, ["event"])
    floor.now = ends - 1
    await events.end_due_events(floor.store)
    assert await endings(floor) == []

    if loses_due_set:
        await floor.redis.delete(schedule.due_key(floor.room))
    workers = [await Floor(floor.redis).start() for _ in range(3)]
    for worker in workers:
        worker.now = ends
    for _ in range(3):
        await asyncio.gather(*(events.end_due_events(worker.store) for worker in workers))
    ((topic, text),) = await endings(floor)
    assert topic == TOPIC and text.endswith("🥇 Ann  +7")
    assert await floor.redis.zscore(schedule.due_key(floor.room), floor.room) is None


async def test_an_event_ended_early_is_not_announced_again_and_its_button_spares_the_next(floor):
    await open_event(floor)
    assert (await open_event(floor, "zhuoji")).reason == "event_running"
    assert (await act(floor, events.end_event, 1)).reason == "event_ended"
    await open_event(floor, hours=3)
    assert (await act(floor, events.end_event, 1)).reason == "event_over"
    floor.now += 2 * HOUR
    await events.end_due_events(floor.store)
    assert len(await endings(floor)) == 1


async def test_opening_an_event_first_announces_an_overdue_one_and_starts_from_zero(floor):
    await open_event(floor)
    ann = (await credit(floor, {"Ann": 7}, ["event"]))["Ann"]
    floor.now += HOUR
    await open_event(floor)
    _, ended, opened = (text for _, text in await announcements(floor))
    assert "🥇 Ann" in ended and "has begun" in opened
    assert await totals(floor, ann, "event") == {}


async def test_a_game_kept_for_events_is_played_only_during_its_own(floor):
    ann = await floor.person("Ann")
    await act(floor, governing.keep_for_events, "chinchiro", True)
    await open_event(floor, "zhuoji")
    with pytest.raises(Refusal, match="events_only"):
        await floor.open("chinchiro", ann)
    floor.now += HOUR
    await open_event(floor)
    await floor.open("chinchiro", ann)
    await dice_round(floor, ann)
    floor.now += HOUR
    assert (await floor.send(ann, commands.Bet(10))).reason == "events_only"


async def test_no_event_opens_for_a_closed_game_or_an_unoffered_length(floor):
    await set_settings(floor, closed_games=["zhuoji"])
    for game, hours in (("zhuoji", 1), ("poker", 1), ("chinchiro", 10**30)):
        assert (await open_event(floor, game, hours)).reason == "panel_stale"
    assert await announcements(floor) == []
