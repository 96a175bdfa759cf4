import pytest

from engine.chinchiro.events import Bet, Close, Roll
from engine.events import CLOCK, HOUSE, PLAYER, Cancel, Entropy, Sit
from engine.refusal import Refusal
from tests.replays.rounds import named, played, sit

SEATED = [*map(sit, named("Aiko", "Ben")), Sit(2, computer="random/1", by=HOUSE)]
BETS = [*SEATED, Bet(0, 10, by=PLAYER), Bet(1, 20, by=PLAYER)]
LUCK = Entropy(0, "luck", by=PLAYER)


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ([Entropy(0, "x", by=HOUSE)], "wrong_actor"),
        ([Entropy(0, "x", by=CLOCK)], "wrong_actor"),
        ([Entropy(2, "x", by=PLAYER)], "wrong_actor"),
        ([Entropy(3, "x", by=PLAYER)], "not_seated"),
        ([Entropy(0, "", by=PLAYER)], "entropy_shape"),
        ([Entropy(0, "x" * 65, by=PLAYER)], "entropy_shape"),
        ([Entropy(0, "two\nlines", by=PLAYER)], "entropy_shape"),
        ([Entropy(0, "\ud83c", by=PLAYER)], "entropy_shape"),
        ([LUCK] * 5, "entropy_enough"),
        ([Close(by=CLOCK), LUCK], "entropy_closed"),
        ([Sit(5, "0" * 64, by=PLAYER)], "wrong_seat"),
        ([Sit(3, by=PLAYER)], "wrong_seat"),
        ([Cancel("bored", by=PLAYER)], "wrong_actor"),
        ([Cancel("closed", by=HOUSE), Roll(0, by=PLAYER)], "hand_over"),
    ],
)
def test_a_hand_refuses_what_would_let_somebody_steer_it(moves, reason):
    log = played([*BETS, *moves[:-1]])
    with pytest.raises(Refusal, match=reason):
        log.play(moves[-1], 0)


def test_the_secret_is_in_no_line_before_the_last():
    log = played([*BETS, LUCK, Close(by=CLOCK), Roll(0, by=PLAYER), Roll(1, by=PLAYER)])
    telling = [line for line in log.lines if log.hand.secret.hex().encode() in line]
    assert telling == [log.lines[-1]]


def test_cancelling_keeps_what_was_paid_frees_what_was_held_and_reveals_the_secret():
    running = played([*BETS, Close(by=CLOCK), Roll(0, by=PLAYER)])
    assert running.hand.holds == (0, 100, 0)
    assert running.hand.net[0] != 0
    hand = running.play(Cancel("closed", by=HOUSE), 0).hand
    assert (hand.holds, hand.ended.net, hand.ended.secret) == ((0, 0, 0), running.hand.net, hand.secret.hex())
