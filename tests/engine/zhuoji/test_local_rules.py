"""The local rules that change the scoring, and the table of points, played from a stacked wall."""

import pytest

from engine.zhuoji import ZHUOJI, Rules
from engine.zhuoji.events import Kong, Pong, Win
from engine.zhuoji.house_rules import PRESETS
from engine.zhuoji.points import points_of
from engine.zhuoji.settlement import settle
from engine.zhuoji.view import Part
from engine.zhuoji.written import read_position
from tests.engine.zhuoji.table import PAIRS, PLAIN, Table, from_each

TRIPLETS = "222555m333777p4s"
"""Ready on 4s."""
FAR = ("147m258p369s1479p", "258m369p247s3679m", "369m147p358s1289m")
"""Not ready, and without `1s`."""
ROBBED = {"hand": "369m147p358s1m", "melds": [{"kind": "pong", "tile": "5p"}]}


def scored(winner, end, flip=None, others=({}, {}, {}), first_chicken=None, **rules):
    """Seat 0 is `winner`, and the others are far from ready unless `others` says otherwise."""
    seats = [winner, *({"hand": hand} | other for hand, other in zip(FAR, others, strict=True))]
    end = {"winners": [0] if end["kind"] != "exhausted" else []} | end
    written = {"dealer": 0, "end": end, "flip": flip, "seats": seats, "first_chicken": first_chicken}
    return settle(read_position(written | {"rules": rules}))


def paid(settlement, reason):
    return {(one.payer, one.payee): one.points for one in settlement.payments if one.reason == reason}


def self_draw(tile):
    return {"kind": "self_draw", "tile": tile}


def robbing(winner=None, giver=None, **rules):
    end = {"kind": "robbed_kong", "tile": "5p", "from": 3}
    hand = {"hand": "123456789m46p99s"} | (winner or {})
    return scored(hand, end, others=({"hand": "147m289p369s1479p"}, {}, ROBBED | (giver or {})), **rules)


# 一扣二


@pytest.mark.parametrize(("flip", "hero"), [("6s", 2), ("9s", 4)])
def test_low_chickens_leave_wins_alone_and_make_the_hero_two_or_golden_four(flip, hero):
    winner = {"hand": "123456789m2344s", "river": "1s"}
    result = scored(winner, self_draw("4s"), flip, first_chicken={"by": 0}, low_chickens=True)
    assert (paid(result, "win"), paid(result, "hero_chicken")) == (from_each(0, 2), from_each(0, hero))


@pytest.mark.parametrize("flip", ["6s", "9s"])
def test_low_chickens_make_responsibility_one_golden_or_not(flip):
    winner = {"hand": "456789m2344s", "melds": [{"kind": "pong", "tile": "1s"}]}
    result = scored(
        winner, self_draw("4s"), flip, first_chicken={"by": 2, "claimed_by": 0}, low_chickens=True
    )
    assert paid(result, "responsibility_chicken") == {(2, 0): 1}


def test_low_chickens_are_forfeited_alike_and_the_black_chicken_is_twice_that():
    table = (
        Table(None, PAIRS, draws="1s 8p 4s 6s", low_chickens=True, black_chicken=True).go(2).discard().win(1)
    )
    assert (table.paid("forfeit_hero"), table.paid("black_hero")) == ({(0, 1): 2}, from_each(1, 4))


# 通三


def test_plus_three_makes_a_plain_hand_three_and_takes_the_self_draws_one():
    table = Table(PLAIN, draws="5p", plus_three=True).self_draw()
    assert table.paid("win") == from_each(0, 3)
    assert table.view().settlement.payments[0].bonuses == (Part("plus_three", 2),)


def test_plus_three_adds_three_to_any_other_hand():
    assert Table(TRIPLETS, draws="4s", plus_three=True).self_draw().paid("win") == from_each(0, 8)


def test_plus_three_keeps_the_pass_the_hero_and_the_other_bonuses():
    assert Win not in Table(None, PLAIN, draws="5p", plus_three=True).discard().can(1)
    bloom = Table("7777s123s456m234p", draws="9m", replacements="9m", plus_three=True).kong("7s").self_draw()
    assert bloom.paid("win") == from_each(0, 3 + 3)
    assert (points_of(Rules(plus_three=True)).hero, points_of(Rules(plus_three=True)).responsibility) == (
        3,
        2,
    )


def test_under_plus_three_a_robbed_seat_pays_the_new_value_for_each_share():
    assert paid(robbing(plus_three=True), "win") == {(3, 0): (3 + 1) * 3}


def test_plus_three_leaves_a_hand_without_a_winner_unchanged():
    assert Table(PLAIN, plus_three=True).go(56).paid("ready") == from_each(0, 1)


# 估卖


def test_a_win_payment_adds_the_payers_bid_and_the_winners_even_from_a_burned_seat():
    giver = {"hand": "369m147p358s1m", "melds": [{"kind": "concealed_kong", "tile": "6s"}], "bid": 1}
    others = ({"hand": "147m258p379s1479p", "bid": 5}, {}, giver)
    end = {"kind": "hot_cannon", "tile": "4s", "from": 3}
    result = scored({"hand": "123456789m2344s", "bid": 2}, end, others=others, bidding=True)
    assert (paid(result, "win"), paid(result, "bid")) == ({(3, 0): 2}, {(3, 0): 3})


def test_a_robbed_seat_pays_the_bids_once():
    assert paid(robbing({"bid": 2}, {"bid": 4}, bidding=True), "bid") == {(3, 0): 6}


def test_a_fixed_bid_is_every_seats_without_asking_and_counts_only_for_wins():
    table = Table(PLAIN, draws="5p", fixed_bid=3)
    assert [seat.bid for seat in table.view().seats] == [3] * 4
    assert table.self_draw().paid("bid") == from_each(0, 6)
    assert Table(PLAIN, fixed_bid=3).go(56).paid("bid") == {}


# 地龙


def after_pong(draws="", hand="55m1133p224488s9m", **rules):
    """Seat 1 pongs `5m`, and discards its `9m`."""
    table = Table(FAR[0], hand, "268m369p379s3679m", FAR[2], draws=f"5m {draws}", **rules)
    return table.discard().pong(1).discard("9m").resolve()


def test_an_earth_dragon_wins_on_its_pongs_fourth_tile_without_a_pass():
    table = after_pong("5m", earth_dragon=True)
    assert [(wait.tile, wait.hand, wait.needs_pass) for wait in table.view(1).waits] == [
        ("5m", "earth_dragon", False)
    ]
    assert table.discard().win(1).paid("win") == {(2, 1): 20}
    assert Win not in after_pong("5m").discard().can(1)


def test_an_earth_dragon_can_be_self_drawn_and_follows_the_dragons_value():
    table = after_pong("6s 7s 7s 5m", earth_dragon=True, low_table=True).go(3)
    assert table.can(1) >= {Win, Kong}
    assert table.self_draw().paid("win") == from_each(1, 10 + 1)


def test_an_earth_dragon_in_one_suit_is_worth_thirty():
    winner = {"hand": "2244668899s", "melds": [{"kind": "pong", "tile": "1s"}]}
    others = ({"hand": "147m258p357s1479p"}, {"hand": "258m369p357s3679m"}, {"hand": "369m147p357s1289m"})
    result = scored(winner, {"kind": "discard", "tile": "1s", "from": 1}, others=others, earth_dragon=True)
    assert (result.seats[0].hand, paid(result, "win")) == ("pure_earth_dragon", {(1, 0): 30})


def test_holding_the_fourth_tile_and_drawing_the_fifth_pair_is_no_earth_dragon():
    table = after_pong("6s 7s 7s 8s", hand="555m1133p22448s9m", earth_dragon=True).go(3)
    assert Win not in table.can(1)


def test_an_earth_dragon_counts_as_ready_and_as_a_wait_when_nobody_wins():
    winner = {"hand": "1133p224488s", "melds": [{"kind": "pong", "tile": "5m"}]}
    result = scored(winner, {"kind": "exhausted"}, earth_dragon=True)
    assert (result.seats[0].waits, paid(result, "ready")) == (("5m",), from_each(0, 20))


def test_the_discard_after_a_pong_is_hinted_when_it_leaves_an_earth_dragon():
    table = Table(FAR[0], "55m1133p224488s9m", draws="5m", earth_dragon=True).discard()
    assert [hint.discard for hint in table.claim(Pong, 1).resolve().view(1).hints] == ["9m"]


# 站鸡


@pytest.mark.parametrize(("flip", "points"), [("6s", 4), ("9s", 8)])
def test_standing_chickens_count_double_with_the_winning_tile(flip, points):
    winner = {"hand": "123456789m1234s", "river": "1s"}
    result = scored(winner, self_draw("1s"), flip, standing_chicken=True)
    assert paid(result, "standing_chicken") == from_each(0, points)
    assert paid(result, "chicken") == from_each(0, points // 4)


def test_a_held_black_chicken_doubles_too_but_no_meld_does():
    winner = {"hand": "456m88p23444s", "melds": [{"kind": "concealed_kong", "tile": "1s"}]}
    result = scored(winner, self_draw("8p"), standing_chicken=True, black_chicken=True)
    assert (paid(result, "black_standing"), paid(result, "chicken")) == (from_each(0, 12), from_each(0, 4))
    assert paid(result, "standing_chicken") == {}


# 黄庄不黄鸡杠


def test_with_no_winner_ready_seats_can_still_collect_kongs_and_chickens():
    ready = {"hand": "456789m1234s", "melds": [{"kind": "concealed_kong", "tile": "2m"}], "river": "1s"}
    others = ({"river": "1s"}, {"hand": "358m369p247s3679m"}, {"hand": "369m147p358s1389m"})
    rules = {"collect_without_win": True, "weekday_chicken": True, "weekday": 5}
    result = scored(ready, {"kind": "exhausted"}, None, others, {"by": 0}, **rules)
    assert {one.reason: one.points for one in result.payments if one.payer == 1} == {
        "ready": 1,
        "hero_chicken": 3,
        "chicken": 1,
        "weekday_chicken": 1,
        "concealed_kong": 3,
        "forfeit_chicken": 1,
    }
    assert {one.reason for one in scored(ready, {"kind": "exhausted"}, None, others).payments} == {"ready"}


def test_void_tiles_are_still_paid_only_after_a_win():
    seats = [{"hand": "123456789m2345p", "void": "s"}, {"hand": FAR[0], "void": "s"}]
    rules = {"form": "two_void", "collect_without_win": True}
    result = settle(
        read_position({"dealer": 0, "end": {"kind": "exhausted"}, "seats": seats, "rules": rules})
    )
    assert (result.seats[0].collector, paid(result, "void_tile")) == (True, {})


# 银鸡


def test_a_flipped_one_dot_or_one_character_is_silver_and_never_forfeited():
    others = ({"hand": "147m258p369s2479p", "river": "1p"}, {}, {"hand": "369m247p358s1289m"})
    result = scored({"hand": "123456789m11p23s"}, self_draw("4s"), "9p", others, silver_chicken=True)
    assert [(one.reason, one.points) for one in result.payments if one.payer == 1] == [
        ("win", 2),
        ("silver_chicken", 4),
    ]
    assert Table(PLAIN, draws="5p 9m", silver_chicken=True).self_draw().paid("silver_chicken") == from_each(
        0, 2
    )
    assert Table(PLAIN, draws="5p 1m", silver_chicken=True).self_draw().paid("flipped_chicken") == from_each(
        0, 1
    )


# 最后一局翻倍

LAST = {"last_hand_doubles": True, "last_hand": True}


def test_every_payment_of_the_last_hand_doubles_winner_or_not():
    assert paid(robbing(**LAST), "win") == {(3, 0): 12}
    assert paid(robbing(last_hand_doubles=True), "win") == {(3, 0): 6}
    assert Table(PAIRS, **LAST).go(56).paid("ready") == from_each(0, 20)


def test_the_last_hand_doubles_before_the_unchanged_cap():
    table = Table(PAIRS, draws="4s 6s", seven_pairs_points=50, **LAST).self_draw()
    assert (table.state.settled.points[1], ZHUOJI.net(table.state)) == (-102, (3000, -1000, -1000, -1000))


# The table of points


def test_one_suit_hands_and_the_earth_dragon_follow_the_values_that_they_are_made_of():
    hands = points_of(Rules(**PRESETS["tongren"])).hands
    assert [hands[f"pure_{hand}"] for hand in ("plain", "all_triplets", "seven_pairs", "dragon_pairs")] == [
        12, 20, 24, 36
    ]  # fmt: skip
    hands = points_of(Rules(earth_dragon_points=10, pure_all_triplets_points=20)).hands
    assert (hands["earth_dragon"], hands["pure_earth_dragon"], hands["pure_all_triplets"]) == (10, 30, 20)


def test_a_value_that_a_room_sets_comes_before_a_house_rules():
    points = points_of(Rules(low_chickens=True, hero_points=5, low_table=True, seven_pairs_points=8))
    assert (points.hero, points.responsibility, points.hands["seven_pairs"]) == (5, 1, 8)


@pytest.mark.parametrize(
    ("hand", "tile", "values", "best"),
    [
        ("111155m336699p4s", "4s", {"dragon_pairs_points": 5}, "seven_pairs"),
        ("1122334455667m", "7m", {"pure_seven_pairs_points": 5, "pure_plain_points": 11}, "pure_plain"),
        ("1122445577889m", "9m", {"pure_seven_pairs_points": 5, "pure_plain_points": 11}, "seven_pairs"),
        (TRIPLETS, "4s", {"all_triplets_points": 2}, "all_triplets"),
    ],
)
def test_a_hand_scores_the_best_entry_that_it_fits_by_the_rooms_values(hand, tile, values, best):
    assert Table(None, hand, draws=tile, **values).discard().win(1).view().settlement.seats[1].hand == best


def test_golden_multiplies_by_the_rooms_value_and_a_value_of_zero_pays_nothing():
    winner = {"hand": "123456789m1234s", "river": "1s"}
    result = scored(
        winner, self_draw("4s"), "9s", first_chicken={"by": 0}, golden_times=3, self_draw_points=0
    )
    assert [(one.reason, one.points, one.bonuses) for one in result.payments if one.payer == 1] == [
        ("win", 1, ()),
        ("hero_chicken", 9, ()),
        ("chicken", 3, ()),
    ]
