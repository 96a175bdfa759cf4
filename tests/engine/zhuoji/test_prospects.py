"""What a view foretells: the pay of each wait, and which tiles are chickens."""

import pytest

from engine.zhuoji.view import Chickens
from tests.engine.zhuoji.table import PAIRS, PLAIN, Table


@pytest.mark.parametrize("rules", [{}, {"plus_three": True}, {"last_hand_doubles": True, "last_hand": True}])
@pytest.mark.parametrize("declares", [False, True])
def test_a_wait_says_what_its_self_draw_and_its_discard_then_pay(rules, declares):
    def ready(draws):
        table = Table(PAIRS, draws=draws, **rules)
        hint = next(hint for hint in table.view(0).hints if hint.discard == "9s")
        (wait,) = hint.declaring if declares else hint.waits
        table.discard("9s", declare=declares).resolve()
        assert [(each.self_draw, each.discard) for each in table.view(0).waits] == [
            (wait.self_draw, wait.discard)
        ]
        return table, wait

    table, wait = ready("9s9s9m9m4s")
    assert table.go(3).self_draw().paid("win")[1, 0] == wait.self_draw
    table, wait = ready("9s4s")
    assert table.discard().win(0).paid("win") == {(1, 0): wait.discard}


@pytest.mark.parametrize(
    ("rules", "flip", "before", "after"),
    [
        ({}, "3s", ("1s", "1s"), ("1s 4s", "1s 4s")),
        ({}, "9s", ("1s", "1s"), ("1s", "1s")),
        ({"inner_only": True, "black_chicken": True}, "3s", ("1s 8p", "1s 8p"), ("1s 8p 4s", "1s 8p")),
        ({"weekday_chicken": True, "wind_chicken": True}, "5p", ("1s 1m 1p", "1s 1m 1p"), ("", "")),
    ],
)
def test_the_view_names_the_chickens_among_held_and_discarded_tiles(rules, flip, before, after):
    table = Table(PLAIN, draws=f"2p{flip}", **rules)
    assert table.view().chickens == Chickens(*(tuple(kinds.split()) for kinds in before))
    assert table.self_draw().view().chickens == Chickens(*(tuple(kinds.split()) for kinds in after))
