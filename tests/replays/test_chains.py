from replays.chains import breaks
from replays.signing import Signer
from replays.verify import verify
from tests.replays.rounds import alone


def after(before, number=None, **changes):
    number = number or before.opened.number + 1
    return verify(alone(number=number, previous=before.head, **changes))


def found(*verdicts):
    return [(each.kind, each.reason) for each in breaks(("file", verdict) for verdict in verdicts)]


ONE = verify(alone())
TWO = after(ONE)
THREE = after(TWO)
FOUR = after(THREE)


def test_a_whole_chain_has_no_breaks_in_any_order_and_with_copies():
    assert found(THREE, ONE, FOUR, TWO, ONE) == []
    assert found(THREE, FOUR) == []


def test_missing_hands_are_a_gap():
    assert found(ONE, THREE) == [("gap", "hand 2 is missing")]
    assert found(ONE, FOUR) == [("gap", "hands 2 to 3 are missing")]


def test_two_records_of_one_hand_are_a_fork():
    assert found(ONE, TWO, after(ONE, entropy="again"), THREE) == [
        ("fork", "two different records claim to be hand 2")
    ]


def test_a_rewritten_hand_is_a_fork_even_without_its_original():
    assert found(after(ONE, entropy="again"), THREE) == [
        ("fork", "hand 3 doesn't follow this record of hand 2")
    ]


def test_a_hand_that_skips_its_predecessor_is_a_fork():
    assert found(ONE, after(ONE, number=3)) == [("fork", "hand 3 names hand 1 as the one before it")]


def test_a_chain_may_change_keys_and_a_fork_says_when_its_signers_differ():
    other = Signer(bytes(32))
    assert found(ONE, after(ONE, signer=other)) == []
    assert "different keys" in found(TWO, after(ONE, entropy="again", signer=other))[0][1]


def test_an_invalid_record_accuses_nobody():
    assert found(ONE, verify(alone(entropy="again").replace(b'"chips":100', b'"chips":99'))) == []
