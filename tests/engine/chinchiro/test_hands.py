from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from engine.chinchiro.hands import WINS, WORST_LOSS, bets_won, hand_of

THROWS = list(product(range(1, 7), repeat=3))


def turn_odds(spill):
    odds, reached = Counter(), Fraction(1)
    for _ in range(3):
        for dice in THROWS:
            odds[hand_of(dice)] += reached * (1 - spill) / 216
        reached = odds.pop(None)
    return {**odds, "no_hand": 1 - sum(odds.values())}


def percent(share):
    return f"{float(share) * 100:.4f}"


def test_each_of_the_216_throws_makes_the_hand_that_the_rules_name():
    for dice in THROWS:
        odd = [face for face in dice if dice.count(face) == 1]
        if not odd:
            expected = "pinzoro" if dice[0] == 1 else f"triple_{dice[0]}"
        elif len(odd) == 1:
            expected = f"point_{odd[0]}"
        else:
            expected = {6: "hifumi", 15: "shigoro"}.get(sum(dice))
        assert hand_of(dice) == expected, dice


def test_the_odd_die_is_the_point():
    assert [hand_of(dice) for dice in [(5, 3, 5), (4, 4, 6), (1, 5, 1)]] == ["point_3", "point_6", "point_5"]


@pytest.mark.parametrize(
    ("dealer", "player", "bet", "result"),
    [
        ("point_4", "point_2", 10, -10),
        ("point_4", "shigoro", 10, 20),
        ("point_4", "hifumi", 5, -10),
        ("triple_6", "triple_5", 10, -30),
        ("pinzoro", "hifumi", 10, -50),
        ("hifumi", "no_hand", 10, 20),
        (hand_of((2, 2, 4)), hand_of((6, 6, 4)), 10, 0),
        ("shigoro", "triple_2", 10, 30),
        ("no_hand", "point_1", 10, 10),
    ],
)
def test_the_loser_pays_the_larger_multiplier(dealer, player, bet, result):
    assert bet * bets_won(player, dealer) == result


def test_no_loss_exceeds_what_a_bet_holds():
    assert min(bets_won(*pair) for pair in product(WINS, repeat=2)) == -WORST_LOSS == -5


def test_the_exact_odds_of_a_turn():
    expected = {
        "pinzoro": (Fraction(7, 864), "0.7975"),
        "triple": (Fraction(7, 864), "0.7975"),
        "shigoro": (Fraction(7, 144), "4.7851"),
        "hifumi": (Fraction(7, 144), "4.7851"),
        "point": (Fraction(35, 288), "11.9627"),
        "no": (Fraction(1, 8), "13.8688"),
    }
    clean, spilling = turn_odds(Fraction(0)), turn_odds(Fraction(1, 100))
    for hand in WINS:
        assert (clean[hand], percent(spilling[hand])) == expected[hand.partition("_")[0]]


def test_the_exact_odds_of_a_bet_leave_the_house_no_edge():
    odds, results = turn_odds(Fraction(1, 100)), Counter()
    for player, dealer in product(WINS, repeat=2):
        results[bets_won(player, dealer)] += odds[player] * odds[dealer]
    expected = {0: "11.0059", 1: "31.4203", 2: "8.4253", 3: "3.8604", 5: "0.7912"}
    assert all(percent(share) == expected[abs(result)] for result, share in results.items())
    assert sum(result * share for result, share in results.items()) == 0
