import ast
from pathlib import Path

import pytest

from engine.events import PLAYER
from engine.zhuoji import BASELINE, COMPUTERS, EASY, STRONG, strong
from engine.zhuoji.efficiency import unseen_tiles
from engine.zhuoji.events import Discard
from engine.zhuoji.rules import STANDARD
from engine.zhuoji.strong.danger import danger
from engine.zhuoji.strong.odds import SURE, Odds
from engine.zhuoji.strong.routes import to_big_hands, two_sided, within_reach
from engine.zhuoji.tiles import ONES, notation, pack, parse, unpack
from tests.engine.zhuoji.computer_play import CHOICES, PINNED, choices, spelt
from tests.engine.zhuoji.table import PLAIN, Table


def move_of(player, table, seat=0):
    return spelt(COMPUTERS[player](table.view(seat)))


def second_turn(hand, draw, **rules):
    """The dealer's, when it is too late to declare."""
    return Table(hand, draws="9s9p9m9s" + draw, **rules).go(4)


@pytest.mark.parametrize(("player", "title"), PINNED)
def test_a_player_that_records_name_never_changes_its_choices(player, title):
    assert choices(player, title) in CHOICES.read_text().splitlines()


def test_the_strong_player_reckons_in_integers_alone():
    files = sorted(Path(strong.__file__).parent.glob("*.py"))
    nodes = [node for path in files for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))]
    assert nodes
    assert not [node for node in nodes if isinstance(node, ast.Div | ast.Set | ast.SetComp)]
    assert not [node for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, float)]


def test_it_plays_the_hero_at_once_where_the_baseline_would_wait():
    table = Table("1456m23478p1556s", draws="6s")
    assert (move_of(STRONG, table), move_of(BASELINE, table)) == ("1s", "1m")


def test_it_plays_the_black_hero_only_where_8p_is_a_chicken():
    hand = "145678m238p4556s"
    assert move_of(STRONG, Table(hand, draws="6s", black_chicken=True)) == "8p"
    assert move_of(STRONG, Table(hand, draws="6s")) != "8p"


def test_it_gives_up_being_ready_for_a_hand_in_one_suit():
    table = second_turn("12334556778m23p", "8m")
    assert move_of(STRONG, table) in ("2p", "3p")


def test_it_declares_when_it_can():
    assert move_of(STRONG, Table(PLAIN, draws="9s")) == "declare:9s"


def test_it_kongs_for_the_beans_and_the_pass():
    assert move_of(STRONG, second_turn("222m456p3478s556m", "2m")) == "kong:2m"


def test_it_pongs_the_first_chicken():
    table = Table(None, "2468m23456p1157s", draws="1s").discard()
    assert move_of(STRONG, table, 1) == "pong:1s"


def test_it_does_not_pong_away_seven_pairs():
    table = Table(None, "1144m2255p3388s7m", draws="8s").discard()
    assert move_of(STRONG, table, 1) == "pass"


@pytest.mark.parametrize("player", [EASY, STRONG])
def test_every_level_takes_a_win_and_gives_up_its_emptiest_suit(player):
    assert move_of(player, Table(PLAIN, draws="2p")) == "win:2p"
    assert move_of(player, Table("123567m9p234668s", draws="8m", form="three_void")) == "void:p"


def test_the_easy_player_discards_its_loneliest_tile_and_never_pongs():
    assert move_of(EASY, Table("124578m5p134679s", draws="9s")) == "5p"
    assert move_of(EASY, Table(None, "2468m23456p1157s", draws="1s").discard(), 1) == "pass"


def test_a_declared_rival_makes_every_tile_dearer_and_its_own_discard_least():
    quiet, declared = (Odds(Table(PLAIN, draws="9s").discard(declare=on).view(1), 1) for on in (False, True))
    assert danger("5s", quiet, STANDARD, 0, burns=False) == 0
    assert (
        0
        < danger("9s", declared, STANDARD, 0, burns=False)
        < danger("9p", declared, STANDARD, 0, burns=False)
    )
    assert danger("9p", declared, STANDARD, 0, burns=False) < danger("5p", declared, STANDARD, 0, burns=False)


@pytest.mark.parametrize("form", ["four", "three", "two"])
def test_the_chances_of_the_next_draw_add_up_and_leave_out_what_is_seen(form):
    odds = Odds(Table("111234567p2345s", draws="1p", form=form).view(0), 0)
    assert abs(odds.of_drawing(ONES) - SURE) < SURE // 50
    assert odds.draw["1p"] == 0
    assert (odds.draw["5m"] > 0) == (form == "four")


@pytest.mark.parametrize(
    ("hand", "aim", "steps", "useful"),
    [
        ("1144m2255p338s79m", "seven_pairs", 1, "79m8s"),
        ("111m444p2299s358m", "all_triplets", 2, "358m29s"),
        ("12345678999m24p", "pure_plain", 2, "123456789m"),
    ],
)
def test_routes_count_the_steps_to_big_hands(hand, aim, steps, useful):
    route = next(route for route in to_big_hands(pack(parse(hand)), (), None, STANDARD) if route.aim == aim)
    assert (route.steps, notation(unpack(route.useful))) == (steps, useful)


def test_neighbours_never_cross_from_one_suit_to_the_next():
    assert notation(unpack(within_reach(pack(parse("9m1s"))))) == "89m12s"
    assert two_sided(pack(parse("12m89m1p45p78s"))) == 2


@pytest.mark.parametrize(
    ("table", "tile", "reason"),
    [
        (Table(PLAIN, draws="9s"), "9s", "declare"),
        (Table("1456m23478p1556s", draws="6s"), "1m", "hero"),
        (second_turn(PLAIN, "7s"), "1m", "ready"),
        (second_turn("2456m23478p5568s", "6s"), "3p", "faster"),
        (second_turn("123456m234p5568s", "9s"), "5s", "ready"),
        (second_turn("123456m234p5567s", "9s"), "5s", "better_wait"),
        (second_turn("12334556778m23p", "8m"), "8m", "pure_plain"),
    ],
)
def test_it_says_why_it_prefers_its_own_discard(table, tile, reason):
    view = table.view(0)
    evaluator, unseen = strong.MoveEvaluator(view), unseen_tiles(view.seats, None)
    best = max(evaluator.candidates(), key=lambda evaluation: evaluation.worth)
    assert strong.why(best, evaluator.discard(Discard(0, tile, by=PLAYER)), unseen) == reason
