import pytest

from engine.refusal import Refusal
from service.rooms import amounts
from service.telegram import typed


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
    assert amounts.read(text) == 100


@pytest.mark.parametrize(
    ("chips", "texts"),
    [
        (15, "十五|fifteen"),
        (100, "一百|百|100块|一百块钱|壹佰元|100円|a hundred|ひゃく|一〇〇|100。"),
        (105, "一百零五|百五|one hundred and five"),
        (250, "两百五|二百五|二百五十|2百5|0.25k"),
        (1000, "1,000|1 000|1k|１Ｋ|千|千円|一千"),
        (1500, "1.5k|1k5|一千五|千五百|1千5百"),
        (20_000, "2w|2万|两万|二萬|20k"),
    ],
)
def test_numerals_and_abbreviations_are_read_in_all_three_languages(chips, texts):
    assert {text: amounts.read(text) for text in texts.split("|")} == dict.fromkeys(texts.split("|"), chips)


def test_a_last_digit_counts_as_ones_to_somebody_who_writes_japanese():
    assert [amounts.read(text, "ja") for text in ("二百五", "两百五", "1k5")] == [205, 250, 1500]


def test_the_most_allowed_is_asked_for_in_all_three_languages():
    assert all(
        map(
            amounts.is_most, ["max", "ＭＡＸ", "all", "All in!", "全部", "梭哈", "最大", "全額", "オールイン"]
        )
    )
    assert not any(map(amounts.is_most, ["", "100", "maxi", "not all"]))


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
        ("100 200", "amount_unreadable"),
        ("两三百", "amount_unreadable"),
        ("1k 2k", "amount_unreadable"),
        ("k", "amount_unreadable"),
        ("1.0005k", "amount_fraction"),
        ("负五", "amount_negative"),
        ("1e2", "amount_unreadable"),
        ("lots", "amount_unreadable"),
    ],
)
def test_anything_else_is_refused_with_its_cause(text, reason):
    with pytest.raises(Refusal, match=reason):
        amounts.read(text)


def test_an_absurd_number_is_merely_too_large():
    assert amounts.read("9" * 4090) == 10**9


@pytest.mark.parametrize(
    "text", ["/bet 100", "/BET 100", "/bet100", "／ｂｅｔ　100", " /bet@Oyako_Bot\n100 ", "/bet100@oyako_bot"]
)
def test_a_command_is_read_in_any_case_and_width(text):
    assert typed.command(text, "oyako_bot")[:2] == ("bet", "100")


@pytest.mark.parametrize("text", ["bet 100", "/bet@other_bot 100", "/roll2d6@other_bot", "1/2", ""])
def test_talk_and_other_bots_commands_are_not_ours(text):
    assert typed.command(text, "oyako_bot") is None
