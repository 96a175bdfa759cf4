"""Win, ready and step counts, against the `mahjong` package as an outside oracle."""

import random

from mahjong.agari import Agari
from mahjong.shanten import Shanten

from engine.zhuoji import Rules, shapes
from engine.zhuoji.efficiency import outlook
from engine.zhuoji.hands import Meld, waits, winning_hand
from engine.zhuoji.tiles import FOURS, ONE, TILES, count, notation, pack, parse, unpack


def counts_34(hand):
    return [count(hand, tile) for tile in TILES] + [0] * 7


def oracle_wins(hand):
    counts = counts_34(hand)
    # Unlike the oracle's, our seven pairs may hold four alike.
    return Agari.is_agari(counts) or (sum(counts) == 14 and all(held % 2 == 0 for held in counts))


def hands(size, number):
    """From one, two and three suits, as hands of few suits are the hard ones."""
    chance = random.Random(size)
    return (
        pack(chance.sample(Rules().tiles[: chance.choice((36, 36, 72, 108))], size)) for _ in range(number)
    )


def test_winning_hands_and_waits_agree_with_the_oracle():
    ready = 0
    for melds, size in enumerate((13, 10, 7, 4, 1)):
        laid = [Meld("pong", tile) for tile in TILES[-1 : -1 - melds : -1]]
        for hand in hands(size, 500):
            own = hand + 3 * pack(meld.tile for meld in laid)
            if any(count(hand, meld.tile) > 1 for meld in laid):
                continue
            possible = [tile for tile in TILES if count(own, tile) < 4]
            expected = [tile for tile in possible if oracle_wins(hand + ONE[tile])]
            assert list(waits(hand, laid)) == expected, notation(unpack(hand))
            assert [tile for tile in possible if winning_hand(hand, tile, laid)] == expected
            ready += bool(expected)
    assert ready > 500


def test_steps_agree_with_the_oracle_where_no_tile_is_held_four_times():
    for hand in (*hands(14, 1500), *hands(13, 1500)):
        if not hand & FOURS:
            counts = counts_34(hand)
            by_pairs = 6 - sum(held // 2 for held in counts)
            expected = min(Shanten.calculate_shanten_for_regular_hand(counts), by_pairs)
            assert shapes.steps(hand) == expected, notation(unpack(hand))


def test_the_improving_tiles_are_those_that_save_a_step():
    for melds, size in enumerate((13, 10, 7, 4, 1)):
        for hand in hands(size, 400):
            now = shapes.steps(hand, melds)
            draws = [tile for tile in TILES if count(hand, tile) < 4]
            better = [tile for tile in draws if shapes.steps(hand + ONE[tile], melds) < now]
            assert shapes.improving(hand, melds) == pack(better)


def test_a_hand_that_waits_only_on_a_fifth_copy_is_one_step_from_ready():
    hand = pack(parse("123456789m1111p"))
    after = outlook(hand, (), FOURS - hand)
    assert (waits(hand, ()), after.steps) == ({}, 1)
    assert unpack(after.useful) == tuple(tile for tile in TILES if tile != "1p")


def test_melds_count_towards_the_four_copies():
    assert list(waits(pack(parse("12m456789p55s")), [Meld("concealed_kong", "3m")])) == []
    assert list(waits(pack(parse("12m456789p55s")), [Meld("pong", "3m")])) == ["3m"]
