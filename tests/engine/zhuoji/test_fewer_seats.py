"""Three and two seats, with two suits or with a void suit."""

import pytest

from engine.events import CLOCK, HOUSE, PLAYER, Sit
from engine.zhuoji import BASELINE, COMPUTERS, ZHUOJI, awaited, timeout_move
from engine.zhuoji.efficiency import unseen_tiles
from engine.zhuoji.events import Discard, Kong, Pass, Pong, Resolve, Void, Voided, Win
from engine.zhuoji.tiles import size
from tests.engine.zhuoji.table import OTHER_PLAIN, PAIRS, PLAIN, Table

MIXED = "123456789m23p99s"
"""Would be ready on 1p and 4p."""


@pytest.mark.parametrize(
    ("form", "seats", "wall"), [("three", 3, 32), ("two", 2, 45), ("three_void", 3, 68), ("two_void", 2, 81)]
)
def test_the_form_sets_the_seats_and_the_tiles(form, seats, wall):
    table = Table(form=form)
    view = table.view(0)
    assert (len(view.seats), view.wall) == (seats, wall)
    assert any(tile[1] == "m" for tile in view.rules.tiles) == form.endswith("void")
    assert size(unseen_tiles(view.seats, None, view.rules)) == wall + 13 * (seats - 1)
    assert table.refuses(Sit(seats, by=HOUSE)) == "seats_taken"


def test_three_seats_take_turns_and_two_pay_a_self_draw():
    table = Table(OTHER_PLAIN, draws="555s 9s", form="three").go(3).self_draw()
    assert table.paid("win") == {(1, 0): 2, (2, 0): 2}


def test_of_two_seats_the_one_that_is_not_ready_pays_and_deals():
    table = Table(OTHER_PLAIN, "1479p13467s2588p", form="two").go(46)
    assert (table.paid("ready"), table.state.settled.next_dealer) == ({(1, 0): 1}, 1)


def test_everyone_names_a_void_before_the_dealer_may_move():
    table = Table(PLAIN, draws="5p", form="three_void")
    assert (table.view().phase, table.view().turn, awaited(table.state)) == ("void", None, (0, 1, 2))
    assert table.view(0).seats[0].drawn == "5p"
    for move in (Win(0, "5p", by=PLAYER), Discard(0, "5p", by=PLAYER)):
        assert table.refuses(move) == "not_on_offer"
    assert table.refuses(Resolve(by=CLOCK)) == "no_claim_window"
    assert table.void("smp").events[-1] == Voided(("s", "m", "p"))
    assert [seat.void for seat in table.view().seats] == ["s", "m", "p"]
    assert (table.view().phase, awaited(table.state)) == ("turn", (0,))


def test_a_void_shows_to_nobody_else_until_the_last_is_named_and_is_final():
    table = Table(form="three_void")
    for seat in (2, 0):
        before, move = table.state, Void(seat, "p", by=PLAYER)
        assert table.play(move).view(seat).answer == move
        for viewer in {None, 0, 1, 2} - {seat}:
            assert table.view(viewer) == ZHUOJI.view(before, viewer)
        assert table.refuses(Void(seat, "m", by=PLAYER)) == "not_awaited"


def test_other_forms_have_no_void():
    assert Table(form="three").refuses(Void(0, "m", by=PLAYER)) == "not_on_offer"


def test_the_clock_and_the_baseline_give_up_a_short_suit():
    table = Table("1234567m23p2345s", draws="9m", form="two_void")
    assert timeout_move(table.view(0)) == Void(0, "p", by=CLOCK)
    assert COMPUTERS[BASELINE](table.view(0)) == Void(0, "p", by=BASELINE)
    assert table.refuses(Void(0, "s", by=CLOCK)) == "not_the_timeout_move"


def test_void_tiles_go_first_even_on_the_clock():
    table = Table(MIXED, draws="5m", form="two_void").void("pm")
    assert [move.tile for move in table.view(0).moves] == ["2p", "3p"]
    assert table.refuses(Discard(0, "5m", by=PLAYER)) == "void_first"
    assert timeout_move(table.view(0)) == Discard(0, "3p", by=CLOCK)


def test_a_void_suit_is_never_claimed_or_konged():
    assert Table(None, PAIRS, draws="3p", form="two_void").void("pp").discard().can(1) == set()
    assert Table("7777s123s456m234p", draws="9m", form="two_void").void("ss").can(0) == {Discard}


def test_other_suits_can_be_melded_while_void_tiles_remain():
    table = Table(None, PAIRS, draws="3p", form="two_void").void("ps").discard()
    assert table.can(1) == {Pong, Pass}
    assert [move.tile for move in table.pong(1).view(1).moves] == ["4s"]
    assert Kong in Table("7777s123s456m234p", draws="9m", form="two_void").void("ps").can(0)


def test_a_hand_with_a_void_tile_is_not_ready_and_cannot_win():
    table = Table(MIXED, draws="1p", form="two_void").void("sm")
    assert (table.can(0), table.view(0).hints) == ({Discard}, ())
    table = Table(PLAIN, PAIRS, draws="4s", form="two_void").void("sm").discard()
    assert (table.can(1), table.view(1).waits) == (set(), ())


def test_a_seat_may_declare_with_its_last_void_tile_and_no_earlier():
    assert Table(PLAIN, draws="6s", form="two_void").void("sm").discard(declare=True).view().seats[0].declared
    table = Table(MIXED, draws="1p", form="two_void").void("sm")
    assert table.refuses(Discard(0, "9s", declare=True, by=PLAYER)) == "cannot_declare"


def test_after_a_win_each_void_tile_left_costs_one_to_each_collector():
    table = Table(PLAIN, MIXED, "123456m345678p7m", draws="5p", form="three_void").void("sss").self_draw()
    assert [seat.ready for seat in table.view().settlement.seats] == [True, False, True]
    assert table.paid("void_tile") == {(1, 0): 2, (1, 2): 2}


def test_the_wind_does_not_excuse_void_tiles():
    table = Table(PLAIN, MIXED, draws="55p", form="two_void", wind_chicken=True).void("ss").self_draw()
    assert table.view().flip.wind
    assert table.paid("void_tile") == {(1, 0): 2}


def test_a_chicken_of_the_void_suit_still_scores_among_the_discards():
    table = Table(PLAIN, OTHER_PLAIN, draws="1s 1m 5p 6p", form="two_void").void("sm").go(2).self_draw()
    assert table.paid("hero_chicken") == {(1, 0): 3}
