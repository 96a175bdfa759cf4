"""Several tables in a room: their numbers, the ways to play, who is kept apart, and the draw for seats."""

from collections import Counter

import pytest

from engine.fairness import Stream
from engine.refusal import Refusal
from replays.verify import verify
from service.rooms import club
from service.tables import hall
from tests import commands


async def listed(floor, person=None):
    return await floor.store.read(floor.room, lambda t: hall.listings(floor.flows, t, person and person.id))


async def keep_apart(floor, one, other, is_apart=True):
    await floor.govern(lambda transaction: club.set_apart(transaction, one.id, other.id, is_apart=is_apart))


async def test_three_left_over_play_their_own_way_beside_a_table_of_four(floor):
    people = [await floor.person(name) for name in "ABCDEFGH"]
    await floor.save_way("三丁拐", {"form": "three"}, stake=5, hands=12)
    await floor.match(*people[:4], hands=8)
    await floor.play_hand(*people[:4])
    await floor.open("zhuoji", people[4])
    for person in people[5:7]:
        await floor.do(person, commands.Join())
    before = await floor.view(people[5])
    await floor.do(people[4], commands.PickWay(1))

    assert [chair.asked for chair in (await floor.view()).match.seats] == [False, True, True]
    assert (await floor.do(people[5], commands.Join(), seen=before)).reason == "seated_asked"
    for person in people[5:7]:
        assert (await floor.view()).status == "lobby"
        await floor.do(person, commands.Join())
    await floor.open("zhuoji", people[7])
    assert [
        (table.number, table.way, table.differences, table.hand, table.terms["hands"], table.offer)
        for table in await listed(floor, people[0])
    ] == [
        (1, None, {}, 2, 8, "return"),
        (2, "三丁拐", {"form": "three"}, 1, 12, "watch"),
        (3, None, {}, None, 4, "sit"),
    ]
    assert (await floor.books())["E"].held == 500


async def test_a_number_is_free_again_once_its_table_has_closed_and_a_rematch_keeps_its_own(floor):
    ann, bo, cy = [await floor.person(name) for name in "ABC"]
    await floor.save_way("Quick", {"form": "two"}, hands=1, untimed=True)
    first = await floor.open("zhuoji", ann)
    second = await floor.open("zhuoji", bo, way=1)
    await floor.do(bo, commands.Fill())
    await floor.play_hand(bo)
    floor.table = first
    await floor.do(ann, commands.Close())
    floor.table = second
    await floor.do(bo, commands.Rematch())
    await floor.open("chinchiro", cy)
    assert [(table.number, table.way, table.terms.get("untimed")) for table in await listed(floor)] == [
        (1, None, None),
        (2, "Quick", True),
    ]


async def test_a_lobby_follows_its_way_and_a_match_that_has_begun_does_not(floor):
    ann, bo, cy, di = [await floor.person(name) for name in "ABCD"]
    await floor.save_way("Ours", {"black_chicken": True})
    await floor.open("zhuoji", ann, way=1)
    await floor.do(ann, commands.Fill())
    await floor.open("zhuoji", bo, way=1)

    assert await floor.set("zhuoji.own_chicken", "on") == []
    await floor.save_way("Renamed", {"black_chicken": True}, 1)
    assert not (await floor.view()).match.seats[0].asked
    await floor.save_way("Renamed", {"up_and_down": True}, 1)
    assert (await floor.view()).match.seats[0].asked
    await floor.govern(lambda transaction: club.delete_way(transaction, 1))
    assert [(table.way, table.differences) for table in await listed(floor)] == [
        ("Ours", {"black_chicken": True}),
        (None, {"own_chicken": True}),
    ]
    await floor.save_way("Pairs", {"form": "two"})
    for person in (cy, di):
        await floor.do(person, commands.Join())
    refusals = [
        (await floor.send(who, commands.PickWay(way))).reason for who, way in ((bo, 1), (bo, 2), (cy, 2))
    ]
    assert refusals == ["no_way", "way_too_small", "host_for_now"]


@pytest.mark.parametrize(
    ("name", "rules", "terms", "reason"),
    [
        ("\u200b ", {}, {}, "way_name"),
        ("x" * 25, {}, {}, "way_name"),
        ("ＯＵＲＳ", {}, {}, "way_name_taken"),
        ("New", {"form": "five"}, {}, "unknown_rule_value"),
        ("New", {"dealer": 0}, {}, "unknown_rule"),
        ("New", {}, {"stake": True}, "bad_terms"),
        ("New", {}, {"hands": 5}, "bad_terms"),
        ("New", {}, {"level": "easy"}, "bad_terms"),
    ],
)
async def test_a_way_is_checked(floor, name, rules, terms, reason):
    await floor.save_way("Ours", {})
    with pytest.raises(Refusal) as refused:
        await floor.save_way(name, rules, **terms)
    assert refused.value.reason == reason


async def test_two_who_are_kept_apart_never_share_a_table(floor):
    ann, bo = await floor.person("Ann"), await floor.person("Bo")
    first = await floor.open("zhuoji", ann)
    await floor.do(bo, commands.Join())
    await keep_apart(floor, bo, ann)
    assert [chair.name for chair in (await floor.view()).match.seats] == ["Ann"]
    refusal = await floor.send(bo, commands.Join())
    assert (refusal.reason, refusal.details) == ("no_seat_here", {})
    assert await floor.open("zhuoji", bo) != first

    await floor.do(bo, commands.Leave())
    await keep_apart(floor, ann, bo, False)
    await floor.match(ann, bo)
    await keep_apart(floor, ann, bo)
    await floor.play_hand(ann, bo)
    floor.table = (await floor.do(bo, commands.Rematch())).details["table"]
    assert [chair.name for chair in (await floor.view()).match.seats] == ["Bo", None, None, None]


@pytest.mark.drawn_seats
async def test_the_first_hands_seed_draws_the_seats_for_the_match(floor):
    people = [await floor.person(name) for name in "ABC"]
    await floor.match(*people, hands=4)
    came = [player.name for player in (await floor.view()).hand.players]
    first = await floor.play_hand(*people)
    events, view = await floor.events(first), await floor.view()
    (order,) = [event["order"] for event in events if event["type"] == "seated"]
    drawn = [came[sat_as] for sat_as in order]
    assert [chair.name for chair in view.match.seats] == drawn
    assert (
        [player.name for player in view.hand.players]
        == [player.name for player in view.last.players]
        == drawn
    )
    verdict = verify(await floor.record(first))
    assert verdict.seats_drawn
    for person in people:
        assert await floor.winnings(person) == verdict.net[drawn.index(person.name)]
    assert not verify(await floor.record(await floor.play_hand(*people))).seats_drawn


def test_every_seating_is_as_likely_as_any_other():
    counts = Counter("".join(Stream(number.to_bytes(32), "seats").shuffled("abcd")) for number in range(2400))
    # The 99.9% point of chi-squared with 23 degrees of freedom.
    assert len(counts) == 24 and sum((count - 100) ** 2 / 100 for count in counts.values()) < 49.7
