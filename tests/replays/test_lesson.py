"""The lesson is a legal hand, and shows everything that its coach says."""

import re

import pytest

from engine.events import PLAYER
from engine.refusal import Refusal
from engine.zhuoji.events import Discard, Pong, Win
from engine.zhuoji.tiles import parse
from replays.texts import catalog
from replays.zhuoji.lesson.script import FAR, GOAL, LEARNER, LEFT, RIGHT, SCRIPT, Onward, Say
from replays.zhuoji.lesson.steps import RULES, steps, wall
from service.texts import LANGUAGES


@pytest.fixture(scope="module")
def lesson():
    return {step.name: step for step in steps()}


def up_to(name):
    return SCRIPT[: [getattr(line, "name", None) for line in SCRIPT].index(name)]


def own(step):
    return step.view.seats[LEARNER]


def bill(step):
    settled = step.view.settlement
    return [(settled.payments[line.payment].reason, line) for line in settled.seats[step.bill].lines]


def pointed(step):
    return {reason: line for at, (reason, line) in enumerate(bill(step)) if at in step.lines}


def test_the_stacked_wall_is_one_whole_set():
    assert sorted(wall()) == sorted(RULES.tiles)


def test_the_learner_makes_every_kind_of_move_and_each_is_on_offer(lesson):
    asked = [step for step in lesson.values() if step.move]
    assert {type(step.move).__name__ for step in asked} == {"Discard", "Pong", "Kong", "Win"}
    assert all(step.move in step.view.moves for step in asked)


def test_the_engine_refuses_a_script_that_breaks_a_rule():
    with pytest.raises(Refusal, match="tile_not_held"):
        steps([*up_to("discard"), Say("discard", Discard(LEARNER, "9m", by=PLAYER))])


def test_a_script_cannot_overlook_a_claim_of_the_learners():
    with pytest.raises(Refusal, match="claims_pending"):
        steps([*up_to("pong"), Onward()])


def test_the_coach_points_only_at_tiles_that_the_learner_holds(lesson):
    for step in lesson.values():
        assert set(step.held) <= {*own(step).hand, own(step).drawn}, step.name


def test_the_lesson_opens_on_thirteen_tiles_and_the_first_draw_makes_a_triplet(lesson):
    assert (len(own(lesson["welcome"]).hand), own(lesson["welcome"]).drawn) == (13, None)
    drawn = own(lesson["draw"])
    assert drawn.hand.count(drawn.drawn) == 2


def test_every_discard_that_is_taught_is_a_sound_one(lesson):
    for step in lesson.values():
        if isinstance(step.move, Discard):
            assert step.move.tile in step.spare, step.name
    assert set(lesson["discard"].spare) == {"5p", "9s"}


def test_the_learners_chicken_becomes_the_hero(lesson):
    assert own(lesson["chicken"]).drawn == "1s"
    seat = own(lesson["hero"])
    assert seat.river[seat.hero] == "1s"
    assert lesson["hero"].view.offer is None


def test_the_pong_and_its_discard_make_the_learner_ready(lesson):
    assert isinstance(lesson["pong"].move, Pong)
    assert (lesson["pong"].view.offer.seat, lesson["pong"].view.waits) == (RIGHT, ())
    assert [hint.discard for hint in lesson["after_pong"].view.hints] == ["5p"]
    assert [wait.tile for wait in lesson["ready"].view.waits] == ["3s", "6s"]


def test_a_winning_tile_goes_by_for_want_of_the_pass(lesson):
    view = lesson["no_pass"].view
    assert [wait.needs_pass for wait in view.waits if wait.tile == view.offer.tile] == [True]
    assert view.offer.seat == RIGHT
    with pytest.raises(Refusal):
        steps([*up_to("no_pass"), Say("win", Win(LEARNER, view.offer.tile, by=PLAYER))])


def test_the_kong_gives_the_pass(lesson):
    assert not own(lesson["kong"]).has_pass
    assert own(lesson["bean"]).melds[-1].kind == "exposed_kong"
    assert own(lesson["pass"]).has_pass
    assert [wait.needs_pass for wait in lesson["pass"].view.waits] == [False, False]


def test_the_win_is_the_pictured_plain_hand_on_an_ordinary_discard(lesson):
    won = lesson["won"]
    seat = own(won)
    assert (won.view.ending.kind, won.view.settlement.seats[LEARNER].hand) == ("discard", "plain")
    tiles = sorted([*seat.hand, seat.drawn, *(meld.tile for meld in seat.melds for _ in range(meld.size))])
    assert sorted(tile for group in won.figure for tile in group) == tiles
    assert sorted([*parse("".join(GOAL)), "2p"]) == tiles


def test_the_flip_makes_chickens_of_the_learners_pong(lesson):
    flip = lesson["flip"].view.flip
    assert (flip.tile, flip.chickens) == ("6m", (own(lesson["flip"]).melds[0].tile,))


def test_the_givers_pay_for_the_win_and_the_bean_and_everyone_pays_more_for_chickens(lesson):
    small, large = pointed(lesson["paid_win"]), pointed(lesson["paid_chickens"])
    assert {reason: line.others for reason, line in small.items()} == {"win": (LEFT,), "exposed_kong": (FAR,)}
    assert large.keys() == {"hero_chicken", "flipped_chicken"}
    assert all(len(line.others) == 3 and line.points > small["win"].points for line in large.values())


def test_a_ready_loser_collects_and_a_seat_that_is_not_ready_only_pays(lesson):
    assert LEARNER in pointed(lesson["collector"])["chicken"].others
    assert pointed(lesson["collector"])["chicken"].points > 0
    last = lesson["not_ready"]
    assert "1s" in last.view.seats[last.bill].hand
    assert not last.view.settlement.seats[last.bill].ready
    assert all(line.points < 0 for _, line in bill(last))


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_step_has_its_words_and_they_name_only_tiles_in_sight(lesson, language):
    texts = catalog(language)
    for name, step in lesson.items():
        view, seat = step.view, own(step)
        assert texts[f"lesson.{name}"]
        named = set(re.findall(r"\[(\w+)\]", texts[f"lesson.{name}.text"]))
        in_sight = {
            *step.held,
            *(wait.tile for wait in view.waits),
            seat.drawn,
            view.offer and view.offer.tile,
        }
        assert named <= in_sight | ({view.flip.tile, *view.flip.chickens} if view.flip else set()), name
        if step.figure:
            assert len(texts[f"lesson.{name}.labels"].split("/")) == len(step.figure)
