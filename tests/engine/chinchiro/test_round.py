import random
from collections import Counter
from contextlib import suppress

import pytest

from engine.chinchiro import CHINCHIRO, Rules
from engine.chinchiro.decide import decide
from engine.chinchiro.events import Bet, Close, Paid, Roll, Scored, Throw, Withdraw
from engine.chinchiro.rules import MAX_BETS_PER_SEAT, MAX_PLAYERS, MAX_SEATS
from engine.events import CLOCK, HOUSE, PLAYER, Entropy, Sit
from engine.fairness import Stream
from engine.refusal import Refusal
from replays.verify import verify
from tests.engine.chinchiro.test_hands import turn_odds
from tests.replays.rounds import SIGNER, named, played, sit

CLOSE = Close(by=CLOCK)


def seats(count):
    return [sit(name) for name in named(*["Aiko"] * count)]


def bet(seat, chips=10):
    return Bet(seat, chips, by=PLAYER)


def roll(seat):
    return Roll(seat, by=PLAYER)


class Stacked:
    """A stream that gives these throws, of which None spills."""

    def __init__(self, *throws):
        rolls = [(0, 0, 0, 0) if dice is None else (99, *(face - 1 for face in dice)) for dice in throws]
        self._values = iter(value for each in rolls for value in each)

    def below(self, _bound):
        return next(self._values)


def dealer_turn(*throws):
    events = decide(played([*seats(1), bet(0)]).hand.state, CLOSE, lambda _: Stacked(*throws))
    return len(events) - 1, events[-1].hand


def test_the_first_throw_that_makes_a_hand_ends_the_turn():
    assert dealer_turn((1, 2, 4), (5, 3, 5), (1, 1, 1)) == (2, "point_3")


def test_three_blanks_are_no_hand():
    assert dealer_turn((1, 2, 4), (2, 3, 5), (1, 4, 6), (1, 1, 1)) == (3, "no_hand")


def test_a_spill_ends_the_turn_as_no_hand_whatever_the_dice_show():
    assert dealer_turn((1, 2, 4), None, (4, 5, 6)) == (2, "no_hand")


def test_every_player_throws_even_against_pinzoro_and_is_paid_after_their_own_turn():
    dice = {"dice/dealer": (1, 1, 1), "dice/0": (1, 2, 3), "dice/1": (1, 1, 1)}
    state = played([*seats(2), bet(0), bet(1), roll(1), roll(0)]).hand.state
    assert decide(state, CLOSE, lambda label: Stacked(dice[label])) == [
        *(Throw(None, (1, 1, 1)), Scored(None, "pinzoro")),
        *(Throw(0, (1, 2, 3)), Scored(0, "hifumi"), Paid(0, -50)),
        *(Throw(1, (1, 1, 1)), Scored(1, "pinzoro"), Paid(1, 0)),
    ]


def test_an_early_roll_waits_for_the_seats_before_it():
    log = played([*seats(2), bet(0), bet(1), CLOSE, roll(1)])
    view = CHINCHIRO.view(log.hand.state, 1)
    assert (view.phase, view.turn, view.seats[1].throws) == ("rolling", 0, ())
    assert log.play(roll(0), 0).hand.ended


def test_neither_bets_nor_the_timing_of_rolls_change_anybodys_dice():
    one = played([*seats(3), bet(0), bet(1), bet(2), CLOSE, roll(0), roll(1), roll(2)]).hand.state
    other = played([*seats(3), bet(2, 500), roll(2), CLOSE]).hand.state
    assert (one.dealer, one.seats[2].throws) == (other.dealer, other.seats[2].throws)


def test_a_bet_holds_five_times_its_size_until_it_is_changed_or_withdrawn():
    moves = [*seats(3), bet(0, 5), bet(1, 500), bet(2), bet(0, 20), Withdraw(2, by=PLAYER)]
    assert played(moves).hand.holds == (100, 2500, 0)


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ([bet(0, 4)], "bet_too_small"),
        ([bet(0, -5)], "bet_too_small"),
        ([bet(0, 501)], "bet_too_large"),
        ([bet(11)], "not_seated"),
        ([bet(seat) for seat in range(11)], "table_full"),
        ([bet(0)] * (MAX_BETS_PER_SEAT + 1), "bet_changed_too_often"),
        ([CLOSE], "no_bets"),
        ([roll(0)], "no_bet"),
        ([Withdraw(0, by=PLAYER)], "no_bet"),
        ([bet(0), roll(0), roll(0)], "already_rolled"),
        ([bet(0), CLOSE, bet(0, 20)], "betting_closed"),
        ([bet(0), CLOSE, Withdraw(0, by=PLAYER)], "betting_closed"),
        ([bet(0), CLOSE, CLOSE], "betting_closed"),
        ([bet(0), Roll(0, by=CLOCK)], "wrong_actor"),
        ([Bet(0, 10, by=CLOCK)], "wrong_actor"),
        ([Bet(0, 10, by=HOUSE)], "wrong_actor"),
    ],
)
def test_a_round_refuses_a_move_with_its_reason(moves, reason):
    log = played([*seats(11), *moves[:-1]])
    with pytest.raises(Refusal) as raised:
        log.play(moves[-1], 0)
    assert raised.value.reason == reason


def test_the_longest_possible_round_can_still_be_verified():
    moves = seats(MAX_SEATS)
    for seat in range(MAX_SEATS):
        moves += [Entropy(seat, "🎲" * 64, by=PLAYER)] * 4
        moves += [bet(seat, 500), roll(seat), Withdraw(seat, by=PLAYER)] * (MAX_BETS_PER_SEAT - 1)
    moves += [move for seat in range(MAX_PLAYERS) for move in (bet(seat), roll(seat))]
    assert verify(played([*moves, CLOSE]).record(SIGNER)).valid


def test_drawn_turns_follow_the_exact_odds():
    state, turns = played([*seats(1), bet(0)], rules=Rules(spill_percent=10)).hand.state, 20_000
    stream = Stream(bytes(32), "odds")
    counts = Counter(decide(state, CLOSE, lambda _: stream)[-1].hand for _ in range(turns))
    expected = {hand: share * turns for hand, share in turn_odds(0.1).items()}
    chi_squared = sum((counts[hand] - count) ** 2 / count for hand, count in expected.items())
    assert chi_squared < 36.1  # the 0.1% tail for 14 degrees of freedom


@pytest.mark.parametrize("seed", range(30))
def test_random_taps_never_lose_more_than_was_held_and_end_in_a_valid_record(seed):
    chance, log = random.Random(seed), played([], secret=bytes([seed] * 32))
    while not log.hand.ended:
        seat, before = chance.randrange(5), log.hand
        taps = [Sit(seat, "0" * 64, by=PLAYER), bet(seat, chance.randrange(600)), roll(seat)] * 4
        taps += [Withdraw(seat, by=PLAYER), Entropy(seat, str(seed), by=PLAYER), Roll(seat, by=CLOCK), CLOSE]
        with suppress(Refusal):
            log = log.play(chance.choice(taps), 0)
        for held, earlier, now in zip(before.holds, before.net, log.hand.net, strict=False):
            assert earlier - now <= held
    assert verify(log.record(SIGNER)).valid
