"""When a round of dice closes, and what it is played by."""

import pytest
from msgspec.structs import replace

from service.league.events import open_event
from service.league.governing import keep_for_events
from tests.commands import Bank, Bet, BetAndRoll, Deal, Entropy, MaxBet, Request, Roll, Withdraw


@pytest.fixture
async def players(floor):
    players = [await floor.person(name) for name in ("Ann", "Ben")]
    await floor.open("chinchiro", players[0])
    return players


async def bet_and_roll(floor, *players):
    for player in players:
        await floor.do(player, Bet(10))
        await floor.do(player, Roll())


async def number(floor):
    return (await floor.stored()).number


async def first_round(floor, players):
    await bet_and_roll(floor, *players)
    await floor.table_store.delivered(floor.table, dict.fromkeys((-1, -2), floor.now))
    assert (await floor.view()).deadline == floor.now + 6000
    assert await floor.wait() == 6000


async def test_a_round_ends_as_soon_as_the_last_rounds_players_have_all_rolled(floor, players):
    await first_round(floor, players)
    await bet_and_roll(floor, players[0])
    assert await number(floor) == 2
    await bet_and_roll(floor, players[1])
    assert await number(floor) == 3


async def test_the_quickest_player_shuts_nobody_out(floor, players):
    await first_round(floor, players)
    assert (await floor.do(players[0], BetAndRoll(10))).reason == "roll_waits"
    await floor.wait()
    assert await number(floor) == 3
    assert (await floor.do(players[0], BetAndRoll(10))).reason != "roll_waits"


async def test_the_host_waits_once_for_somebody_who_missed_the_last_round(floor, players):
    ann, ben = players
    missed = await floor.view(ben)
    await floor.do(ann, BetAndRoll(10))
    assert (await floor.send(ben, Bet(10), seen=missed)).reason == "stale"
    await floor.do(ann, Bet(10))
    assert (await floor.do(ann, Deal())).reason == "last_call"
    await floor.wait()
    await floor.do(ann, Roll())
    await floor.do(ann, Bet(10))
    assert (await floor.do(ann, Deal())).reason == "dealt"


@pytest.mark.parametrize(("down", "label", "staked"), [(50, 100, 50), (500, 100, 100)])
async def test_an_outdated_bet_and_roll_stakes_no_more_than_either_tap(floor, players, down, label, staked):
    await floor.do(players[0], Bet(down), in_app=False)
    await floor.do(players[0], BetAndRoll(label), in_app=False)
    assert (await floor.view()).last.view.seats[0].bet == staked


async def test_a_typed_bet_is_not_placed_on_a_round_that_opened_long_after_it(floor, players):
    ann, ben = players
    typed = Request(ben, Bet(10), is_present=True, sent=floor.now)
    floor.now += 20_000
    await floor.do(ann, BetAndRoll(10))
    assert (await floor.table_store.submit(floor.table, typed)).reason == "sent_earlier"
    assert (
        await floor.table_store.submit(floor.table, replace(typed, sent=floor.now - 2000))
    ).reason == "bet"


async def test_the_most_is_what_the_limit_the_wallet_and_the_banker_allow(floor, players):
    poor, banker = await floor.person("Poor", chips=603), await floor.person("Banker", chips=1000)
    await floor.set("chinchiro.traditional", "on")
    for person, most in ((players[0], 500), (poor, 120), (poor, 120)):
        assert (await floor.do(person, MaxBet())).details["chips"] == most
    await floor.do(players[0], Withdraw())
    await floor.do(banker, Bank())
    assert (await floor.do(players[1], MaxBet())).details["chips"] == 80


async def test_an_empty_round_takes_new_rules_at_once(floor, players):
    assert await floor.set("chinchiro.max_bet", "100") == []
    assert await floor.set("chinchiro.traditional", "on") == []
    assert (await floor.send(players[0], Bet(500))).reason == "bet_too_large"
    await floor.do(players[1], Bank())


async def test_a_round_with_a_bet_keeps_its_rules_and_its_clock_and_that_is_said(floor, players):
    await floor.do(players[0], Bet(500))
    assert await floor.set("chinchiro.max_bet", "100") == ["next_round"]
    assert await floor.set("timer.betting", "60") == ["next_countdown"]
    assert await floor.set("timer.rolling", "60") == []
    assert (await floor.view()).hand.view.max_bet == 500
    await floor.do(players[0], Withdraw())
    assert (await floor.view()).hand.view.max_bet == 100


async def test_a_shorter_idle_timer_reaches_the_round_that_is_waiting(floor, players):
    await floor.set("timer.idle", "60")
    assert await floor.wait() == 60_000


@pytest.mark.parametrize("game", ["chinchiro", "zhuoji"])
async def test_a_table_asks_for_no_stakes_that_the_room_would_refuse(floor, game):
    host = await floor.person("Host")
    await floor.open(game, host)
    await floor.govern(lambda transaction: keep_for_events(transaction, game, True))
    assert (await floor.stored()).closed_reason == "events"

    await floor.govern(lambda transaction: open_event(transaction, game, 1, 0, None))
    floor.now += 3_590_000
    await floor.open(game, host)
    assert await floor.wait() == 10_000
    assert (await floor.stored()).closed_reason == "events"


async def test_onlookers_entropy_leaves_room_for_a_full_table_of_bettors(floor, players):
    reasons = [(await floor.send(await floor.person(f"P{n}"), Entropy("x"))).reason for n in range(40)]
    assert reasons == ["entropy"] * 20 + ["entropy_onlookers"] * 20
    for n in range(10):
        await floor.do(bettor := await floor.person(f"B{n}"), Bet(10))
        await floor.do(bettor, Entropy("x"))


async def test_people_who_bet_and_withdraw_never_fill_a_round(floor, players):
    for n in range(45):
        await floor.do(passer := await floor.person(f"P{n}"), Bet(10))
        await floor.do(passer, Withdraw())
    assert (await floor.stored()).last is None


async def test_the_dealers_dice_are_not_given_as_the_players(floor, players):
    await floor.set("chinchiro.traditional", "on")
    seen = set()
    while len(seen) < 2:
        answer = await floor.do(players[0], BetAndRoll(5))
        at_once = (await floor.view()).last.view.at_once
        assert answer.reason.endswith("_at_once") == at_once
        seen.add(at_once)


async def test_every_chip_of_reward_is_named_with_the_round_that_earned_it(floor, players):
    ann, named, toasted = players[0], 0, 0
    for _ in range(25):
        toasted += (await floor.do(ann, BetAndRoll(5))).details["reward"]
        named += sum(reward.chips for reward in (await floor.view()).last.rewards)
    assert named == toasted == (await floor.books())["Ann"].chips - 10_000 - await floor.winnings(ann) >= 200


@pytest.mark.parametrize("back", [3600, 365 * 24 * 3600])
async def test_a_clock_starts_again_when_the_time_goes_back(floor, players, back):
    floor.now -= back * 1000
    await floor.table_store.expire(floor.table)
    assert await floor.wait() == 300_000
