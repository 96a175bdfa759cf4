import json
from pathlib import Path

import pytest

from service.cli import main

CASES = Path(__file__).parents[2] / "engine" / "zhuoji" / "cases.jsonl"
GOLDEN_HERO = json.loads(CASES.read_text().splitlines()[2])["position"]
CLEAN = json.dumps(GOLDEN_HERO)


@pytest.fixture
def score(tmp_path, capsys):
    def run(content, *options):
        path = tmp_path / "position.json"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return main(["score", str(path), *options]), *capsys.readouterr()

    return run


def test_a_file_of_cases_gets_a_line_for_each(score):
    status, output, _ = score(CASES.read_bytes(), "--json")
    found, expected = (list(map(json.loads, text.splitlines())) for text in (output, CASES.read_text()))
    assert status == 0
    assert [(one["net"], one["next_dealer"]) for one in found] == [
        (one["net"], one["next_dealer"]) for one in expected
    ]


def test_by_default_it_says_where_each_point_came_from(score):
    lines = [" ".join(line.split()) for line in score(CLEAN)[1].splitlines()]
    assert lines[:2] == ["Seat 0 wins with 5p by self-draw.", "The flip 9s makes 1s golden."]
    assert "seat 1 pays seat 0 2 for the win: plain 1 + self draw 1" in lines
    assert "seat 2 pays seat 1 6 for the hero chicken: 1s golden at 6" in lines
    assert "Seat 1: +16 points, +160 chips ready on 9s" in lines


@pytest.mark.parametrize(
    "content",
    [
        json.dumps(GOLDEN_HERO, indent=2).replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        f"\n\n[{CLEAN}]\n\n",
        CLEAN.replace("123456789m2345p", "１２３ ４５６ ７８９万 2345P").replace("self_draw", "Self-draw"),
        CLEAN.replace("123456789m2345p", "一二三 四五六 七八九万 ②③④⑤ + 5🔵").replace('"9s"', '"九条"'),
        CLEAN.replace('"123456789m2345p"', '["123456789m", "2p", "3p", "4p", "5p"]'),
        CLEAN.replace('"melds": []', '"melds": null').replace(', "declared": false', ""),
    ],
)
def test_a_position_as_people_save_and_type_it_scores_like_the_clean_one(score, content):
    assert score(content, "--json") == score(CLEAN, "--json")


def test_a_meld_that_the_bot_brackets_is_a_meld_and_a_kong_must_say_its_kind(score):
    def seated(**seat):
        return json.dumps(GOLDEN_HERO | {"seats": [seat, *GOLDEN_HERO["seats"][1:]]})

    ponged = score(seated(hand="123456m2345p", melds=[{"kind": "pong", "tile": "555m"}]), "--json")
    assert ponged[0] == 0
    assert score(seated(hand="[555万]   1 2 3 4 5 6万   2 3 4 5🔵   + 5🔵"), "--json") == ponged
    assert "give its kind in `melds`" in score(seated(hand="[5555万] 123678m2345p"))[2]


def test_a_refused_position_keeps_its_line_and_the_others_are_still_scored(score):
    status, output, errors = score("\n".join([CLEAN, "", CLEAN.replace('"5p"', '"8s"'), CLEAN]), "--json")
    assert (status, ["net" in json.loads(line) for line in output.splitlines()]) == (2, [True, False, True])
    assert "line 3: seat 0 has no winning hand" in errors


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no position"),
        (CLEAN[:50], "not JSON"),
        ("[" * 5000, "nests brackets"),
        ('{"dealer": 0, "dealer": 1}', "given twice"),
        ("7", "Expected `object`"),
    ],
    ids=["empty", "cut", "deep", "twice", "number"],
)
def test_a_file_without_a_position_gets_one_line_with_the_cause(score, content, cause):
    status, output, errors = score(content)
    assert (status, output, errors.count("\n")) == (2, "", 1)
    assert cause in errors
