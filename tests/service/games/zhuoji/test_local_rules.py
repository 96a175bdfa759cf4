"""Bidding, the exchange and the doubled last hand at a table."""

import msgspec
import pytest

from service.games.zhuoji import commands as mahjong
from tests import commands
from tests.service.games.zhuoji.test_consent import paused


async def dealt(floor, *rules, hands=1):
    for rule in rules:
        await floor.set(f"zhuoji.{rule}", "on")
    ann, bo = await floor.person("Ann"), await floor.person("Bo")
    await floor.match(ann, bo, hands=hands)
    for person in (ann, bo):
        await floor.do(person, commands.Ready())
    return ann, bo


async def bids(floor):
    return [seat.bid for seat in (await floor.view()).hand.view.seats]


async def test_a_bid_shows_at_once_keeps_the_others_clock_and_the_clock_bids_nothing(floor):
    ann, bo = await dealt(floor, "bidding")
    clock = (await floor.stored()).clocks[1]
    assert await bids(floor) == [None, None, 1, 1]
    await floor.do(ann, commands.Choose(4))
    assert (await bids(floor), (await floor.stored()).clocks) == ([4, None, 1, 1], {1: clock})
    assert (await floor.send(ann, commands.Choose(5))).reason == "nothing_to_answer"
    await floor.wait()
    assert (await bids(floor), (await floor.view()).hand.view.phase) == ([4, 0, 1, 1], "turn")
    events = await floor.events(await floor.play_hand(ann, bo))
    assert events[0]["version"] == 2


async def test_no_computer_bids_with_the_chips_of_a_person_on_autoplay(floor):
    ann, bo = await dealt(floor, "bidding", "exchange")
    for person in (ann, bo):
        await floor.do(person, commands.Auto(on=True))
    assert (await bids(floor), (await floor.view()).hand.view.phase) == ([0, 0, 1, 1], "turn")


async def test_tiles_are_picked_one_by_one_in_chat_and_nobody_else_sees_any_of_it(floor):
    ann, bo = await dealt(floor, "exchange")
    before, own = (await floor.view(bo), await floor.view()), (await floor.view(ann)).hand.view
    taps = [(0, True), (0, True), (5, True), (7, True), (9, True), (7, False), (13, True), (12, True)]
    assert [(await floor.send(ann, mahjong.Pick(*tap))).reason for tap in taps] == [
        *("pick_more", "pick_more", "pick_more", "picked"),
        *("three_picked", "pick_more", "not_offered", "picked"),
    ]
    assert (await floor.stored()).match.chairs[0].picked == [0, 5, 12]
    tiles = [own.seats[0].hand[place] for place in (0, 5, 12)]
    move = next(
        move for move in msgspec.json.decode(msgspec.json.encode(own.moves)) if move["tiles"] == tiles
    )
    await floor.do(ann, mahjong.Move(move))
    assert (await floor.view(bo), await floor.view()) == before

    await floor.wait()
    assert ((await floor.stored()).match.chairs[0].picked, (await floor.view()).hand.view.phase) == (
        [],
        "turn",
    )
    events = await floor.events(await floor.play_hand(ann, bo))
    assert [event["by"] for event in events if event["type"] == "give"][2:] == ["player", "clock"]
    assert tiles in [event["tiles"] for event in events if event["type"] == "received" and event["seat"] != 0]


async def test_a_pause_in_the_exchange_keeps_what_was_given_and_asks_the_others_afresh(floor):
    ann, bo = await dealt(floor, "exchange")
    await floor.do(ann, commands.Choose(0))
    await floor.do(bo, mahjong.Pick(3, on=True))
    await paused(floor, [ann, bo])
    assert (await floor.send(bo, mahjong.Pick(4, on=True))).reason == "paused"
    for person in (ann, bo):
        await floor.do(person, commands.Resume())
    stored = await floor.stored()
    assert (list(stored.clocks), stored.match.chairs[1].picked) == ([1], [])
    await floor.do(bo, commands.Choose(0))
    assert (await floor.view()).hand.view.phase == "turn"


@pytest.mark.parametrize(("hands", "doubled"), [(1, [False]), (4, [False, False, False, True])])
async def test_only_the_last_hand_of_a_longer_match_doubles(floor, stack_wall, hands, doubled):
    stack_wall("111222333m444p5p", draws="5p")
    await floor.set("zhuoji.last_hand_doubles", "on")
    ann = await floor.person("Ann")
    await floor.match(ann, hands=hands)
    seen = []
    for _ in range(hands):
        seen.append((await floor.view()).hand.view.rules.last_hand)
        await floor.play_hand(ann)
    assert seen == doubled


@pytest.mark.drawn_seats
async def test_the_bids_are_asked_for_after_the_seats_are_drawn(floor):
    people = [await floor.person(name) for name in "ABC"]
    await floor.set("zhuoji.bidding", "on")
    await floor.match(*people)
    for person in people:
        await floor.do(person, commands.Ready())
    assert (await floor.view()).hand.view.phase == "bid"

    kinds = [event["type"] for event in await floor.events(await floor.play_hand(*people))]
    assert kinds[kinds.index("seated") :][:6] == ["seated", "bid", "bid", "bid", "bid", "shuffled"]
