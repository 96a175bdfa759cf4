import pytest

from engine.events import CLOCK, HOUSE, PLAYER, Sit
from engine.refusal import Refusal
from engine.zhuoji import BASELINE, ZHUOJI, Rules, awaited, next_dealer, timeout_move
from engine.zhuoji.events import Deal, Discard, Drew, Kong, Pass, Pong, Resolve, Win
from engine.zhuoji.tiles import parse
from engine.zhuoji.view import Ending, Hint, MeldView, Wait
from tests.engine.zhuoji.table import OTHER_PLAIN, PAIRS, PLAIN, Table

PAIR_OF_4S = "147m147p2447s258m"
THREE_7S = "147m147p2777s258m"
FOUR_7S = "147m147p7777s258m"
KONG_AND_PLAIN = "7777s456789m345p"
"""With the kong made and a 2p in hand, it is ready on 2p and 5p."""


def test_the_dealer_starts_with_fourteen_tiles_and_the_others_with_thirteen():
    view = Table(PLAIN, draws="9s", dealer=2).view(2)
    assert [seat.concealed + seat.has_drawn for seat in view.seats] == [13, 13, 14, 13]
    assert (view.seats[2].hand, view.seats[2].drawn, view.wall, view.turn) == (parse(PLAIN), "9s", 55, 2)


def test_the_deal_needs_four_seats_closes_entropy_and_happens_once():
    state = ZHUOJI.evolve(ZHUOJI.start(Rules(stake=3)), Sit(0, by=HOUSE))
    assert ZHUOJI.entry_open(state) and ZHUOJI.holds(state) == (300,)
    with pytest.raises(Refusal, match="seats_empty"):
        ZHUOJI.decide(state, Deal(by=PLAYER), None)
    table = Table()
    assert not ZHUOJI.entry_open(table.state)
    assert table.refuses(Deal(by=PLAYER)) == "already_dealt"
    assert table.refuses(Sit(4, by=HOUSE)) == "seats_taken"


def test_every_discard_opens_a_window_even_when_nobody_can_claim():
    table = Table(draws="9s3m").discard()
    assert (table.view().phase, awaited(table.state)) == ("claims", ())
    assert table.play(Resolve(by=CLOCK)).events[-1] == Drew(1, "3m")


def test_a_window_closes_only_by_the_clock_and_once_every_claim_is_answered():
    table = Table(None, None, PAIR_OF_4S, draws="4s")
    assert table.refuses(Resolve(by=CLOCK)) == "no_claim_window"
    assert table.discard().refuses(Resolve(by=CLOCK)) == "claims_pending"
    assert table.claim(Pong, 2).refuses(Resolve(by=PLAYER)) == "wrong_actor"
    assert table.refuses(Pass(2, by=PLAYER)) == "not_awaited"


def test_there_is_no_chow():
    assert Table(None, OTHER_PLAIN, draws="5s").discard().can(1) == set()


def test_play_goes_on_from_a_pong_and_the_claimer_must_discard():
    table = Table(None, None, "9999m147p2447s25m", draws="4s").discard().pong(2)
    assert (awaited(table.state), table.can(2)) == ((2,), {Discard})
    assert table.view().seats[2].melds == (MeldView("pong", "4s", 3, 0, False),)
    assert table.view().seats[0].river == ()
    assert table.discard("1p").resolve().state.turn == 3


def test_a_hand_completed_by_a_pong_is_no_self_draw():
    table = Table(None, "123456789m55p44s", draws="4s").discard().pong(1)
    assert table.can(1) == {Discard}


def test_a_win_outranks_a_pong_that_was_claimed_first():
    table = Table(None, PAIR_OF_4S, None, PAIRS, draws="4s").discard().claim(Pong, 1).win(3)
    assert table.state.ending == Ending("discard", (3,), "4s", 0)
    assert table.view().seats[1].melds == ()


def test_several_seats_win_on_one_tile_and_its_giver_deals_next():
    table = Table(None, PAIRS, None, "334466m112255p4s", draws="4s", dealer=1).discard().win(2, 0)
    assert table.paid("win") == {(1, 0): 10, (1, 2): 10}
    assert next_dealer(table.state) == 1


def test_an_exposed_kong_draws_from_the_far_end_of_the_wall():
    table = Table(None, None, THREE_7S, draws="7s3m", replacements="9p").discard()
    assert table.can(2) == {Kong, Pong, Pass}
    assert table.claim(Kong, 2).resolve().events[-1] == Drew(2, "9p", replacement=True)
    assert table.go().events[-1] == Drew(3, "3m")


def test_a_concealed_kong_is_shown_to_all_and_cannot_be_robbed():
    table = Table(FOUR_7S, "123456789p11p89s", draws="9m", replacements="9p").kong("7s")
    assert table.view().seats[0].melds == (MeldView("concealed_kong", "7s", 4, None, False),)
    assert (table.view().phase, awaited(table.state)) == ("turn", (0,))


def test_a_replacement_counts_as_a_draw_so_another_kong_may_follow():
    table = Table("999m147p7777s258m", draws="1m", replacements="9m").kong("7s")
    assert len(table.kong("9m").view().seats[0].melds) == 2


def test_a_fourth_tile_just_drawn_makes_an_added_kong_after_a_window():
    table = Table(None, PAIR_OF_4S, draws="4s9m9m9m4s").discard().pong(1).discard("1m").resolve().go(3)
    assert table.kong("4s").view().offer.kind == "added_kong"
    assert table.view().seats[1].melds[0].kind == "pong"
    assert table.resolve().view().seats[1].melds == (MeldView("added_kong", "4s", 4, 0, False),)


def test_a_fourth_tile_held_from_earlier_makes_a_late_kong_but_not_straight_after_the_pong():
    table = Table(None, THREE_7S, draws="7s9m9m9m9p").discard().pong(1)
    assert table.refuses(Kong(1, "7s", by=PLAYER)) == "not_on_offer"
    seat = table.discard("1m").resolve().go(3).kong("7s").resolve().view().seats[1]
    assert (seat.melds[0].kind, seat.has_pass) == ("late_kong", True)


def test_a_kong_needs_a_tile_left_in_the_wall():
    table = Table(None, None, None, FOUR_7S).go(51)
    assert Kong in table.can(3)
    assert (table.go(4).view().wall, table.can(3)) == (0, {Discard})


def test_the_last_discard_can_only_be_won():
    table = Table(PAIR_OF_4S, PAIRS, replacements="4s").go(55).discard()
    assert (table.can(0), table.can(1)) == (set(), {Win, Pass})
    assert table.win(1).view().flip is None


def test_a_complete_opening_hand_is_the_dealers_self_draw():
    assert Table(PLAIN, draws="5p").self_draw().state.ending == Ending("self_draw", (0,), "5p")


def test_a_self_draw_may_be_declined():
    assert Table(PLAIN, draws="5p").go().state.turn == 1


def test_a_seat_that_passed_a_win_cannot_win_on_a_discard_until_it_draws():
    table = Table(None, None, PAIRS, draws="4s4s9m4s").go().discard()
    assert (table.view(2).passed_win, table.can(2)) == (True, set())
    assert Win in table.resolve().go().discard().can(2)


def test_a_passed_win_does_not_bar_a_self_draw():
    assert Win in Table(None, PAIRS, draws="4s4s").go().can(1)


def test_ponging_a_winning_tile_passes_the_win_until_the_discard():
    table = Table(None, "111222333m44s55p", draws="4s").discard().pong(1)
    assert table.view(1).passed_win
    assert not table.discard("5p").view(1).passed_win


def test_a_plain_hand_needs_the_pass_to_win_on_a_discard():
    table = Table(None, PLAIN, draws="5p").discard()
    assert (table.can(1), table.view(1).passed_win) == (set(), False)


def test_a_kong_gives_the_pass():
    table = Table(KONG_AND_PLAIN, draws="2p5p", replacements="9s").kong("7s").go().discard().win(0)
    assert table.paid("win") == {(1, 0): 1}


def test_only_a_first_discard_that_leaves_the_seat_ready_may_declare():
    table = Table(PLAIN, draws="9s8s8s8s8s")
    assert table.refuses(Discard(0, "5m", declare=True, by=PLAYER)) == "cannot_declare"
    assert Discard(0, "9s", declare=True, by=PLAYER) in table.view(0).moves
    assert table.go(4).refuses(Discard(0, "8s", declare=True, by=PLAYER)) == "cannot_declare"


def test_a_seat_with_a_meld_cannot_declare():
    table = Table(KONG_AND_PLAIN, draws="2p", replacements="9s").kong("7s")
    assert table.refuses(Discard(0, "9s", declare=True, by=PLAYER)) == "cannot_declare"


def test_a_declared_hand_is_frozen_with_no_pong_or_kong():
    table = Table("777s55m456789m34p", draws="9s5m8s8s7s").discard(declare=True).resolve().discard()
    assert table.can(0) == set()
    assert table.resolve().go(2).view(0).moves == (Discard(0, "7s", by=PLAYER),)
    assert table.refuses(Discard(0, "3p", by=PLAYER)) == "hand_frozen"


def test_a_tile_that_is_not_held_or_a_move_out_of_turn_is_refused():
    table = Table(PLAIN, draws="9s")
    assert table.refuses(Discard(0, "8s", by=PLAYER)) == "tile_not_held"
    assert table.refuses(Discard(1, "1m", by=PLAYER)) == "not_awaited"
    assert table.refuses(Discard(4, "1m", by=PLAYER)) == "not_seated"


def test_a_timeout_takes_a_win_on_offer():
    assert timeout_move(Table(PLAIN, draws="5p").view(0)) == Win(0, "5p", by=CLOCK)
    assert timeout_move(Table(None, PAIRS, draws="4s").discard().view(1)) == Win(1, "4s", by=CLOCK)


def test_a_timeout_otherwise_discards_the_drawn_tile_passes_or_discards_the_highest_tile():
    table = Table(None, PAIR_OF_4S, draws="4s")
    assert timeout_move(table.view(0)) == Discard(0, "4s", by=CLOCK)
    assert timeout_move(table.discard().view(1)) == Pass(1, by=CLOCK)
    assert timeout_move(table.pong(1).view(1)) == Discard(1, "7s", by=CLOCK)


def test_the_clock_makes_no_other_move():
    assert Table(PLAIN, draws="5p").refuses(Discard(0, "5p", by=CLOCK)) == "not_the_timeout_move"


def test_a_computer_may_play_for_a_person_but_the_house_may_not():
    table = Table(draws="9s")
    assert table.refuses(Discard(0, "9s", by=HOUSE)) == "wrong_actor"
    assert table.play(Discard(0, "9s", by=BASELINE)).view().phase == "claims"


@pytest.mark.parametrize("actor", [PLAYER, CLOCK, "baseline/2"])
def test_only_its_named_player_moves_for_a_computer_seat(actor):
    assert Table(draws="9s", computer=BASELINE).refuses(Discard(0, "9s", by=actor)) == "wrong_actor"


def test_hints_show_the_discards_that_leave_a_seat_ready_and_then_its_waits():
    table = Table(PLAIN, draws="9s2p")
    waits = tuple(Wait(tile, 3, "plain", 1, True, self_draw=2, discard=1) for tile in ("2p", "5p"))
    declaring = tuple(Wait(tile, 3, "plain", 1, False, self_draw=12, discard=11) for tile in ("2p", "5p"))
    assert [hint.discard for hint in table.view(0).hints] == ["2p", "5p", "9s"]
    assert (table.view(0).hints[-1], table.view(0).waits) == (Hint("9s", waits, 6, declaring), ())
    assert table.discard().resolve().view(0).waits == waits
    assert table.discard().view(0).waits[0].unseen == 2


def test_a_kong_stays_the_latest_happening_after_its_replacement():
    latest = Table(FOUR_7S).kong("7s").view().latest
    assert (latest.kind, latest.seats, latest.tile) == ("concealed_kong", (0,), "7s")
