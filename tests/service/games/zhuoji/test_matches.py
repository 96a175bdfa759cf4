"""A mahjong table from its lobby to its standings."""

from itertools import pairwise

import pytest

from service.store import job_queue
from service.tables.commands import Request
from tests import commands
from tests.harness import JOBS


async def test_a_match_of_four_hands_ends_with_standings_that_equal_the_wallets(floor):
    ann, bo = await floor.person("Ann"), await floor.person("Bo")
    await floor.match(ann, bo, hands=4)
    assert [member.held for member in (await floor.books()).values()] == [1000, 1000]
    records = [await floor.events(await floor.play_hand(ann, bo)) for _ in range(4)]

    view, books = await floor.view(ann), await floor.books()
    nets = [next(event["net"] for event in events if event["type"] == "ended") for events in records]
    totals = [sum(chips) for chips in zip(*nets, strict=True)]
    assert (view.status, [chair.total for chair in view.match.seats]) == ("finished", totals)
    assert [(await floor.winnings(person), books[person.name].held) for person in (ann, bo)] == [
        (t, 0) for t in totals[:2]
    ]
    assert [chair.computer is not None for chair in view.match.seats] == [False, False, True, True]
    for earlier, later in pairwise(records):
        by_type = {event["type"]: event for event in earlier}
        assert later[0]["previous"] == by_type["seal"]["head"]
        assert later[0]["rules"]["dealer"] == by_type["settled"]["next_dealer"]


async def test_the_last_seat_taken_starts_the_match(floor):
    four = [await floor.person(name) for name in "ABCD"]
    await floor.open("zhuoji", four[0])
    for person in four[1:]:
        assert (await floor.view()).status == "lobby"
        await floor.do(person, commands.Join())
    assert (await floor.view()).hand.entry_open
    assert (await floor.send(await floor.person("E"), commands.Join())).reason == "already_started"


async def test_sitting_down_takes_two_hundred_stakes(floor):
    ann, short, enough = (
        await floor.person("Ann"),
        await floor.person("Bo", 1999),
        await floor.person("Cy", 2000),
    )
    await floor.open("zhuoji", ann)
    assert (await floor.send(short, commands.Join())).details == {"name": "Bo", "needed": 2000, "stake": 10}
    await floor.do(enough, commands.Join())
    assert (await floor.send(ann, commands.Terms(stake=20))).details["name"] == "Cy"


@pytest.mark.parametrize("terms", [{"stake": -10}, {"stake": 7}, {"hands": 3}, {"level": "psychic"}])
async def test_only_the_offered_terms_can_be_chosen(floor, terms):
    ann = await floor.person("Ann")
    await floor.open("zhuoji", ann)
    assert (await floor.send(ann, commands.Terms(**terms))).reason == "bad_terms"


async def test_a_lobby_passes_to_the_next_host_and_closes_when_empty(floor):
    ann, bo = await floor.person("Ann"), await floor.person("Bo")
    await floor.open("zhuoji", ann)
    await floor.do(bo, commands.Join())
    assert (await floor.send(bo, commands.Fill())).reason == "host_for_now"
    await floor.do(ann, commands.Leave())
    assert (await floor.view(bo)).host
    await floor.do(bo, commands.Leave())
    assert (await floor.view()).closed_reason == "deserted"


async def test_a_lobby_expires(floor):
    await floor.open("zhuoji", await floor.person("Ann"))
    assert await floor.wait() == 600_000
    assert (await floor.view()).closed_reason == "expired"


async def test_leaving_in_mid_hand_escapes_nothing_and_stalls_nobody(floor):
    ann, bo = await floor.person("Ann"), await floor.person("Bo")
    await floor.match(ann, bo, hands=4)
    for person in (ann, bo):
        await floor.do(person, commands.Ready())
    assert (await floor.do(bo, commands.Leave())).reason == "left_mid_hand"
    events = await floor.events(await floor.play_hand(ann))

    assert not [event for event in events if event.get("seat") == 1 and event.get("by") == "clock"]
    net = next(event["net"] for event in events if event["type"] == "ended")
    left = (await floor.books())["Bo"]
    assert (await floor.winnings(bo), left.held) == (net[1], 0)
    match = (await floor.view()).match
    assert match.seats[1].computer
    assert [(chair.name, chair.total) for chair in match.departed] == [("Bo", net[1])]


async def test_leaving_before_the_deal_costs_nothing(floor):
    ann, bo = await floor.person("Ann"), await floor.person("Bo")
    await floor.match(ann, bo)
    await floor.do(bo, commands.Leave())
    assert (await floor.books())["Bo"].balance == 10_000
    await floor.play_hand(ann)
    assert (await floor.view()).status == "finished"


async def test_closing_waits_for_a_dealt_hand(floor):
    ann = await floor.person("Ann")
    await floor.match(ann, hands=8)
    await floor.do(ann, commands.Ready())
    assert (await floor.do(ann, commands.Close())).reason == "closing"
    assert "settled" in [event["type"] for event in await floor.events(await floor.play_hand(ann))]
    assert (await floor.view()).closed_reason == "host"


@pytest.mark.redis
async def test_someone_who_cannot_cover_the_next_hold_is_told_and_replaced(floor, stack_wall):
    stack_wall("1122335577889m", draws="9m")
    ann, bo = await floor.person("Ann"), await floor.person("Bo", 2000)
    await floor.match(ann, bo, hands=4)
    dice = (await floor.table_store.open(floor.room, "chinchiro", Request(bo, commands.Open()))).details[
        "table"
    ]
    (await floor.table_store.submit(dice, Request(bo, commands.Bet(200)))).accepted()
    await floor.play_hand(ann, bo)

    assert (await floor.view()).match.seats[1].computer
    jobs = [pending.job for pending in await job_queue.pending(floor.redis, floor.room[0], JOBS)]
    assert {job.person for job in jobs if getattr(job, "text", None) == "bot.replaced"} == {bo.id, None}


async def test_a_rematch_starts_when_everyone_has_tapped(floor):
    ann, bo = await floor.person("Ann"), await floor.person("Bo")
    await floor.match(ann, bo)
    await floor.play_hand(ann, bo)
    answers = [await floor.do(person, commands.Rematch()) for person in (bo, bo, ann)]
    (floor.table,) = {answer.details["table"] for answer in answers}
    view = await floor.view(ann)
    assert (view.status, view.match.hands, [c.name for c in view.match.seats]) == (
        "playing",
        1,
        ["Bo", "Ann", None, None],
    )


async def test_a_match_that_everyone_has_abandoned_ends_after_its_hand(floor, stack_wall):
    stack_wall()
    await floor.match(await floor.person("Ann"), hands=8)
    await floor.play_hand()
    assert (await floor.view()).closed_reason == "unattended"
    assert (await floor.books())["Ann"].held == 0


async def test_a_match_that_everyone_has_left_ends_after_its_hand(floor):
    ann = await floor.person("Ann")
    await floor.match(ann, hands=8)
    await floor.do(ann, commands.Ready())
    await floor.do(ann, commands.Leave())
    await floor.play_hand()
    view = await floor.view()
    assert (view.closed_reason, view.match.played) == ("deserted", 1)
