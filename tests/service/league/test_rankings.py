"""Rankings, seasons and bars, over real play on a clock that moves when told."""

from collections import Counter

from msgspec.structs import replace

from service.league import events, governing, seasons
from service.privacy import erasure
from service.rooms import people, wallets
from service.store import keys
from service.store.transaction import pack
from tests import commands
from tests.service.league.playing import (
    DAY,
    act,
    announcements,
    credit,
    dice_round,
    finish_round,
    place_bets,
    rewards,
    seen,
    set_settings,
    stalled_round,
    totals,
)


async def test_rankings_sum_the_records_and_leave_out_every_grant(floor):
    ann, bob, won = await floor.person("Ann"), await floor.person("Bob"), Counter()
    await floor.open("chinchiro", ann)
    for _ in range(25):
        won.update(dict(zip(("Ann", "Bob"), await dice_round(floor, ann, bob), strict=True)))
    await act(floor, wallets.claim_daily, ann)
    assert await rewards(floor, ann)
    assert await totals(floor, ann, "week") == await totals(floor, ann, "season") == dict(won)


async def test_mahjong_with_a_computer_ranks_apart(floor):
    four = [await floor.person(name) for name in ("Ann", "Bob", "Cy", "Di")]
    results = {}
    for board, sitters in (("computers", four[:3]), ("people", four)):
        await floor.match(*sitters)
        hand = await floor.play_hand(*sitters)
        net = next(event["net"] for event in await floor.events(hand) if event["type"] == "ended")
        results[board] = {person.name: chips for person, chips in zip(sitters, net, strict=False)}
    assert {board: await totals(floor, four[0], "week", board) for board in results} == results


async def test_a_week_ends_on_sunday_night_in_the_rooms_zone(floor):
    await set_settings(floor, zone="Asia/Tokyo")
    ann = (await credit(floor, {"Ann": 7}))["Ann"]
    floor.now = 1_800_198_000_000 - 1  # The last moment of Sunday 17 January 2027 in Tokyo.
    assert await totals(floor, ann, "week") == {"Ann": 7}
    floor.now += 1
    assert (await totals(floor, ann, "week"), await totals(floor, ann, "season")) == ({}, {"Ann": 7})


async def test_a_round_counts_for_the_week_in_which_its_betting_closed(floor):
    ann, monday = await floor.person("Ann"), 1_800_230_400_000
    floor.now = monday - 1
    await floor.open("chinchiro", ann)
    hand, (before,) = await stalled_round(floor, ann)
    (last,) = await finish_round(floor, hand)
    assert floor.now > monday and await totals(floor, ann, "week") == {}
    floor.now = monday - 1
    assert await totals(floor, ann, "week") == {"Ann": before + last}


async def test_only_a_few_weeks_are_kept(floor):
    for _ in range(6):
        await credit(floor, {"Ann": 7})
        floor.now += 7 * DAY
    assert len([key async for key in floor.redis.scan_iter(keys.of_room(floor.room, "top:*-W*"))]) == 4


async def test_only_those_who_are_ahead_get_medals(floor):
    ann = (await credit(floor, {"Ann": 7, "Bob": 0, "Cy": -7}))["Ann"]
    assert [row.medal for row in (await seen(floor, ann)).boards[0].rows] == [True, False, False]


async def test_a_seasons_leaders_wait_for_a_round_whose_betting_had_closed(floor):
    ann = (await credit(floor, {"Ann": 5000}))["Ann"]
    await floor.open("chinchiro", ann)
    hand, (before,) = await stalled_round(floor, ann)
    assert (await act(floor, seasons.begin_season, 2, None)).reason == "season_begun_waiting"
    assert (await act(floor, seasons.begin_season, 3, None)).reason == "season_finishing"
    await events.end_due_events(floor.store)
    assert await announcements(floor) == []

    (last,) = await finish_round(floor, hand)
    await events.end_due_events(floor.store)
    ((_, text),) = await announcements(floor)
    assert f"🥇 Ann  +{5000 + before + last:,}" in text
    assert await totals(floor, ann, "season") == await totals(floor, ann, "week") == {}


async def test_ties_share_a_place_and_the_asker_is_placed_below_the_ten(floor):
    named = await credit(
        floor, {f"P{number}": chips for number, chips in enumerate([9, 9, *range(5, -7, -1)])}
    )
    (board,) = (await seen(floor, named["P13"])).boards
    assert [row.place for row in board.rows] == [1, 1, 3, 4, 5, 6, 7, 8, 9, 10]
    assert (board.you.place, board.you.chips) == (14, -6)

    await act(floor, governing.set_bar, named["P0"].id, "ranking", True)
    (without,) = (await seen(floor, named["P13"])).boards
    assert [(row.place, row.name) for row in without.rows] == [(n, f"P{n}") for n in range(1, 11)]
    assert without.you == replace(board.you, place=13)
    own = await seen(floor, named["P0"])
    assert own.barred and own.boards[0].you is None

    await act(floor, governing.set_bar, named["P0"].id, "ranking", False)
    assert (await seen(floor, named["P13"])).boards == [board]


async def test_a_new_season_announces_the_leaders_and_resets_rankings_but_no_wallet(floor):
    ann = (await credit(floor, {"Ann": 7, "Bob": -3}))["Ann"]
    books = await floor.books()
    assert (await act(floor, seasons.begin_season, 2, None)).reason == "season_begun"
    assert (await act(floor, seasons.begin_season, 2, None)).reason == "panel_stale"
    ((_, text),) = await announcements(floor)
    assert "🥇 Ann  +7\n" in text and "Bob" not in text
    assert await totals(floor, ann, "week") == await totals(floor, ann, "season") == {}
    assert await floor.books() == books


async def test_a_bar_stops_the_next_bet_but_not_the_running_round(floor):
    ann, bob = await floor.person("Ann"), await floor.person("Bob")
    await floor.open("chinchiro", ann)
    hand = await place_bets(floor, ann, bob)
    await floor.do(ann, commands.Deal())
    await act(floor, governing.set_bar, bob.id, "tables", True)
    net = await finish_round(floor, hand)
    assert (await floor.books())["Bob"].balance == 10_000 + net[1]
    for command in (commands.Bet(10), commands.Entropy("let me in")):
        assert (await floor.send(bob, command)).reason == "barred"
    await act(floor, governing.set_bar, bob.id, "tables", False)
    await floor.do(bob, commands.Bet(10))


async def test_the_leagues_memory_holds_no_name_and_stops_growing(floor):
    async def stored():
        fields = await floor.redis.hgetall(keys.room(floor.room))
        return b"".join(data for field, data in fields.items() if field.startswith((b"career", b"calendar")))

    ann = await floor.person("Annabel")
    for _ in range(12):
        await floor.open("chinchiro", ann)
        for _ in range(3):
            await dice_round(floor, ann)
        await floor.do(ann, commands.Close())
        floor.now += DAY
        assert 0 < len(await stored()) < 300
    assert b"Annabel" not in await stored()


async def test_hands_against_easy_computers_are_unranked(floor):
    ann = await floor.person("Ann")
    await floor.open("zhuoji", ann)
    await floor.do(ann, commands.Terms(stake=1, hands=1, level="easy"))
    await floor.do(ann, commands.Fill())
    await floor.play_hand(ann)
    assert (await floor.stored()).status == "finished" and (await seen(floor, ann, "season")).boards == []


async def test_a_bar_outlasts_erasure_as_a_hash_and_can_still_be_lifted(floor):
    ann, bob = (await credit(floor, {"Ann": 7, "Bob": 9})).values()
    for bar in ("tables", "ranking"):
        await act(floor, governing.set_bar, bob.id, bar, True)
    await erasure.erase_again(floor.table_store, [bob.id])
    stored = await floor.redis.hget(keys.room(floor.room), "league")
    assert pack(bob.user) not in stored and str(bob.user).encode() not in stored

    back = await people.meet(floor.redis, bob.user, "Rob", "en")
    await floor.open("chinchiro", ann)
    assert back.id != bob.id and (await floor.send(back, commands.Bet(10))).reason == "barred"
    await act(floor, wallets.claim_daily, back)
    await act(floor, governing.set_bar, back.id, "tables", False)
    await dice_round(floor, back)
    assert await totals(floor, ann, "season") == {"Ann": 7} and (await seen(floor, back)).barred


async def test_a_leaver_takes_their_stand_ins_results_and_the_match_stays_among_people(floor):
    ann, bob = await floor.person("Ann"), await floor.person("Bob")
    await floor.set("zhuoji.form", "two")
    await floor.match(ann, bob, hands=4)
    hands = [await floor.play_hand(ann, bob)]
    await floor.do(bob, commands.Leave())
    hands += [await floor.play_hand(ann) for _ in range(3)]
    nets = [event["net"] for hand in hands for event in await floor.events(hand) if event["type"] == "ended"]
    won = sum(net[0] for net in nets)
    assert await totals(floor, ann, "season") == {"Ann": won, "Bob": -won}
    assert await totals(floor, ann, "season", "computers") == {}
    assert await floor.winnings(bob) == nets[0][1]
