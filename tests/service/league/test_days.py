"""Daily chips, tasks, weeks and events when the room's zone changes or the server's clock is wrong."""

import pytest

from service.league import events
from service.league.prospects import prospects
from service.rooms import wallets
from tests.games import REWARDS, audit
from tests.service.league.playing import (
    DAY,
    HOUR,
    act,
    announcements,
    credit,
    dice_round,
    rewards,
    seen,
    totals,
)

YEAR = 365 * DAY
SUNDAY_EVENING = 1_800_216_000_000
"""20:00 UTC on 17 January 2027, when it is Monday in Tokyo."""


async def daily(floor, person):
    return await act(floor, wallets.claim_daily, person)


async def ten_rounds(floor, person):
    await floor.open("chinchiro", person)
    for _ in range(10):
        await dice_round(floor, person)


async def test_a_new_zone_brings_no_second_claim_and_no_new_day_or_week_before_midnight(floor):
    ann, floor.now = await floor.person("Ann"), SUNDAY_EVENING
    await floor.open("chinchiro", ann)
    (won,) = await dice_round(floor, ann)
    assert (await daily(floor, ann)).reason == "daily"
    await floor.set("zone", "Tokyo")

    refusal = await daily(floor, ann)
    assert (refusal.reason, refusal.details) == ("daily_taken", {"zone": "UTC"})
    assert await totals(floor, ann, "week") == {"Ann": won}
    shown = await floor.store.read(floor.room, lambda t: prospects(REWARDS, t, ann.id))
    floor.now = midnight = SUNDAY_EVENING + 4 * HOUR
    assert shown.ends == midnight and await totals(floor, ann, "week") == {}
    assert (await daily(floor, ann)).reason == "daily"
    assert (await daily(floor, ann)).details == {"zone": "Asia/Tokyo"}


async def test_a_day_that_lasts_beyond_midnight_says_when_it_ends(floor):
    ann, floor.now = await floor.person("Ann"), SUNDAY_EVENING
    await floor.set("zone", "Tokyo")
    await daily(floor, ann)
    await floor.set("zone", "UTC-9:30")
    floor.now += 19 * HOUR - 1
    assert (await daily(floor, ann)).refused
    await floor.set("zone", "UTC+5:30")
    floor.now += 1
    assert (await daily(floor, ann)).reason == "daily"
    refusal = await daily(floor, ann)
    assert (refusal.reason, refusal.details) == ("daily_later", {"when": "01-20 00:00 (UTC+5:30)"})
    floor.now += 27 * HOUR + HOUR // 2
    assert (await daily(floor, ann)).reason == "daily"


@pytest.mark.parametrize("error", [YEAR, -YEAR])
async def test_daily_chips_come_once_a_day_again_after_the_clock_is_put_right(floor, error):
    ann, start, paid = await floor.person("Ann"), floor.now, []
    for offset in (0, error, HOUR, DAY, DAY + HOUR, 2 * DAY, YEAR, YEAR + HOUR):
        floor.now = start + offset
        paid.append(not (await daily(floor, ann)).refused)
    assert paid == [True, True, False, True, False, True, True, False]
    assert (await audit(floor.redis)).differences == []


async def test_an_hour_back_across_midnight_pays_no_day_twice(floor):
    ann, floor.now = await floor.person("Ann"), SUNDAY_EVENING + 4 * HOUR
    await daily(floor, ann)
    floor.now -= HOUR
    assert (await daily(floor, ann)).details == {"when": "01-19 00:00 (UTC)"}


async def test_tasks_weeks_and_zones_recover_after_a_year_ahead(floor):
    ann, start = await floor.person("Ann"), floor.now
    await floor.set("open.zhuoji", "off")
    await ten_rounds(floor, ann)
    week, today = await totals(floor, ann, "week"), floor.now
    for ahead, zone in ((YEAR, "Paris"), (YEAR + DAY, "Honolulu")):
        floor.now = start + ahead
        await floor.set("zone", zone)
        await ten_rounds(floor, ann)

    floor.now = today
    assert await totals(floor, ann, "week") == week
    assert {await floor.redis.ttl(key) async for key in floor.redis.scan_iter("*:top:*")} == {-1}
    await ten_rounds(floor, ann)
    await floor.set("zone", "Tokyo")
    floor.now = start + 2 * DAY
    for _ in range(20):
        await ten_rounds(floor, ann)
        if any(entry.source.startswith("2027-01-17:dice") for entry in await rewards(floor, ann)):
            break
    else:
        pytest.fail("200 rounds finished no task of the true day")
    assert (await floor.store.read(floor.room, lambda t: prospects(REWARDS, t, ann.id))).zone == "Asia/Tokyo"
    assert (await audit(floor.redis)).differences == []


async def sweep_at(floor, moment):
    floor.now = moment
    await events.end_due_events(floor.store)


async def test_an_event_that_a_wrong_clock_ended_goes_on_with_its_ranking(floor):
    start = floor.now
    await act(floor, events.open_event, "chinchiro", 168, 0, None)
    ann = (await credit(floor, {"Ann": 7}, ["event"]))["Ann"]
    await sweep_at(floor, start + YEAR)
    assert not (await seen(floor, ann)).event.running
    await sweep_at(floor, start + HOUR)
    assert (await seen(floor, ann)).event.running and await totals(floor, ann, "event") == {"Ann": 7}
    assert any("clock was wrong" in text for _, text in await announcements(floor))
    await sweep_at(floor, start + 7 * DAY)
    assert sum("is over" in text for _, text in await announcements(floor)) == 2


async def test_an_event_that_a_wrong_clock_opened_runs_for_its_length(floor):
    ann, start = await floor.person("Ann"), floor.now
    await sweep_at(floor, start + YEAR)
    await act(floor, events.open_event, "chinchiro", 1, 0, None)
    await sweep_at(floor, start)
    assert (await seen(floor, ann)).event.ends == start + HOUR
    await sweep_at(floor, start + HOUR)
    await sweep_at(floor, start)
    assert not (await seen(floor, ann)).event.running
