import pytest

from service.rooms import people, wallets
from service.rooms.names import clean_name
from tests.service.league.playing import act

FAMILY = "👨\u200d👩\u200d👧\u200d👦"


@pytest.mark.parametrize(
    "name", ["", "\u3164", "\u2800\u2800", "\u200b\u200d", "\ufe0f", "\u0301", "\U000e0041"]
)
def test_a_name_that_shows_nothing_becomes_a_question_mark(name):
    assert clean_name(name) == "?"


@pytest.mark.parametrize(
    ("name", "cleaned"),
    [
        ("\u202eAnn\u200b\u3164\nLee\x00", "Ann Lee"),
        ("a" * 30 + FAMILY, "a" * 30),
        ("a" + "🇯🇵" * 20, "a" + "🇯🇵" * 15),
        ("Z" + "\u0301" * 60 + "oe", "Z" + "\u0301" * 4 + "oe"),
        (FAMILY + "❤\ufe0f", FAMILY + "❤\ufe0f"),
        ("علی\u200cرضا", "علی\u200cرضا"),
    ],
)
def test_a_name_keeps_what_can_be_seen_of_it_in_whole_characters(name, cleaned):
    assert clean_name(name) == cleaned


async def name_in_room(floor, user, name):
    person = await people.meet(floor.redis, user, name, "en")

    def enrol(transaction):
        names.append(wallets.enrol(transaction, person).name)

    names = []
    await act(floor, enrol)
    return names[-1]


async def test_members_who_look_alike_are_numbered_and_keep_their_numbers(floor):
    given = ["Sam", "Sam", "ＳＡＭ", "S\u0430m", "Sam (2)", "Dealer", "\u3164", "\u2800", "x" * 40, "x" * 50]
    expected = ["Sam", "Sam (2)", "ＳＡＭ (3)", "S\u0430m (4)", "Sam (2) (2)", "Dealer (2)", "?", "? (2)"]
    expected += ["x" * 32, "x" * 28 + " (2)"]
    assert [await name_in_room(floor, *member) for member in enumerate(given, 1)] == expected

    assert await name_in_room(floor, 1, "Samuel") == "Samuel"
    assert await name_in_room(floor, 2, "Sam") == "Sam (2)"
    assert await name_in_room(floor, 2, "samuel") == "samuel (2)"
