"""Whatever a room chooses, a seat loses no more than the hand held from it."""

import random

from engine.zhuoji import ZHUOJI, Rules
from engine.zhuoji.house_rules import POINT_RANGES
from engine.zhuoji.settlement import capped_chips
from tests.engine.zhuoji.test_random_play import play, rule_values

DEAREST = {name: points[-1] for name, points in POINT_RANGES.items()}
DEAREST |= {"last_hand_doubles": True, "last_hand": True, "bidding": False, "fixed_bid": 5}


def test_any_points_at_all_come_to_chips_within_the_hold():
    chance = random.Random(0)
    for _ in range(3000):
        rules = Rules(**rule_values(2 * chance.randrange(500) + 1), stake=chance.choice((1, 7, 50)))
        points = [chance.randint(-size, size) for size in chance.choices((3, 101, 10**6), k=rules.seats - 1)]
        points.append(-sum(points))
        chips = capped_chips(points, rules, rules.dealer)
        assert sum(chips) == 0
        for own, paid in zip(points, chips, strict=True):
            assert paid == max(own * rules.stake, -rules.hold) if own <= 0 else 0 <= paid <= own * rules.stake


def test_hands_under_the_dearest_rules_reach_the_hold_and_never_pass_it():
    at_the_hold = 0
    for seed in range(1, 120, 2):
        holds = set()
        for table in play(seed, **DEAREST):
            holds |= set() if table.state.settled else {ZHUOJI.holds(table.state)}
        ((hold, *_),), net = holds, ZHUOJI.net(table.state)
        assert (min(net) >= -hold, sum(net)) == (True, 0)
        at_the_hold += min(net) == -hold
    assert at_the_hold >= 30
