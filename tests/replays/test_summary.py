import pytest

from engine import chinchiro
from engine.chinchiro.events import Bank, Bet, Close, Roll
from engine.events import HOUSE, PLAYER, Cancel
from engine.zhuoji import ZHUOJI, Rules
from replays.frames import steps
from replays.games import summarise
from replays.log import open_log
from replays.reading import read
from replays.summary import Summary
from replays.zhuoji.summary import MahjongSummary
from tests.replays.rounds import SAMPLES, named, played, sit


def sample(title):
    *_, (_, hand) = steps(read((SAMPLES / f"{title}.jsonl").read_bytes()))
    return summarise(hand)


def seats_with(fact, summaries):
    return [seat for seat, summary in enumerate(summaries) if getattr(summary, fact)]


def test_a_round_has_a_loser_a_winner_a_tie_and_a_seat_that_withdrew():
    assert sample("chinchiro-friends") == (
        Summary(-100, played=True, hand="no_hand"),
        Summary(400, played=True, won=True, hand="shigoro", rank=9),
        Summary(0, played=True, hand="point_4"),
        Summary(),
    )


def test_nobody_played_a_hand_that_was_cancelled_before_its_result():
    assert sample("chinchiro-cancelled") == (Summary(),)
    log = open_log(ZHUOJI, Rules(), secret=bytes(32), hand_id="0hand", table="0table")
    for move in (sit(*named("Aiko")), Cancel("closed", by=HOUSE)):
        log = log.play(move, 0)
    assert summarise(log.hand) == (MahjongSummary(),)


def test_only_a_throw_that_won_can_be_a_best_hand():
    moves = [sit(*named("Aiko")), Bet(0, 10, by=PLAYER), Close(by=PLAYER), Roll(0, by=PLAYER)]
    summaries = [summarise(played(moves, secret.to_bytes(32)).hand)[0] for secret in range(300)]
    ranks = {summary.hand: summary.rank for summary in summaries if summary.rank}
    assert all(summary.won for summary in summaries if summary.rank)
    assert ranks["shigoro"] > ranks["point_6"] > ranks["point_3"]
    assert "no_hand" not in ranks


def test_a_seat_that_banks_plays_the_dealers_dice_even_when_it_breaks_even():
    banker, player = named("Aiko", "Ben")
    moves = [sit(banker), Bank(0, 5000, by=PLAYER), sit(player), Bet(1, 10, by=PLAYER)]
    moves += [Roll(1, by=PLAYER), Close(by=PLAYER)]
    nets = set()
    for secret in range(60):
        hand = played(moves, secret.to_bytes(32), rules=chinchiro.Rules(traditional=True)).hand
        bank, bet = summarise(hand)
        assert (bank.played, bank.net, bank.hand) == (True, -bet.net, hand.state.dealer.hand)
        assert bet.hand == hand.state.seats[1].hand
        nets.add(bank.net)
    assert 0 in nets


@pytest.mark.parametrize(
    ("title", "won", "self_draw", "dealt_in", "ready"),
    [
        ("declared", [0], [], [1], [0]),
        ("exhausted", [], [], [], [2, 3]),
        ("kong-bloom", [2], [2], [], [0, 2, 3]),
        ("robbed-kong", [3], [], [0], [0, 1, 2, 3]),
        ("two-winners", [0, 1], [], [3], [0, 1, 3]),
    ],
)
def test_a_mahjong_ending_says_who_won_dealt_in_and_was_ready(title, won, self_draw, dealt_in, ready):
    summaries = sample(f"zhuoji-{title}")
    facts = [seats_with(fact, summaries) for fact in ("won", "self_draw", "dealt_in", "ready", "rank")]
    assert facts == [won, self_draw, dealt_in, ready, won]


def test_a_winner_whom_the_chickens_leave_with_a_loss_still_won():
    winner = sample("zhuoji-robbed-kong")[3]
    assert (winner.won, winner.net) == (True, -20)


def test_chickens_and_kongs_count_once_however_many_seats_pay():
    summaries = sample("zhuoji-robbed-kong")
    assert [(summary.chickens, summary.kongs) for summary in summaries] == [(0, 0), (2, 1), (4, 0), (1, 0)]


def test_forfeits_and_responsibility_add_no_chickens():
    assert sample("zhuoji-declared")[0].chickens == 0
    assert sample("zhuoji-hot-cannon")[3].chickens == 4
