from collections import Counter
from itertools import permutations

from engine.fairness import Stream, commitment, framed, seed

SECRET = bytes(32)


def test_framing_keeps_the_boundaries_between_values():
    assert framed("ab", 12) == b"\0\0\0\2ab\0\0\0\00212"
    assert framed("a", "bc") != framed("ab", "c")


def test_a_commitment_binds_the_secret_the_hand_and_the_rules_but_not_their_order():
    given = (SECRET, "hand", "game", 1, {"a": 1, "b": 2})
    others = (b"\1" * 32, "other", "other", 2, {"a": 1, "b": 3})
    for place, other in enumerate(others):
        assert commitment(*given[:place], other, *given[place + 1 :]) != commitment(*given)
    assert commitment(*given[:4], {"b": 2, "a": 1}) == commitment(*given)


def test_the_seed_depends_on_each_contribution_its_seat_and_their_order():
    cases = [[], [(0, "ab")], [(1, "ab")], [(0, "a"), (0, "b")], [(0, "b"), (0, "a")]]
    seeds = {seed(SECRET, case) for case in cases}
    assert len(seeds) == len(cases)


def test_a_stream_repeats_for_its_label_and_differs_for_another():
    first, again, other = (Stream(SECRET, label).shuffled(range(50)) for label in ("wall", "wall", "dice"))
    assert first == again != other


def test_a_bound_that_does_not_divide_the_words_is_still_uniform():
    # Without rejection, the lowest third of this range would come up half of the time.
    stream, bound = Stream(SECRET, "bias"), 3 * 2**30
    assert 0.31 < sum(stream.below(bound) < 2**30 for _ in range(6000)) / 6000 < 0.36


def test_a_shuffle_gives_every_order_equally_often():
    stream = Stream(SECRET, "orders")
    counts = Counter(tuple(stream.shuffled("abcd")) for _ in range(12_000))
    chi_squared = sum((counts[order] - 500) ** 2 / 500 for order in permutations("abcd"))
    assert chi_squared < 49.7  # the 0.1% tail for 23 degrees of freedom
