"""Each house rule that changes the scoring, played from a stacked wall."""

import msgspec
import pytest

from engine.zhuoji import ZHUOJI, Rules, carried
from engine.zhuoji.events import Kong, Win
from engine.zhuoji.house_rules import CHOICES, POINT_RANGES, PRESETS
from engine.zhuoji.view import Part
from replays.texts import catalog
from service.rooms.house_rules import checked
from service.texts import LANGUAGES
from tests.engine.zhuoji.table import OTHER_PLAIN, PAIRS, PLAIN, Table, from_each

WITH_CHICKEN = "123456789m5p123s"
"""Ready on 5p."""
WITH_BLACK = "123456789m5789p"
"""Ready on 5p."""
TWO_BLACK = "123456m88p23s777s"
"""Ready on 1s and 4s."""


def flipping(tile, hand=PLAIN, **rules):
    """The dealer wins on its first fourteen tiles."""
    return Table(hand, draws="5p" + tile, **rules).self_draw()


def after_discarding(tile, flip, **rules):
    """The dealer discards a tile, and wins on its next draw."""
    return Table(PLAIN, draws=f"{tile} 6s 6s 9s 5p {flip}", **rules).go(4).self_draw()


def test_up_and_down_makes_both_neighbours_chickens_and_wraps_below_one():
    table = flipping("1m", up_and_down=True)
    assert table.view().flip.chickens == ("9m", "2m")
    assert table.paid("flipped_chicken") == from_each(0, 2)


def test_up_and_down_makes_the_chicken_golden_from_above():
    table = flipping("2s", WITH_CHICKEN, up_and_down=True)
    assert (table.paid("chicken"), table.paid("flipped_chicken")) == (from_each(0, 2), from_each(0, 1))


def test_the_turned_kind_is_a_chicken_too():
    assert flipping("3m", own_chicken=True).paid("flipped_chicken") == from_each(0, 2)


def test_turning_the_chicken_itself_makes_it_golden_and_no_flipped_chicken():
    table = flipping("1s", WITH_CHICKEN, own_chicken=True)
    assert (table.paid("chicken"), table.paid("flipped_chicken")) == (from_each(0, 2), from_each(0, 1))


def test_a_black_chicken_is_worth_two_and_four_when_the_flip_names_it():
    assert flipping("6s", WITH_BLACK, black_chicken=True).paid("black_chicken") == from_each(0, 2)
    golden = flipping("7p", WITH_BLACK, black_chicken=True)
    assert (golden.paid("black_chicken"), golden.paid("flipped_chicken")) == (from_each(0, 4), {})
    assert flipping("7p", WITH_BLACK).paid("flipped_chicken") == from_each(0, 1)


def test_each_fixed_chicken_is_golden_on_its_own():
    assert flipping("9s", WITH_BLACK, black_chicken=True).paid("black_chicken") == from_each(0, 2)
    assert flipping("7p", WITH_CHICKEN, black_chicken=True).paid("chicken") == from_each(0, 1)


def test_the_black_chicken_has_a_hero_of_its_own():
    table = Table(PLAIN, OTHER_PLAIN, draws="8p 1s 6s 6s 5p 7p", black_chicken=True).go(4).self_draw()
    assert [(seat.hero, seat.black_hero) for seat in table.view().seats[:2]] == [(None, 0), (0, None)]
    assert (table.paid("black_hero"), table.paid("hero_chicken")) == (from_each(0, 12), from_each(1, 3))


def test_a_seat_that_is_not_ready_forfeits_its_black_chickens():
    table = Table(None, None, PLAIN, draws="8p 8p 5p 6s", black_chicken=True).go(2).self_draw()
    assert (table.paid("forfeit_black_hero"), table.paid("forfeit_black_chicken")) == (
        {(0, 2): 6},
        {(1, 2): 2},
    )


def test_the_black_responsibility_chicken_costs_its_discarder_four():
    table = Table(PLAIN, TWO_BLACK, draws="8p 6s 6s 5p 9m", black_chicken=True).discard().pong(1)
    assert table.view().seats[1].melds[0].responsibility
    table.discard("2s").resolve().go(2).self_draw()
    assert (table.paid("black_responsibility"), table.paid("black_hero")) == ({(0, 1): 4}, {})


def test_a_claimer_that_is_not_ready_pays_the_black_responsibility_back():
    table = Table(PLAIN, TWO_BLACK, draws="8p 6s 6s 5p 9m", black_chicken=True).discard().pong(1)
    table.discard("1m").resolve().go(2).self_draw()
    assert table.paid("forfeit_black_responsibility") == {(1, 0): 4}
    assert table.paid("forfeit_black_chicken") == {(1, 0): 6}


def test_the_weekday_is_a_chicken_in_every_suit_and_stacks_with_the_flip():
    table = flipping("2m", weekday_chicken=True, weekday=3)
    assert table.view().weekday_chickens == ("3m", "3p", "3s")
    assert (table.paid("weekday_chicken"), table.paid("flipped_chicken")) == (
        from_each(0, 2),
        from_each(0, 1),
    )
    assert flipping("2m", weekday=3).paid("weekday_chicken") == {}


def test_monday_adds_one_to_the_chicken_and_does_not_make_it_golden():
    table = flipping("6s", WITH_CHICKEN, weekday_chicken=True, weekday=1)
    assert (table.paid("chicken"), table.paid("weekday_chicken")) == (from_each(0, 1), from_each(0, 2))


def test_the_weekday_scores_without_a_flip():
    table = Table(PAIRS, replacements="4s", weekday_chicken=True, weekday=4).go(55).discard().win(0)
    assert table.view().flip is None
    own = table.view().seats[0]
    fours = sum(tile[0] == "4" for tile in (*own.hand, own.drawn, *own.river))
    assert [table.paid("weekday_chicken")[payer, 0] for payer in (1, 2, 3)] == [fours] * 3


def test_the_wind_cancels_every_chicken_and_forfeit_but_no_bean():
    hand, draws = "7777s123s456m234p", "9m 1s 6s 6s 9m 5p"
    paid = {}
    for wind in (False, True):
        table = Table(hand, draws=draws, replacements="6s", wind_chicken=wind, weekday_chicken=True)
        table.kong("7s").go(4).self_draw()
        paid[wind] = {payment.reason for payment in table.view().settlement.payments}
        assert table.view().flip.wind == wind
    assert paid[True] == {"win", "concealed_kong"}
    assert paid[False] == paid[True] | {"chicken", "weekday_chicken", "forfeit_hero"}


def test_without_outer_chickens_flipped_and_weekday_discards_do_not_count():
    rules = {"weekday_chicken": True, "weekday": 7}
    outer, inner = (
        after_discarding("7s", "6s", **rules),
        after_discarding("7s", "6s", inner_only=True, **rules),
    )
    assert (outer.paid("flipped_chicken"), outer.paid("weekday_chicken")) == (
        from_each(0, 1),
        from_each(0, 2),
    )
    assert (inner.paid("flipped_chicken"), inner.paid("weekday_chicken")) == ({}, from_each(0, 1))


def test_without_outer_chickens_a_discarded_fixed_chicken_still_counts():
    assert after_discarding("1s", "9s", inner_only=True).paid("hero_chicken") == from_each(0, 6)


@pytest.mark.parametrize(("on", "paid"), [(True, {(0, 1): 3, (0, 2): 3}), (False, {})])
def test_a_seat_that_is_not_ready_forfeits_a_concealed_kong_to_every_collector(on, paid):
    table = Table("7777s147m147p258s", PLAIN, OTHER_PLAIN, draws="9m 5p", replacements="6s", kong_forfeits=on)
    assert table.kong("7s").go().self_draw().paid("forfeit_kong") == paid


@pytest.mark.parametrize(("giver", "paid"), [(OTHER_PLAIN, {(1, 0): 1}), (None, {})])
def test_an_exposed_kong_is_forfeited_only_to_its_discarder_and_only_if_that_collects(giver, paid):
    table = Table(giver, "777s1479m147p258s", PLAIN, draws="7s 5p", replacements="6s", kong_forfeits=True)
    table.discard().claim(Kong, 1).resolve().go().self_draw()
    assert table.paid("forfeit_kong") == paid


def test_a_repeating_dealer_wins_one_more_a_repeat_from_each_and_repeats_again():
    table = flipping("6s", dealer_streak=True, repeats=2)
    assert table.paid("dealer_streak") == from_each(0, 2)
    assert carried(table.state) == {"dealer": 0, "repeats": 3}


def test_only_the_dealer_pays_for_its_streak_and_the_count_starts_again():
    table = Table(None, PLAIN, draws="6s 5p", dealer_streak=True, repeats=2).go().self_draw()
    assert table.paid("dealer_streak") == {(0, 1): 2}
    assert carried(table.state) == {"dealer": 1, "repeats": 0}


def test_a_drawn_hand_continues_the_streak_and_pays_nothing_for_it():
    table = Table(PLAIN, PAIRS, dealer_streak=True, repeats=1).go(56)
    assert table.paid("ready") and not table.paid("dealer_streak")
    assert carried(table.state) == {"dealer": 0, "repeats": 2}


def test_a_hand_cut_short_carries_its_values_unchanged():
    assert carried(ZHUOJI.start(Rules(dealer=2, dealer_streak=True, repeats=4))) == {
        "dealer": 2,
        "repeats": 4,
    }


def test_repeats_mean_nothing_without_their_rule():
    table = flipping("6s", repeats=2)
    assert (table.paid("dealer_streak"), carried(table.state)["repeats"]) == ({}, 0)


@pytest.mark.parametrize(("form", "seats"), [("four", 4), ("three", 3), ("two", 2)])
def test_a_robbed_seat_pays_a_share_for_each_other_seat_and_the_streak_once(form, seats):
    draws = "4s" + "7s" * (seats - 1) + "4s"
    table = Table("123456789p2399s", "124789p1446889s", draws=draws, form=form, dealer_streak=True, repeats=2)
    table.discard().pong(1).discard("1p").resolve().go(seats - 1).kong("4s").win(0)
    assert (table.paid("win"), table.paid("dealer_streak")) == ({(1, 0): 2 * (seats - 1)}, {(1, 0): 2})


@pytest.mark.parametrize(
    ("pair", "on", "hand", "points"),
    [("9p", False, "all_triplets", 5), ("9p", True, "single_wait", 10), ("9m", True, "pure_single_wait", 20)],
)
def test_four_melds_and_a_single_wait_have_their_own_value(pair, on, hand, points):
    table = Table("111222333444m" + pair, draws="1m" + pair, replacements="234m6s", single_wait=on)
    table.kong("1m").kong("2m").kong("3m").kong("4m").go()
    assert [(wait.hand, wait.points) for wait in table.view(0).waits] == [(hand, points)]
    assert table.discard().win(0).paid("win") == {(1, 0): points}


def test_the_dealers_opening_hand_is_heavenly():
    table = flipping("6s", blessings=True)
    assert table.paid("win") == from_each(0, 22)
    assert table.view().settlement.payments[0].bonuses == (Part("heavenly", 20), Part("self_draw", 1))


def test_an_earthly_hand_needs_no_pass():
    assert Win not in Table(None, None, PLAIN, draws="5p").discard().can(2)
    assert Table(None, None, PLAIN, draws="5p", blessings=True).discard().win(2).paid("win") == {(0, 2): 11}


def test_a_first_draw_can_be_earthly():
    assert Table(None, PLAIN, draws="6s 5p", blessings=True).go().self_draw().paid("win") == from_each(1, 12)


def test_a_discard_ends_the_blessing():
    table = Table(PLAIN, draws="6s 5p", blessings=True)
    assert all(wait.needs_pass for hint in table.view(0).hints for wait in hint.waits)
    assert Win not in table.go().discard().can(0)
    assert after_discarding("7s", "6s", blessings=True).paid("win") == from_each(0, 2)


def test_a_kong_ends_the_blessing():
    table = Table("7777s123s456m234p", draws="9m", replacements="9m", blessings=True)
    assert table.kong("7s").self_draw().paid("win") == from_each(0, 5)


@pytest.mark.parametrize(
    ("hand", "tile", "points"),
    [
        (PAIRS, "4s", 7),
        ("111155m336699p4s", "4s", 10),
        ("1122445577889m", "9m", 17),
        ("1111445577889m", "9m", 20),
    ],
)
def test_the_low_table_has_cheaper_seven_pairs(hand, tile, points):
    assert Table(None, hand, draws=tile, low_table=True).discard().win(1).paid("win") == {(0, 1): points}


def test_the_low_table_also_values_a_wait_when_nobody_wins():
    assert Table(PAIRS, low_table=True).go(56).paid("ready") == from_each(0, 7)


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"form": "three", "dealer": 3}, "seats are 0 to 2"),
        ({"form": "five"}, "form"),
        ({"repeats": 1}, "still to be drawn"),
        ({"weekday": 8}, "weekday"),
        ({"plus_three": True, "dealer_streak": True}, "can't be played together"),
        ({"plus_three": True, "low_chickens": True}, "can't be played together"),
        ({"bidding": True, "fixed_bid": 2}, "can't be played together"),
        ({"last_hand": True}, "needs `last_hand_doubles`"),
        ({"all_triplets_points": 1}, ">= 2"),
        ({"golden_times": 6}, "<= 5"),
    ],
)
def test_impossible_rules_are_refused(values, cause):
    with pytest.raises(msgspec.ValidationError, match=cause):
        msgspec.convert(values, Rules)


def test_the_catalogue_offers_every_house_rule_with_its_default_first():
    of_one_hand = {"stake", "dealer", "repeats", "weekday", "last_hand"}
    assert CHOICES.keys() | POINT_RANGES.keys() == set(Rules.__struct_fields__) - of_one_hand
    defaults = msgspec.convert({name: values[0] for name, values in CHOICES.items()}, Rules)
    assert msgspec.to_builtins(defaults) == {"stake": 10, "dealer": -1}
    assert all(checked(ZHUOJI, preset) == preset for preset in PRESETS.values())


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_choice_and_preset_has_its_texts(language):
    keys = {f"rule.zhuoji.{name}{part}" for name in CHOICES for part in ("", ".about")}
    keys |= {f"rule.zhuoji.{name}" for name in POINT_RANGES}
    keys |= {f"rule.zhuoji.form.{form}" for form in CHOICES["form"]}
    assert keys | {f"preset.zhuoji.{name}" for name in PRESETS} <= catalog(language).keys()
