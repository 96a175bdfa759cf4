import io
import re
import struct

import pytest
import zxingcpp
from PIL import Image

from engine.events import HOUSE, Cancel
from replays.card import card, drawing, hand_drawing, hand_picture, match_drawing, match_picture
from replays.cards import fonts, texts
from replays.cards.canvas import ems
from replays.format import join
from replays.frames import replay
from replays.log import resume
from replays.reading import read
from replays.texts import catalog, signed
from replays.zhuoji import bill
from tests.replays.forging import SAMPLE_FILES
from tests.replays.rounds import SAMPLES, SIGNER, alone, friends

ADDRESS = "https://mahjong.example.org/r/0k3j2h4g5f6d7s8a9q1w2e3r4t5y6x7z"
MAHJONG = [path for path in SAMPLE_FILES if path.stem.startswith("zhuoji")]


@pytest.fixture
def no_system_fonts(monkeypatch):
    def forget():
        fonts.system_cjk.cache_clear()
        fonts.system_other.cache_clear()
        texts._drawable_language.cache_clear()

    monkeypatch.setattr(fonts, "SYSTEM_FOLDERS", ())
    forget()
    yield
    forget()


def symbols(record, pattern):
    """The art that a card places, each of which must be defined in it."""
    svg = drawing(record).svg()
    used = re.findall(f'<use href="#({pattern})"', svg)
    assert all(f'<symbol id="{symbol}"' in svg for symbol in used)
    return used


@pytest.mark.parametrize("name", ["chinchiro-friends", "chinchiro-cancelled", "zhuoji-two-winners"])
def test_a_card_is_a_png_of_1200_by_630(name):
    png = card((SAMPLES / f"{name}.jsonl").read_bytes())
    assert png.startswith(b"\x89PNG")
    assert struct.unpack(">II", png[16:24]) == (1200, 630)


def test_the_bowl_holds_the_best_win_or_else_the_dealers_dice():
    assert symbols(friends(), r"die-\d") == ["die-4", "die-5", "die-6"]
    assert {"Shigoro", "+400", "−100", "±0", '<b>&"'} <= set(drawing(friends()).texts)
    assert symbols(alone(), r"die-\d") == ["die-1", "die-1", "die-5"]
    assert "The dealer wins" in drawing(alone()).texts


@pytest.mark.parametrize("path", MAHJONG, ids=lambda path: path.stem)
def test_a_mahjong_card_shows_a_whole_hand_and_every_seats_result(path):
    story = replay(read(path.read_bytes()))
    view, tiles = story.frames[-1].view, symbols(path.read_bytes(), r"\d[mps]")
    assert drawing(path.read_bytes()).texts[1 - 2 * len(story.net) :: 2] == [signed(net) for net in story.net]
    if view.ending.winners:
        assert len(tiles) >= 14
        winner = view.seats[max(view.ending.winners, key=story.net.__getitem__)]
        assert " ".join([*winner.hand, view.ending.tile]) in " ".join(tiles)


@pytest.mark.parametrize("name", ["chinchiro-friends", "zhuoji-self-draw"])
def test_a_hand_cancelled_at_any_point_has_a_card(name):
    record = read((SAMPLES / f"{name}.jsonl").read_bytes())
    events = [frame.event for frame in replay(record).frames]
    for index in [index for index, event in enumerate(events) if hasattr(event, "by")][:20]:
        log = resume(record.events[:index], bytes.fromhex(events[-1].secret))
        assert "Cancelled" in drawing(log.play(Cancel("closed", by=HOUSE), 0).record(SIGNER)).texts


@pytest.mark.parametrize("name", ["zhuoji-two-suits", "zhuoji-void-suit", "zhuoji-declared"])
def test_any_number_of_seats_fills_the_width_between_the_margins(name):
    svg = drawing((SAMPLES / f"{name}.jsonl").read_bytes()).svg()
    panels = re.findall(r'<rect rx="16" x="([\d.]+)" y="470(?:\.0+)?" width="([\d.]+)"', svg)
    assert (float(panels[0][0]), sum(map(float, panels[-1]))) == pytest.approx((60, 1140), abs=0.2)


def sample(name):
    return (SAMPLES / f"zhuoji-{name}.jsonl").read_bytes()


def test_a_card_shows_what_made_up_the_winners_points():
    shown = " | ".join(drawing(sample("kong-bloom")).texts)
    assert "+25 points | The flip | Plain hand + Self-draw + Kong bloom | +15 | Flipped chicken ×2" in shown
    assert "+6 | Concealed kong | +9 | Hero chicken | −3 | Flipped chicken | −2" in shown


def test_a_hand_without_a_winner_names_everybody_who_was_ready():
    assert "Computer 4 was ready  ·  +20 points  ·  Computer 3 too" in drawing(sample("exhausted")).texts


@pytest.mark.parametrize("path", MAHJONG, ids=lambda path: path.stem)
def test_every_seats_bill_adds_up_to_its_points_and_is_in_the_picture(path):
    settlement = replay(read(path.read_bytes())).frames[-1].view.settlement
    shown = re.sub(r" ×\d", "", " ".join(hand_drawing(path.read_bytes(), "en", ADDRESS).texts))
    for seat, result in enumerate(settlement.seats):
        entries = bill.entries(settlement, seat, catalog("en").get)
        assert sum(entry.points for entry in entries) == result.points
        assert " ".join(f"{entry.label} {signed(entry.points)}" for entry in entries) in shown


def test_a_matchs_picture_has_a_column_for_each_player_with_the_winner_first():
    shown = " | ".join(match_drawing([sample("self-draw"), sample("two-winners")], "en", ADDRESS).texts)
    assert "+370 | Big winner | 2 | 1 | 0 | 2 | 0 | +280 | +90 | Aiko | −50 | 1 | 0 | 0 | 2 | 0" in shown
    assert "Computer 4 | −170 | Best gunner | 0 | 0 | 1 | 0 | 0 | −80 | −90" in shown


@pytest.mark.parametrize(
    "paint",
    [
        lambda: hand_picture(sample("robbed-kong"), "en", ADDRESS),
        lambda: match_picture([sample("declared")] * 24, "en", ADDRESS),
    ],
    ids=["hand", "longest match"],
)
def test_a_pictures_qr_code_can_be_read_after_a_messenger_has_shrunk_it(paint):
    picture, shrunk = Image.open(io.BytesIO(paint())).convert("RGB"), io.BytesIO()
    picture.thumbnail((1280, 1280))
    picture.save(shrunk, "JPEG", quality=60)
    assert [code.text for code in zxingcpp.read_barcodes(Image.open(shrunk))] == [ADDRESS]


def test_a_record_without_names_shows_none():
    record = read(alone())
    assert "Player 1" in drawing(join([*record.events, record.seal])).texts


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Zoë", "Zoë"),
        ("Наташа 🐔", "Наташа"),
        ("𝓐𝓲𝓴𝓸\x00\u202e", "Aiko"),
        ("小明", "Player 1"),
        ("🎲", "Player 1"),
    ],
)
def test_without_system_fonts_a_name_is_legible_or_replaced(no_system_fonts, name, shown):
    assert shown in drawing(alone(name)).texts


def test_without_system_fonts_letters_are_still_drawn_and_in_english(no_system_fonts):
    assert card(alone("Aiko"), "ja") == card(alone("Aiko")) != card(alone("Ben"))


def test_a_system_font_shows_chinese():
    if not fonts.system_cjk():
        pytest.skip("this machine has no CJK font")
    assert {"小明", "庄家获胜"} <= set(drawing(alone("小明"), "zh").texts)


def test_a_long_name_is_shortened():
    (name,) = [text for text in drawing(alone("W" * 128)).texts if text.startswith("WW")]
    assert name.endswith("…")
    assert ems(name) < 9
