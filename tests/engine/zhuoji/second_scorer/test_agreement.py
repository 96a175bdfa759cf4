"""The engine and a second scorer agree on who pays whom. OYAKO_POSITIONS asks for more positions."""

import json
import os
import random
from collections import Counter
from pathlib import Path

from engine.zhuoji.settlement import settle
from engine.zhuoji.written import read_position
from tests.engine.zhuoji.second_scorer.positions import random_position
from tests.engine.zhuoji.second_scorer.scorer import Scorer

POSITIONS = int(os.environ.get("OYAKO_POSITIONS", "300"))
CASES = Path(__file__).parents[1] / "cases.jsonl"
LOCAL_REASONS = {"bid", "standing_chicken", "black_standing", "silver_chicken", "void_tile", "forfeit_kong"}


def test_the_second_scorer_settles_the_known_cases():
    for case in map(json.loads, CASES.read_text().splitlines()):
        scorer = Scorer(case["position"])
        assert (scorer.net(), scorer.next_dealer()) == (case["net"], case["next_dealer"]), case


def test_they_agree_on_random_positions_under_random_rules():
    met = set()
    for seed in range(POSITIONS):
        position = random_position(chance := random.Random(seed)) | {"stake": chance.choice((1, 7, 10))}
        settlement, scorer, owed = settle(read_position(position)), Scorer(position), Counter()
        for payment in settlement.payments:
            owed[payment.payer, payment.payee] += payment.points
            met.add(payment.reason)
        assert owed == scorer.owed, position
        assert [seat.chips for seat in settlement.seats] == scorer.chips(position["stake"]), position
        assert [set(seat.waits) for seat in settlement.seats] == list(map(set, scorer.waits)), position
        assert settlement.next_dealer == scorer.next_dealer(), position
        met |= {seat.hand for seat in settlement.seats}
    assert met >= LOCAL_REASONS | {"earth_dragon", "pure_earth_dragon", "single_wait", "dragon_pairs"}
