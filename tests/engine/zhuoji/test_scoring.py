import pytest

from engine.zhuoji import ZHUOJI, Rules, next_dealer
from engine.zhuoji.events import Kong
from engine.zhuoji.settlement import capped_chips
from engine.zhuoji.view import Flip, Part
from tests.engine.zhuoji.table import OTHER_PLAIN, PAIRS, PLAIN, Table, from_each

KONG_AND_PLAIN = "7777s456789m345p"
TWO_CHICKENS = "123456789p11s39m"
"""Ready after a pong of 1s and a discard of 3m."""
TWO_CHICKENS_AND_NOTHING = "147m147p1147s258m"


@pytest.mark.parametrize(
    ("hand", "tile", "name", "points"),
    [
        (PLAIN, "5p", "plain", 1),
        ("111333m555777p9s", "9s", "all_triplets", 5),
        (PAIRS, "4s", "seven_pairs", 10),
        ("1122m3366p444s99s", "4s", "dragon_pairs", 20),
        ("1112345678999m", "5m", "pure_plain", 10),
        ("1113335557779m", "9m", "pure_all_triplets", 15),
        ("1122335577889m", "9m", "pure_seven_pairs", 20),
        ("1111333355779m", "9m", "pure_dragon_pairs", 30),
        ("112233m445566p9s", "9s", "seven_pairs", 10),
    ],
)
def test_a_self_draw_pays_the_hands_one_best_entry_and_one_more_from_each(hand, tile, name, points):
    table = Table(hand, draws=tile).self_draw()
    assert table.view().settlement.seats[0].hand == name
    assert table.paid("win") == from_each(0, points + 1)


def test_a_meld_in_another_suit_spoils_one_suit():
    table = Table("7777s123456789m", draws="5m", replacements="5m").kong("7s").self_draw()
    assert table.view().settlement.seats[0].hand == "plain"


def test_a_kong_bloom_pays_three_more_than_a_self_draw_and_a_concealed_kong_three_from_each():
    table = Table(KONG_AND_PLAIN, draws="2p", replacements="5p").kong("7s").self_draw()
    assert (table.state.ending.kind, table.paid("win")) == ("kong_bloom", from_each(0, 1 + 1 + 3))
    assert table.paid("concealed_kong") == from_each(0, 3)


def test_a_discard_is_paid_by_its_discarder_and_a_single_winner_deals_next():
    table = Table(None, None, PAIRS, draws="4s").discard().win(2)
    assert (table.paid("win"), next_dealer(table.state)) == ({(0, 2): 10}, 2)


def test_a_declared_winner_needs_no_pass_and_gets_ten_more():
    table = Table(PLAIN, draws="9s5p").discard(declare=True).resolve().discard().win(0)
    assert table.paid("win") == {(1, 0): 11}


def test_a_declaration_covers_its_own_discard_which_needs_no_pass_and_costs_ten_more():
    table = Table(PLAIN, OTHER_PLAIN, draws="9s").discard(declare=True).win(1)
    assert table.paid("win") == {(0, 1): 11}


def test_both_declarations_stack():
    table = Table(PLAIN, OTHER_PLAIN, draws="8s5p").discard(declare=True).resolve()
    payment = table.discard(declare=True).win(0).view().settlement.payments[0]
    assert (payment.points, payment.bonuses) == (21, (Part("declared", 10), Part("declared_discarder", 10)))


def test_a_hot_cannon_needs_no_pass_pays_one_more_and_burns_the_discarder():
    table = Table(KONG_AND_PLAIN, OTHER_PLAIN, draws="2p", replacements="9s").kong("7s").discard().win(1)
    giver = table.view().settlement.seats[0]
    assert (table.paid("win"), table.paid("concealed_kong")) == ({(0, 1): 2}, {})
    assert (giver.ready, giver.burned, giver.collector) == (True, True, False)


def test_only_the_first_discard_after_a_kong_is_a_hot_cannon():
    table = Table(KONG_AND_PLAIN, PAIRS, draws="2p8s8s8s4s", replacements="9s").kong("7s").go(4)
    assert table.discard().win(1).state.ending.kind == "discard"


def test_a_robbed_kong_pays_three_shares_burns_and_stays_a_pong():
    table = Table(None, "147m147p2447s258m", "123456789p99s35s", draws="4s9m9m9m4s").discard().pong(1)
    table.discard("1m").resolve().go(3).kong("4s").win(2)
    assert (table.state.ending.kind, table.paid("win")) == ("robbed_kong", {(1, 2): 6})
    assert (table.view().seats[1].melds[0].kind, table.view().settlement.seats[1].burned) == ("pong", True)


def test_a_late_kong_can_be_robbed():
    table = Table(None, "147m147p2444s258m", "123456789p99s35s", draws="4s9m9m9m9m").discard().pong(1)
    assert table.discard("1m").resolve().go(3).kong("4s").win(2).state.ending.kind == "robbed_kong"


def test_an_added_kong_is_three_from_each():
    table = Table(None, "44s456789m2345p9s", draws="4s8s8s8s4s", replacements="5p").discard().pong(1)
    table.discard("9s").resolve().go(3).kong("4s").resolve().self_draw()
    assert table.paid("added_kong") == from_each(1, 3)


def test_a_late_kong_is_worth_nothing():
    table = Table(None, "444s456789m345p9s", draws="4s8s8s8s2p", replacements="5p").discard().pong(1)
    table.discard("9s").resolve().go(3).kong("4s").resolve().self_draw()
    assert not [paid for paid in table.view().settlement.payments if paid.reason.endswith("kong")]


def test_an_exposed_kong_is_one_from_its_discarder():
    table = Table(None, "444s456789m2345p", draws="4s", replacements="5p").discard().claim(Kong, 1)
    assert table.resolve().self_draw().paid("exposed_kong") == {(0, 1): 1}


def test_the_flip_names_the_next_tile_which_counts_in_hands_and_rivers_of_ready_seats():
    table = Table(OTHER_PLAIN, PLAIN, draws="1m5p9m").go().self_draw()
    assert table.view().flip == Flip("9m", ("1m",), golden=False)
    assert table.paid("flipped_chicken") == from_each(0, 1) | from_each(1, 1)


@pytest.mark.parametrize(("flip", "times"), [("5s", 1), ("9s", 2)])
def test_held_chickens_are_one_and_the_hero_three_and_a_flipped_9s_doubles_both(flip, times):
    table = Table(OTHER_PLAIN, "123456789m34p11s", draws="1s5p" + flip).go()
    assert table.view().seats[0].hero == 0
    assert table.self_draw().paid("chicken") == from_each(1, 2 * times)
    assert (table.paid("hero_chicken"), table.paid("flipped_chicken")) == (from_each(0, 3 * times), {})


def test_only_the_hands_first_discarded_chicken_is_a_hero():
    table = Table(None, OTHER_PLAIN, PLAIN, draws="1s1s5p5s").go(2).self_draw()
    assert (table.paid("hero_chicken"), table.paid("chicken")) == ({}, from_each(1, 1))


@pytest.mark.parametrize(("flip", "times"), [("5s", 1), ("9s", 2)])
def test_the_responsibility_chicken_is_two_more_from_its_discarder_golden_or_not(flip, times):
    table = Table(None, TWO_CHICKENS, PLAIN, draws="1s5p" + flip).discard().pong(1).discard("3m").resolve()
    assert (table.view().seats[1].melds[0].responsibility, table.view().seats[0].hero) == (True, None)
    assert table.self_draw().paid("responsibility_chicken") == {(0, 1): 2}
    assert (table.paid("chicken"), table.paid("forfeit_hero")) == (from_each(1, 3 * times), {})


def test_a_first_chicken_that_wins_belongs_to_each_winner_and_is_no_hero():
    table = Table(None, "112255m336699p1s", "334466m112255p1s", draws="1s5s").discard().win(1, 2)
    assert table.paid("chicken") == from_each(1, 2) | from_each(2, 2)
    assert table.paid("forfeit_hero") == table.paid("forfeit_chicken") == {}


def test_a_seat_that_is_not_ready_forfeits_its_hero_to_each_collector_but_not_its_held_chickens():
    table = Table(TWO_CHICKENS_AND_NOTHING, PLAIN, OTHER_PLAIN, draws="1s5p9s").go().self_draw()
    assert (table.paid("forfeit_hero"), table.paid("forfeit_chicken")) == ({(0, 1): 6, (0, 2): 6}, {})


def test_a_seat_that_is_not_ready_forfeits_melded_chickens_and_the_responsibility():
    table = Table(OTHER_PLAIN, TWO_CHICKENS_AND_NOTHING, PLAIN, draws="1s5p5s").discard().pong(1)
    table.discard("1m").resolve().self_draw()
    assert table.paid("forfeit_chicken") == {(1, 0): 3, (1, 2): 3}
    assert table.paid("forfeit_responsibility") == {(1, 0): 2}


@pytest.mark.parametrize(("rest", "forfeit"), [("456789m345p", {}), ("147m147p258s", {(0, 1): 4})])
def test_a_burned_seat_forfeits_even_a_concealed_kong_of_chickens_unless_it_is_ready(rest, forfeit):
    table = Table("1111s" + rest, OTHER_PLAIN, draws="2p5s", replacements="9s").kong("1s").discard().win(1)
    assert table.paid("forfeit_chicken") == forfeit
    assert table.paid("chicken") == table.paid("concealed_kong") == {}


def test_with_no_winner_each_unready_seat_pays_each_ready_seats_best_wait_and_nothing_else():
    table = Table(None, "111333m555p7778s", OTHER_PLAIN).go(56)
    assert table.paid("ready") == {(0, 1): 5, (3, 1): 5, (0, 2): 1, (3, 2): 1}
    assert (table.state.settled.points, next_dealer(table.state)) == ((-6, 10, 2, -6), 1)


def test_with_no_winner_a_declaration_adds_nothing():
    table = Table(PLAIN, draws="9s").discard(declare=True).resolve().go(55)
    assert table.paid("ready") == from_each(0, 1)


def test_with_no_winner_the_only_unready_seat_deals():
    assert next_dealer(Table(PLAIN, OTHER_PLAIN, PAIRS).go(56).state) == 3


def test_with_nobody_ready_the_dealer_deals_again():
    assert next_dealer(Table(dealer=2).go(56).state) == 2


def test_a_wait_on_a_fifth_copy_is_not_ready():
    assert not Table("123456789m1111p").go(56).view().settlement.seats[0].ready


def test_points_are_paid_in_stakes_and_the_holds_end():
    table = Table(PLAIN, draws="5p5s", stake=7)
    assert (ZHUOJI.holds(table.state), ZHUOJI.net(table.state)) == ((700,) * 4, (0,) * 4)
    table.self_draw()
    assert (ZHUOJI.holds(table.state), ZHUOJI.net(table.state)) == ((0,) * 4, (42, -14, -14, -14))


def test_nobody_loses_more_than_the_hold():
    dragons = ("1111222233449p", "5555666677889p", "222244446688s9p")
    table = Table("111222333999m7s", *dragons, draws="3s5m5m5m9p")
    for _ in range(4):
        table.discard(declare=True).resolve()
    settlement = table.discard().win(1, 2, 3).view().settlement
    assert table.paid("win") == {(0, 1): 50, (0, 2): 50, (0, 3): 40}
    assert (settlement.capped, settlement.seats[0].chips, sum(ZHUOJI.net(table.state))) == (True, -1000, 0)


@pytest.mark.parametrize(
    ("points", "dealer", "chips"),
    [
        ([130, -120, -5, -5], 0, [1100, -1000, -50, -50]),
        ([40, 40, 40, -120], 0, [334, 333, 333, -1000]),
        ([40, 40, 40, -120], 2, [333, 333, 334, -1000]),
        ([40, 40, 40, -120], 3, [334, 333, 333, -1000]),
        ([100, 10, 0, -110], 1, [909, 91, 0, -1000]),
    ],
)
def test_winners_share_a_capped_loss_in_proportion_with_leftovers_from_the_dealer(points, dealer, chips):
    assert capped_chips(points, Rules(), dealer) == chips
