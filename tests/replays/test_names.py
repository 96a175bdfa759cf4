import pytest

from replays.card import drawing
from replays.cards import fonts
from replays.names import legible, told_apart
from replays.narration import narrate
from replays.reading import read
from tests.replays.rounds import among


@pytest.mark.parametrize(
    ("names", "shown"),
    [
        (["Sam", None, "Ann"], ["Sam", None, "Ann"]),
        (["Sam", "Ann", "ＳＡＭ", "S\u0430m"], ["Sam (1)", "Ann", "ＳＡＭ (3)", "S\u0430m (4)"]),
        (["Sam", "Sam", "Sam (2)"], ["Sam (1)", "Sam (2)", "Sam (2) (3)"]),
        (["dealer", "Ann"], ["dealer (1)", "Ann"]),
    ],
)
def test_names_that_look_alike_get_their_seats_numbers(names, shown):
    assert told_apart(names, ["Dealer"]) == shown


@pytest.mark.parametrize("name", ["", "\u3164", "\u200b\u200d", "\u2800 \ufe0f", "\u202e\n"])
def test_a_name_that_cannot_be_seen_is_none(name):
    assert legible(name) is None


def test_a_story_tells_everybody_apart_and_keeps_numbers_in_order():
    story = "\n".join(narrate(read(among("Sam", "Sam", "The dealer", "\u3164", "سارا", "W" * 500))))
    for name in ("Sam (1)", "Sam (2)", "The dealer (3)", "Seat 4", "\u200eسارا\u200e", "W" * 31 + "…"):
        assert f"  {name} bets 10\n" in story


def test_names_that_become_alike_on_a_card_are_told_apart():
    texts = drawing(among("Sam🐔", "Sam🎲", "W" * 20 + "a", "W" * 20 + "b")).texts
    assert {"Sam (1)", "Sam (2)"} <= set(texts)
    assert sorted(text[-5:] for text in texts if text.startswith("WW") and text.endswith(")")) == [
        "… (3)",
        "… (4)",
    ]


def test_a_system_font_shows_arabic_and_hebrew():
    if not fonts.system_other():
        pytest.skip("this machine has no font for them")
    assert {"سارا", "דוד"} <= set(drawing(among("سارا", "דוד")).texts)
