import random
from collections import Counter
from contextlib import suppress
from fractions import Fraction
from itertools import islice, pairwise, product

import pytest

from engine.chinchiro import CHINCHIRO, Rules, odds
from engine.chinchiro.decide import decide
from engine.chinchiro.events import Bank, Banked, Paid, Throw, Withdraw
from engine.chinchiro.hands import WINS, bets_won
from engine.chinchiro.house_rules import CHOICES, PRESETS
from engine.events import CLOCK, HOUSE, PLAYER
from engine.refusal import Refusal
from replays.chinchiro.simulation import hands
from replays.simulation import Session
from replays.verify import verify
from tests.engine.chinchiro.test_hands import turn_odds
from tests.engine.chinchiro.test_round import CLOSE, Stacked, bet, roll, seats
from tests.replays.rounds import SIGNER, played
from tests.replays.test_cards import card

TRADITIONAL = Rules(traditional=True)
BLANK = (1, 2, 4)


def bank(seat=0, chips=1000):
    return Bank(seat, chips, by=PLAYER)


def outcomes(moves, dealer, *players, rules=TRADITIONAL):
    """Of closing the betting, when seats 1, 2… throw `players`."""
    streams = {"dice/dealer": dealer} | {f"dice/{seat}": [dice] for seat, dice in enumerate(players, 1)}
    state = played([*seats(3), *moves], rules=rules).hand.state
    return decide(state, CLOSE, lambda label: Stacked(*streams[label]))


@pytest.mark.parametrize(
    ("winner", "times"), [("pinzoro", 10), ("triple_3", 6), ("shigoro", 4), ("point_1", 2), ("no_hand", 2)]
)
def test_a_multiplying_hifumi_doubles_the_winners_multiplier(winner, times):
    assert (bets_won(winner, "hifumi", True), bets_won("hifumi", winner, True)) == (times, -times)


def test_with_a_multiplying_hifumi_a_bet_holds_and_can_lose_ten_times_its_size():
    rules = Rules(hifumi_multiplies=True)
    assert played([*seats(1), bet(0)], rules=rules).hand.holds == (100,)
    assert outcomes([bet(1), roll(1)], [(1, 1, 1)], (1, 2, 3), rules=rules)[-1] == Paid(1, -100)


@pytest.mark.parametrize(
    ("throws", "times"),
    [
        ([(1, 1, 1)], -5),
        ([(4, 4, 4)], -3),
        ([(6, 4, 5)], -2),
        ([(2, 6, 2)], -1),
        ([(3, 3, 1)], 1),
        ([BLANK, BLANK, BLANK], 1),
        ([None], 1),
        ([(3, 2, 1)], 2),
    ],
)
def test_the_bankers_best_and_worst_hands_settle_every_bet_unthrown(throws, times):
    events = outcomes([bank(), bet(1), bet(2, 20)], throws)
    assert events[-3:] == [Paid(1, 10 * times), Paid(2, 20 * times), Banked(0, -30 * times, times > 0)]
    assert {event.seat for event in events if isinstance(event, Throw)} == {None}


def test_the_house_too_wins_at_once_when_it_banks_the_traditional_deal():
    assert outcomes([bet(1)], [(2, 6, 2)])[-1] == Paid(1, -10)


@pytest.mark.parametrize(("stake", "result"), [(5, 5), (10, 0), (20, -10)])
def test_the_bank_moves_on_only_after_a_loss_on_balance(stake, result):
    moves = [bank(), bet(1), bet(2, stake), roll(1), roll(2)]
    events = outcomes(moves, [(1, 1, 4)], (1, 1, 3), (1, 1, 5))
    assert events[-1] == Banked(0, result, moves_on=result < 0)


def test_the_banker_holds_what_the_accepted_bets_could_cost():
    moves = [*seats(3), bank(), bet(1, 30), bet(2, 170)]
    assert played(moves, rules=TRADITIONAL).hand.holds == (1000, 150, 850)
    assert played([*moves, Withdraw(2, by=PLAYER)], rules=TRADITIONAL).hand.holds == (150, 150, 0)


def test_a_banker_who_withdraws_leaves_the_bets_to_the_house():
    moves = [*seats(2), bank(chips=50), bet(1), Withdraw(0, by=PLAYER), bet(1, 500)]
    assert played(moves, rules=TRADITIONAL).hand.holds == (0, 2500)


@pytest.mark.parametrize(
    ("moves", "reason", "details"),
    [
        ([bank(), bet(1, 150), bet(2, 51)], "bank_covers", {"most": 50}),
        ([bank(), bet(1, 150), bet(1, 201)], "bank_covers", {"most": 200}),
        ([bank(), bet(1, 196), bet(2, 5)], "bank_full", {}),
        ([bank(chips=24)], "bank_too_small", {"needed": 25}),
        ([bet(1, 201), bank()], "bank_too_small", {"needed": 1005}),
        ([bank(), bank(1)], "bank_taken", {}),
        ([bank(), bet(0)], "banker_cannot_bet", {}),
        ([bet(0), bank()], "banker_cannot_bet", {}),
        ([bank(), CLOSE], "no_bets", {}),
        ([bank(3)], "not_seated", {}),
        ([Bank(0, 1000, by=CLOCK)], "wrong_actor", {}),
        ([Bank(0, 1000, by=HOUSE)], "wrong_actor", {}),
    ],
)
def test_what_the_bank_refuses(moves, reason, details):
    with pytest.raises(Refusal) as refusal:
        played([*seats(3), *moves], rules=TRADITIONAL)
    assert (refusal.value.reason, refusal.value.details) == (reason, details)


def test_nobody_banks_under_the_default_rules():
    with pytest.raises(Refusal, match="house_banks"):
        played([*seats(1), bank()])


def test_the_first_choice_of_each_rule_is_its_default_and_presets_use_only_choices():
    assert Rules(**{rule: values[0] for rule, values in CHOICES.items()}) == Rules()
    assert all(value in CHOICES[rule] for preset in PRESETS.values() for rule, value in preset.items())
    assert max(CHOICES["min_bet"]) <= min(CHOICES["max_bet"])


@pytest.mark.parametrize("spill", CHOICES["spill_percent"])
def test_the_engines_odds_of_a_turn_are_those_of_counting_every_throw(spill):
    expected = turn_odds(Fraction(spill, 100))
    assert odds.turn_odds(Rules(spill_percent=spill)) == {hand: expected[hand] for hand in WINS}


@pytest.mark.parametrize(("multiplies", "traditional"), list(product((False, True), repeat=2)))
def test_a_bet_holds_exactly_the_worst_result_of_either_side(multiplies, traditional):
    rules = Rules(hifumi_multiplies=multiplies, traditional=traditional)
    results = odds.result_odds(rules)
    assert (min(results), max(results), sum(results.values())) == (-rules.worst_loss, rules.worst_loss, 1)
    assert (odds.dealer_edge(rules) == 0) is not traditional


def test_simulated_traditional_rounds_pass_the_bank_and_come_near_the_exact_odds():
    rounds = [log.hand.state for log in islice(hands(Session("1"), {"traditional": True}), 2000)]
    assert all(b.banker == (a.banker + (a.takings < 0)) % 3 for a, b in pairwise(rounds))
    results = Counter(place.paid // place.bet for round_ in rounds for place in round_.seats if place.bet)
    for result, chance in odds.result_odds(TRADITIONAL).items():
        assert results[result] / results.total() == pytest.approx(float(chance), abs=0.03)


def random_move(chance, rules):
    seat = chance.randrange(4)
    return chance.choice(
        [
            *[bet(seat, chance.randint(rules.min_bet - 1, rules.max_bet + 1))] * 3,
            *[bank(seat, chance.randint(0, 15 * rules.max_bet))] * 2,
            Withdraw(seat, by=PLAYER),
            roll(seat),
            CLOSE,
        ]
    )


def test_random_play_under_random_rules_conserves_chips_keeps_within_holds_and_verifies():
    banked = 0
    for seed in range(300):
        chance = random.Random(seed)
        rules = Rules(**{rule: chance.choice(values) for rule, values in CHOICES.items()})
        log = played(seats(4), secret=chance.randbytes(32), rules=rules)
        while not log.hand.ended:
            before = log.hand
            with suppress(Refusal):
                log = log.play(random_move(chance, rules), 0)
            changes = zip(before.net, log.hand.net, before.holds, log.hand.holds, strict=True)
            for was, now, held, still_held in changes:
                assert log.hand.entry_open or was - now + still_held <= held, seed
            if taken := log.hand.state.bank:
                assert sum(log.hand.net) == 0, seed
                assert log.hand.holds[taken.seat] <= taken.chips, seed
            CHINCHIRO.view(log.hand.state, None)
        assert (log.hand.state.banked is None) == (log.hand.state.bank is None), seed
        assert verify(log.record(SIGNER)).valid, seed
        banked += log.hand.state.bank is not None
    assert banked > 50


def test_a_round_that_ended_at_once_has_a_card():
    logs = hands(Session("1"), {"traditional": True})
    log = next(log for log in logs if CHINCHIRO.open_view(log.hand.state).at_once)
    assert card(log.record(SIGNER)).startswith(b"\x89PNG")
