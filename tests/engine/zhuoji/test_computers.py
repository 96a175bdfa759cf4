import pytest

from engine.zhuoji import BASELINE, COMPUTERS
from engine.zhuoji.events import Discard, Kong, Pass, Pong, Win
from tests.engine.zhuoji.table import PAIRS, PLAIN, Table

baseline = COMPUTERS[BASELINE]


def test_it_takes_a_win():
    assert baseline(Table(None, PAIRS, draws="4s").discard().view(1)) == Win(1, "4s", by=BASELINE)


def test_it_declares_on_the_widest_wait():
    assert baseline(Table(PLAIN, draws="9s").view(0)) == Discard(0, "9s", declare=True, by=BASELINE)


def test_it_counts_only_the_tiles_that_it_has_not_seen():
    hand = "123456789m55p46s"
    assert baseline(Table(None, None, hand, draws="3s3s2s").go(2).view(2)).tile == "2s"
    assert baseline(Table(None, None, hand, draws="5s5s2s").go(2).view(2)).tile == "6s"


def test_it_pongs_only_to_save_a_step():
    assert baseline(Table(None, "123456m44s55p78p9s", draws="4s").discard().view(1)) == Pong(
        1, "4s", by=BASELINE
    )
    assert baseline(Table(None, "123456789m44s78p", draws="4s").discard().view(1)) == Pass(1, by=BASELINE)


def test_it_kongs_unless_that_costs_a_step():
    assert baseline(Table("7777s456789m15p2s", draws="1m").view(0)) == Kong(0, "7s", by=BASELINE)
    assert isinstance(baseline(Table("677778s456m55p19p", draws="1m").view(0)), Discard)


@pytest.mark.parametrize("player", COMPUTERS)
def test_every_computer_gets_ready_on_an_earth_dragon(player):
    table = Table("147m258p369s1479p", "55m1133p224488s9m", draws="5m", earth_dragon=True).discard().pong(1)
    assert COMPUTERS[player](table.view(1)) == Discard(1, "9m", by=player)
