"""cases.jsonl holds end positions whose results a separate program worked out from the rules."""

import json
from collections import Counter
from pathlib import Path
from typing import get_args

import pytest

from engine.zhuoji import rules
from engine.zhuoji.possible import Impossible
from engine.zhuoji.settlement import settle
from engine.zhuoji.tiles import TILES
from engine.zhuoji.written import read_position
from replays.texts import catalog
from service.texts import LANGUAGES

LINES = Path(__file__).with_name("cases.jsonl").read_text().splitlines()


def test_every_case_gives_its_payments_net_and_next_dealer():
    assert len(LINES) == 200
    for number, case in enumerate(map(json.loads, LINES), 1):
        result, owed = settle(read_position(case["position"])), Counter()
        for payer, payee, points, _ in case["payments"]:
            owed[payer, payee] += points
        for paid in result.payments:
            owed[paid.payer, paid.payee] -= paid.points
        assert not any(owed.values()), number
        assert ([seat.points for seat in result.seats], result.next_dealer) == (
            case["net"],
            case["next_dealer"],
        )


def test_each_line_of_a_bill_is_one_payment_for_each_of_the_other_seats_named():
    for case in map(json.loads, LINES):
        result = settle(read_position(case["position"]))
        for seat, own in enumerate(result.seats):
            for line in own.lines:
                paid = result.payments[line.payment]
                assert line.points == (1 if paid.payee == seat else -1) * paid.points * len(set(line.others))


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        ("seats.2.river", "999m", "fifth copy"),
        ("seats.2.hand", "1111111111111m", "only four"),
        ("seats.2.hand", "13m", "seat 2 has the wrong hand size"),
        ("seats.2.hand", "123z", "no winds"),
        ("seats.2.declared", True, "not ready"),
        ("seats.2.decalred", True, "unknown field `decalred`"),
        ("seats.2.melds", [{"kind": "chow", "tile": "1s"}], "use one of pong"),
        ("end.tile", "8s", "no winning hand"),
        ("end.tile", "55p", "not one tile"),
        ("end.winners", [0, 0], "twice"),
        ("end.winners", [], "needs `winners`"),
        ("end.from", 1, "no `from`"),
        ("end.kind", "kong_bloom", "no kong"),
        ("end.kind", "discard", "needs `from`"),
        ("end.kind", "exhausted", "no `winners`"),
        ("end", {"kind": "discard", "winners": [0], "tile": "5p", "from": 2}, "no pass"),
        ("end", {"kind": "hot_cannon", "winners": [0], "tile": "5p", "from": 2}, "no hot cannon"),
        ("end", {"kind": "robbed_kong", "winners": [0], "tile": "5p", "from": 2}, "no pong of 5p"),
        ("end", {"kind": "exhausted"}, "no flip"),
        ("first_chicken", {"by": 1}, "river has no 1s"),
        ("first_chicken", {"by": 1, "claimed_by": 2}, "no meld of 1s"),
        ("dealer", 4, "dealer"),
        ("rules", {"form": "three"}, "4 seats, not 3"),
        ("rules", {"form": "five"}, "use one of four, three"),
        ("rules", {"windchicken": True}, "unknown field `windchicken`"),
        ("rules", {"weekday_chicken": True}, "needs `weekday`"),
        ("rules", {"repeats": 2}, "needs `dealer_streak`"),
        ("first_black_chicken", {"by": 1}, "needs the rule `black_chicken`"),
        ("seats.0.first_turn", True, "needs the rule `blessings`"),
        ("seats.0.void", "s", "has no void suit"),
        ("seats.0.void", "z", "not a suit"),
    ],
)
def test_a_position_that_no_rule_allows_is_refused_with_its_cause(path, value, cause):
    inner = position = json.loads(LINES[0])["position"]
    *parents, name = path.split(".")
    for parent in parents:
        inner = inner[int(parent) if parent.isdigit() else parent]
    inner[name] = value
    with pytest.raises(Impossible, match=cause):
        read_position(position)


def documented_house_position():
    page = (Path(__file__).parents[3] / "docs" / "cli.md").read_text()
    return json.loads(page.partition("```json")[2].partition("```")[0])


def test_the_documented_house_position_scores_as_the_page_says():
    assert [seat.points for seat in settle(read_position(documented_house_position())).seats] == [-2, 22, -20]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda position: position["rules"].update(form="three"), "there is no 1m"),
        (lambda position: position["seats"][1].pop("void"), "seat 1 needs `void`"),
        (lambda position: position["seats"][0].update(void="筒"), "can't win while it holds its void"),
        (lambda position: position["end"].update(winners=[3]), "no seat 3"),
        (lambda position: position["seats"][1].update(first_turn=True), "past its `first_turn`"),
    ],
)
def test_a_position_that_its_house_rules_do_not_allow_is_refused(change, cause):
    position = documented_house_position()
    position["rules"]["blessings"] = True
    change(position)
    with pytest.raises(Impossible, match=cause):
        read_position(position)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_name_in_a_view_has_its_text(language):
    names = {"hand": rules.HandName, "end": rules.EndKind, "meld": rules.MeldKind, "bonus": rules.Bonus}
    names |= {"reason": rules.Reason, "why": rules.Reason, "call": rules.EndKind}
    keys = {f"zhuoji.{area}.{name}" for area, kind in names.items() for name in get_args(kind)}
    assert keys | {f"zhuoji.tile.{tile}" for tile in TILES} <= catalog(language).keys()
