"""Lays buttons out in rows."""

import unicodedata
from collections.abc import Iterable

from service.botapi.keyboard import Button, Keyboard

_LETTERS_ACROSS = {4: 6, 3: 9, 2: 16}
"""By the buttons in a row, how wide a label can be on a phone of 360 px."""


def rows(buttons: Iterable[Button], most: int) -> Keyboard:
    """As many to a row as leaves every label whole."""
    keyboard: Keyboard = []
    for button in buttons:
        row = [*keyboard[-1], button] if keyboard else []
        if 0 < len(row) <= most and max(_letters(each.label) for each in row) <= _LETTERS_ACROSS[len(row)]:
            keyboard[-1] = row
        else:
            keyboard.append([button])
    return keyboard


def _letters(label: str) -> int:
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in label)
