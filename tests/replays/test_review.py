import json
from itertools import islice
from pathlib import Path
from typing import get_args

import pytest

from engine.zhuoji import STRONG
from engine.zhuoji.events import Discard
from engine.zhuoji.strong import Why
from replays.frames import steps
from replays.reading import read
from replays.simulation import Session
from replays.zhuoji.review import review
from replays.zhuoji.simulation import hands
from tests.replays.rounds import SAMPLES

TEXTS = Path(__file__).parents[2] / "webapp" / "texts"


def test_the_review_covers_every_discard_and_gives_a_reason_for_each_that_it_would_change():
    reasons = set()
    for path in sorted(SAMPLES.glob("zhuoji-*.jsonl")):
        record = read(path.read_bytes())
        events, reviewed = [event for event, _ in steps(record)], review(record)
        assert len(reviewed) == sum(isinstance(event, Discard) for event in events)
        for one in reviewed:
            discard, chosen, best = events[one.step - 1], one.chosen, one.best
            assert (discard.seat, discard.tile) == (one.seat, chosen.discard)
            assert best.unseen == sum(useful.unseen for useful in best.useful)
            assert one.differs == (one.reason is not None) == (best != chosen)
            assert one.reason not in ("ready", "faster") or best.steps < chosen.steps
            reasons.add(one.reason)
    assert len(reasons) > 4


@pytest.mark.parametrize("rules", [{}, {"form": "three_void", "black_chicken": True}, {"form": "two"}])
def test_the_review_finds_no_fault_with_the_strong_player(rules):
    session = Session("review")
    for log in islice(hands(session, rules, [STRONG]), 2):
        reviewed = review(read(log.record(session.signer)))
        assert reviewed
        assert not any(one.differs for one in reviewed)


@pytest.mark.parametrize("language", ["en", "zh", "ja"])
def test_every_reason_has_its_words(language):
    texts = json.loads((TEXTS / language / "review.json").read_text(encoding="utf-8"))
    assert {key for key in texts if ".why." in key} == {f"review.why.{why}" for why in get_args(Why)}
