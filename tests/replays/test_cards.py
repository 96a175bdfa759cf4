import re
import struct

import pytest

from engine.events import HOUSE, Cancel
from replays.card import card, drawing
from replays.cards import fonts, texts
from replays.cards.canvas import ems
from replays.format import join
from replays.frames import replay
from replays.log import resume
from replays.reading import read
from replays.texts import signed
from tests.replays.forging import SAMPLE_FILES
from tests.replays.rounds import SAMPLES, SIGNER, alone, friends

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
        assert tiles[-1] == view.ending.tile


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
    panels = re.findall(r'<rect rx="16" x="([\d.]+)" y="456(?:\.0+)?" width="([\d.]+)"', svg)
    assert (float(panels[0][0]), sum(map(float, panels[-1]))) == pytest.approx((60, 1140), abs=0.2)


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
