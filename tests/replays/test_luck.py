"""Luck's ranges hold fair play and show a planted bias. Payments and passed wins are as they happened."""

import random
from collections import Counter
from functools import cache
from itertools import islice
from math import comb

import pytest
from msgspec.structs import replace

from engine.chinchiro import Rules as DiceRules
from engine.chinchiro.luck import thrown
from engine.chinchiro.odds import turn_odds
from engine.events import CLOCK, PLAYER
from engine.zhuoji import BASELINE
from engine.zhuoji.events import Drew, Flipped, Pass, Pong, Win
from engine.zhuoji.luck import trials
from engine.zhuoji.settlement import chips_between, settle
from engine.zhuoji.starts import DEALS, count_deals
from engine.zhuoji.state import position
from replays import luck
from replays.chinchiro import counts as dice
from replays.chinchiro import simulation
from replays.frames import replay
from replays.narration import narrate
from replays.reading import read
from replays.simulation import Session
from replays.zhuoji.counts import LUCK, passed_win
from tests.engine.zhuoji.table import Table
from tests.replays import fair_luck
from tests.replays.fair_luck import HOPELESS, by_seat, coverage, judged
from tests.replays.rounds import SAMPLES

FORMS = 5
ALL_TRIPLETS = "111222333m44p55s"


def resampled(hands, size):
    chance = random.Random(1)
    return [chance.choices(hands, k=size) for _ in range(600)]


def with_a_second_chance(steps, measure, chance):
    """The trials of a hand in which seat 1 gets the better of two shuffles, every time."""
    for state, event in steps:
        own = [each for each in trials([(state, event)]) if each[:2] == (measure, 1)]
        if own:
            wall = tuple(chance.sample(state.wall, len(state.wall)))
            again = replace(event, tile=wall[0]) if isinstance(event, Drew | Flipped) else event
            own += [each for each in trials([(replace(state, wall=wall), again)]) if each[:2] == (measure, 1)]
            yield max(own, key=lambda each: each[2].got)


def test_mahjong_luck_holds_fair_play_of_any_skill_and_form_and_shows_a_planted_bias():
    tables = [fair_luck.played(seed) for seed in range(400)]
    hands = [fair_luck.counted(table) for table in tables]
    for size in (8, 24):
        shares = coverage(LUCK, resampled([own for hand in hands for own in hand], size))
        assert len(shares) == 5 and all(0.92 < share < 0.98 for share in shares.values()), shares

    wins = Counter(seat for table in tables for seat in table.state.ending.winners)
    assert wins[1] > 20 * wins[HOPELESS]
    groups = [[hand[seat] for hand in hands] for seat in (HOPELESS, 1)]
    groups += [[own for hand in hands[form::FORMS] for own in hand] for form in range(FORMS)]
    for group in groups:
        assert all(abs(each.sigmas) < 3.3 for each in judged(LUCK, group).values())

    chance, steps = random.Random(2), [fair_luck.steps_of(table) for table in tables[:48]]
    for measure in LUCK:
        rigged = [luck.counts(LUCK, with_a_second_chance(hand, measure.name, chance)) for hand in steps]
        assert judged(LUCK, [by_seat(each, 2)[1] for each in rigged])[measure.name].verdict == "high", measure

    settlements = [(settle(position(table.state)), table.state.rules) for table in tables]
    assert sum(settlement.capped for settlement, _ in settlements) > 5
    for settlement, rules in settlements:
        net = Counter()
        for (payer, payee), chips in chips_between(settlement, rules).items():
            assert chips >= 0
            net.update({payer: -chips, payee: chips})
        assert [net[seat] for seat in range(rules.seats)] == [seat.chips for seat in settlement.seats]


@cache
def rounds(**rules):
    return list(islice(simulation.hands(Session("luck"), rules), 500))


@pytest.mark.parametrize("rules", [{}, {"traditional": True, "spill_percent": 10}], ids=str)
def test_dice_luck_holds_fair_play(rules):
    seats = [own for log in rounds(**rules) for own in by_seat(dice.count(log), 3)]
    shares = coverage(dice.LUCK, resampled(seats, 20))
    assert len(shares) == 3 and all(0.92 < share < 0.98 for share in shares.values()), shares


def test_a_dealer_who_keeps_the_better_of_two_turns_shows():
    logs = rounds()[:200]
    pairs = zip(logs[::2], logs[1::2], strict=True)
    kept = [max(two, key=lambda log: thrown(log.hand.state.dealer.hand, DiceRules()).got) for two in pairs]
    readings = judged(dice.LUCK, [by_seat(dice.count(log), 3)[0] for log in kept])
    assert readings["faced"].sigmas < -3.3 < readings["thrown"].sigmas < 3.3


@pytest.mark.parametrize("spill_percent", [0, 1, 10])
def test_an_average_throw_beats_half_of_all_throws(spill_percent):
    rules = DiceRules(spill_percent=spill_percent)
    strengths = [thrown(hand, rules).got for hand in turn_odds(rules)]
    assert strengths == sorted(strengths, reverse=True)
    assert thrown("no_hand", rules).expected == pytest.approx(50, abs=0.3)


@pytest.mark.parametrize(("suits", "void_suit"), DEALS)
def test_the_table_of_deals_counts_each_once(suits, void_suit):
    assert DEALS[suits, void_suit] == count_deals(suits, void_suit)
    assert sum(DEALS[suits, void_suit]) == comb(36 * suits, 13)


def test_a_reading_needs_eight_hands_and_its_range_has_the_results_called_usual():
    def reading(got, hands=8, variance=900):
        stored = {"luck.flips": got, "luck.flips.expected": 1000, "luck.flips.variance": variance}
        return luck.read(luck.Measure("flips"), Counter(stored, hands=hands))

    assert reading(10).usual == (5, 15)
    assert [reading(got).verdict for got in (4, 5, 15, 16)] == ["low", "usual", "usual", "high"]
    assert reading(0, hands=7).verdict == reading(0, variance=300).verdict == "too_few"
    assert luck.overall([reading(0, hands=7)]).verdict == "too_few"
    assert luck.overall([reading(7), reading(0, hands=7)]).percentile == 16


@pytest.mark.parametrize(
    ("rules", "named"),
    [({}, 4), ({"up_and_down": True}, 5), ({"up_and_down": True, "own_chicken": True}, 7)],
    ids=str,
)
def test_a_flip_counts_the_tiles_that_the_house_rules_name(rules, named):
    table = Table("345p456p123m789m5p", draws="5p4p", **rules).self_draw()
    (got,) = [
        trial.got for name, seat, trial in trials(fair_luck.steps_of(table)) if (name, seat) == ("flips", 0)
    ]
    assert got == named


@pytest.mark.parametrize(
    ("move", "giver"),
    [
        (Pass(1, by=PLAYER), 0),
        (Pong(1, "4p", by=PLAYER), 0),
        (Win(1, "4p", by=PLAYER), None),
        (Pass(1, by=BASELINE), None),
        (Pass(1, by=CLOCK), None),
    ],
    ids=str,
)
def test_only_a_persons_own_choice_is_a_passed_win(move, giver):
    assert passed_win(Table(None, ALL_TRIPLETS, draws="4p").discard().state, move) == giver


def test_a_win_that_the_rules_dont_offer_isnt_passed():
    table = Table(None, "123456789m44p55s", draws="4p").discard()
    assert table.can(1) == {Pong, Pass} and passed_win(table.state, Pass(1, by=PLAYER)) is None


@pytest.mark.parametrize("title", ["chinchiro-friends", "zhuoji-hot-cannon"])
def test_the_replay_marks_the_clocks_moves_for_people_and_no_others(title):
    data = (SAMPLES / f"{title}.jsonl").read_bytes()
    lines = enumerate(data.splitlines(), 1)
    steps = [step for step, line in lines if b'"seat"' in line and b'"by":"clock"' in line]
    frames, told = replay(read(data)).frames, list(narrate(read(data)))
    marked = {step: frame.made_by for step, frame in enumerate(frames, 1) if frame.made_by}
    assert steps and marked == dict.fromkeys(steps, "clock")
    assert [int(line[:4]) for line in told if "(the clock's move, not theirs)" in line] == steps


def test_the_replay_marks_the_computers_moves_for_a_person():
    record = read((SAMPLES / "zhuoji-passed-win.jsonl").read_bytes())
    marked = {step: frame for step, frame in enumerate(replay(record).frames, 1) if frame.made_by}
    assert {(frame.made_by, frame.event.seat) for frame in marked.values()} == {("computer", 0), ("clock", 1)}
    assert sum("move, not theirs" in line for line in narrate(record)) == len(marked)
    assert any("Aiko discards" in line and "the computer's move" in line for line in narrate(record))
