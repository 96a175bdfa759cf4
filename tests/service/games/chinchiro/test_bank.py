"""Chinchiro's traditional deal, among people who come and go."""

import pytest

from engine.hand import Hand
from service.games.chinchiro.view import BankOffer
from tests import commands
from tests.engine.chinchiro.test_round import Stacked
from tests.games import audit
from tests.harness import set_chips

WINS, LOSES, POINT = (2, 2, 6), (2, 2, 1), (2, 2, 4)


@pytest.fixture
async def three(floor):
    await floor.set("chinchiro.traditional", "on")
    people = [await floor.person(name) for name in ("Ann", "Bo", "Cy")]
    await floor.open("chinchiro", people[0])
    return people


@pytest.fixture
def play(floor, three, monkeypatch):
    """One round in which the dealer throws these dice. Returns the next round's offer."""

    async def round_(banker, bettors, dice):
        monkeypatch.setattr(Hand, "stream", lambda _hand, _label: Stacked(dice))
        if banker:
            await floor.do(banker, commands.Bank())
        for person in bettors:
            await floor.do(person, commands.Bet(10))
        await floor.do(banker or three[0], commands.Deal())
        return (await floor.view()).bank_offer

    return round_


@pytest.mark.redis
async def test_a_banked_round_moves_chips_between_people_and_passes_the_audit(floor, three):
    ann, bo, cy = three
    assert (await floor.view(cy)).bank_offer == BankOffer(None, yours=True, chips=10_000)
    assert (await floor.view()).differences == {"traditional": True}
    await floor.do(bo, commands.Bank())
    await floor.do(ann, commands.Bet(100))
    await floor.do(cy, commands.BetAndRoll(20))
    assert {name: m.held for name, m in (await floor.books()).items()} == {"Ann": 500, "Bo": 600, "Cy": 100}
    hand = (await floor.stored()).hand
    await floor.do(bo, commands.Roll())
    if (await floor.stored()).hand == hand:
        await floor.wait()
    net = next(event["net"] for event in await floor.events(hand) if event["type"] == "ended")
    assert [await floor.winnings(person) for person in (bo, ann, cy)] == net
    assert sum(net) == 0
    assert not (await audit(floor.redis)).differences


async def test_a_winning_banker_is_asked_again_and_a_losing_one_hands_on_in_turn(floor, three, play):
    ann, bo, cy = three
    assert (await play(ann, [bo, cy], WINS)).name == "Ann"
    assert (await floor.view()).hand.view.bank is None
    assert (await play(ann, [cy, bo], LOSES)).name == "Bo"
    assert (await floor.send(cy, commands.Bank())).reason == "bank_offered"
    assert (await play(bo, [ann, cy], LOSES)).name == "Cy"
    assert (await play(cy, [bo, ann], LOSES)).name == "Ann"


async def test_the_house_banks_for_somebody_who_is_away_and_the_offer_moves_on(floor, three, play):
    ann, bo, cy = three
    await play(bo, [ann, cy], WINS)
    assert (await play(None, [ann, cy], LOSES)).name == "Ann"
    assert await floor.winnings(bo) == 20


@pytest.mark.parametrize("command", [commands.PassBank(), commands.Bet(5), commands.Leave()])
async def test_to_pass_bet_or_leave_declines_the_bank(floor, three, play, command):
    ann, bo, cy = three
    await play(bo, [cy, ann], WINS)
    assert (await floor.send(ann, commands.PassBank())).reason == "not_your_bank"
    await floor.do(bo, command)
    assert (await floor.view(cy)).bank_offer == BankOffer(
        "Cy", yours=True, chips=(await floor.books())["Cy"].chips
    )


async def test_the_bank_skips_those_who_cannot_cover_and_ends_with_the_house(floor, three, play):
    ann, bo, cy = three
    await play(ann, [bo, cy], WINS)
    await set_chips(floor.store, floor.room, bo, 24)
    await floor.do(ann, commands.PassBank())
    assert (await floor.view()).bank_offer.name == "Cy"
    await floor.do(cy, commands.PassBank())
    assert (await floor.view()).bank_offer.name is None
    assert (await floor.send(bo, commands.Bank())).reason == "bank_too_small"


async def test_a_banker_who_leaves_before_the_throw_risks_nothing(floor, three):
    ann, bo, _ = three
    await floor.do(bo, commands.Bank())
    await floor.do(ann, commands.Bet(100))
    assert (await floor.send(bo, commands.Bet(5))).reason == "banker_cannot_bet"
    assert (await floor.do(bo, commands.Leave())).reason == "left"
    assert {name: member.held for name, member in (await floor.books()).items()} == {"Ann": 500, "Bo": 0}


async def test_a_banker_who_leaves_after_the_throw_plays_the_round_out(floor, three, play):
    ann, bo, _ = three
    await play(bo, [ann], POINT)
    assert (await floor.do(bo, commands.Leave())).reason == "left_with_bet"
    assert (await floor.books())["Bo"].held == 50
    await floor.do(ann, commands.Roll())
    assert (await floor.view()).bank_offer.name == "Ann"


async def test_a_banker_who_plays_alone_plays_the_house(floor, three, monkeypatch):
    monkeypatch.setattr(Hand, "stream", lambda _hand, _label: Stacked(LOSES))
    await floor.do(three[0], commands.Bank())
    answer = await floor.do(three[0], commands.BetAndRoll(10))
    assert (answer.reason, answer.details) == (
        "roll_won_at_once",
        {"dice": "⚁ ⚁ ⚀", "chips": 10, "reward": 0},
    )
    assert (await floor.view()).bank_offer.name is None


async def test_bets_are_refused_beyond_what_the_banker_has_now(floor, three):
    ann, bo, _ = three
    await set_chips(floor.store, floor.room, bo, 500)
    await floor.do(bo, commands.Bank())
    assert (await floor.send(ann, commands.Bet(101))).details == {"most": 100}
    await set_chips(floor.store, floor.room, bo, 100)
    assert (await floor.send(ann, commands.Bet(21))).reason == "bank_full"
    await floor.do(ann, commands.Bet(20))
