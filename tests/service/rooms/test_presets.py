import pytest

from service.rooms.room import Room, Settings
from tests.games import OPTIONS

LIMITS = ["chinchiro.min_bet", "chinchiro.max_bet"]


@pytest.mark.parametrize(
    ("before", "preset", "limits", "moved"),
    [
        ("chinchiro.max_bet 100", "traditional", [5, 100], []),
        ("chinchiro.min_bet 1", "standard", [1, 500], []),
        ("chinchiro.max_bet 100", "wild", [50, 1000], LIMITS),
        ("chinchiro wild", "standard", [5, 500], LIMITS),
    ],
)
def test_a_preset_keeps_the_rooms_own_limits_or_says_that_it_moved_them(before, preset, limits, moved):
    room = Room("r", "Club", Settings())
    OPTIONS.change(room, *before.split(), None)
    assert OPTIONS.change(room, "chinchiro", preset, None) == moved
    assert [OPTIONS.by_name[name].read(room.settings) for name in LIMITS] == limits
    assert OPTIONS.preset_of("chinchiro", room.settings) == preset
