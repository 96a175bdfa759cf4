import pytest

from engine.zhuoji.spellings import read_shown, read_suit, read_tiles
from engine.zhuoji.tiles import SUITS, TILES, notation
from service.games.zhuoji.chat import tiles as drawn
from service.texts import LANGUAGES, Texts


@pytest.mark.parametrize(
    "text",
    [
        "2 3 4 6 7 8万 1 1 5 6🔵 1🐔 2 3🎋",
        "二三四六七八万 一一五六筒 幺鸡 二三条",
        "两万、三万、四万，六七八万；幺幺五六饼。幺二三条",
        "234678萬 1156餅 123條",
        "２３４６７８Ｍ　１１５６Ｐ　１２３Ｓ",
        "二三四六七八①①⑤⑥１２３",
        "234678萬子 ①①⑤⑥筒 1索🐔 23索",
        "234678まん 1156ﾋﾟﾝ イーソウ リャンソー サンソウ",
        "🀈🀉🀊🀌🀍🀎 🀙🀙🀝🀞 🀐\ufe0f🀑🀒",
        "2-3-4 man, 678w, 1156 dots, [123 Bamboo]",
        "\u2068234678m\u2069 1156p\u200b 1🐔⭐ 2️⃣3️⃣s",
    ],
)
def test_tiles_as_players_write_them(text):
    assert notation(read_tiles(text)) == "234678m1156p123s"


@pytest.mark.parametrize("language", LANGUAGES)
def test_whatever_the_bot_prints_is_read_back(language):
    texts = Texts(language)
    for row in (TILES, ("1s", "1s", "1s", "2s"), ("1p", "1s", "1m")):
        assert read_tiles(drawn.row(row, texts)) == read_tiles(drawn.hand(row, texts)) == row
    for suit in SUITS:
        assert read_suit(texts(f"bot.suit.{suit}")) == read_suit(texts(f"zhuoji.suit.{suit}")) == suit


def test_melds_and_the_tile_apart_are_told_from_the_hand():
    assert read_shown("[555万] [1111🎋]   1 2 3🔵 [456🔵]   + 1🐔") == (
        ("1p", "2p", "3p", "4p", "5p", "6p"),
        [("5m",) * 3, ("1s",) * 4],
        "1s",
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("123", "no suit"),
        ("一二三", "no suit"),
        ("2 3 幺鸡 5万", "no suit"),
        ("123 🀙", "no suit"),
        ("一二三456s", "name the suit after each run"),
        ("m123p", "before its numbers"),
        ("1-9万", "two tiles or a run"),
        ("123t", "not tiles"),
        ("三个五万", "not tiles"),
        ("123m 🀄", "no winds"),
    ],
)
def test_what_could_mean_two_things_is_refused_with_the_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        read_tiles(text)
