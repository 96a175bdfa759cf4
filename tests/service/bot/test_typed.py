import pytest

from engine.refusal import Refusal
from service.bot import typed


@pytest.mark.parametrize(
    "text",
    [
        "100",
        "１００",
        "$100",
        "＄１００",
        "100$",
        "$ 100",
        "+100",
        "0100",
        "100.0",
        "100 chips",
        "100筹码",
        "￥100",
    ],
)
def test_a_hundred_is_read_however_it_is_typed(text):
    assert typed.amount(text) == 100


def test_thousands_may_be_grouped():
    assert typed.amount("1,000") == 1000


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "amount_missing"),
        ("-5", "amount_negative"),
        ("−５", "amount_negative"),
        ("1.5", "amount_fraction"),
        ("1,5", "amount_unreadable"),
        ("1.000", "amount_unreadable"),
        ("10 20", "amount_unreadable"),
        ("1e2", "amount_unreadable"),
        ("lots", "amount_unreadable"),
    ],
)
def test_anything_else_is_refused_with_its_cause(text, reason):
    with pytest.raises(Refusal, match=reason):
        typed.amount(text)


def test_an_absurd_number_is_merely_too_large():
    assert typed.amount("9" * 4090) == 10**9


@pytest.mark.parametrize(
    "text", ["/bet 100", "/BET 100", "/bet100", "／ｂｅｔ　100", " /bet@Oyako_Bot\n100 ", "/bet100@oyako_bot"]
)
def test_a_command_is_read_in_any_case_and_width(text):
    assert typed.command(text, "oyako_bot")[:2] == ("bet", "100")


@pytest.mark.parametrize("text", ["bet 100", "/bet@other_bot 100", "/roll2d6@other_bot", "1/2", ""])
def test_talk_and_other_bots_commands_are_not_ours(text):
    assert typed.command(text, "oyako_bot") is None
