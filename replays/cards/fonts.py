"""The packaged font, which has Latin and Cyrillic, and a system font for Chinese, Japanese and Korean."""

import unicodedata
from functools import cache
from pathlib import Path

import fontpkg
from fontTools.ttLib import TTFont, TTLibError

SYSTEM_FOLDERS = (
    "/usr/share/fonts",
    "/usr/local/share/fonts",
    "~/.local/share/fonts",
    "~/.fonts",
    "/System/Library/Fonts",
    "~/Library/Fonts",
)
_CJK_FILES = (
    "NotoSansCJK*-Bold.*",
    "NotoSansCJK*",
    "SourceHanSans*",
    "Hiragino Sans GB.ttc",
    "wqy-*.ttc",
    "DroidSansFallback*.ttf",
)
_ORNAMENTS = ("So", "Sk", "Mn", "Me", "Cf", "Cc", "Cn", "Co")
"""Emoji, their modifiers and controls: a name still reads without them."""


class Font:
    def __init__(self, path: Path) -> None:
        face = TTFont(path, fontNumber=0, lazy=True)
        self.path = path
        self.family: str = face["name"].getBestFamilyName()
        self._glyph_names: dict[int, str] = face.getBestCmap()
        self._em: int = face["head"].unitsPerEm
        # Reading a CJK font's outlines takes seconds, and its widths don't vary with the weight.
        self._heaviest = face.getGlyphSet(location={"wght": 900}) if "HVAR" in face else None
        self._metrics = face["hmtx"]

    def has(self, character: str) -> bool:
        return ord(character) in self._glyph_names

    def width(self, character: str) -> float:
        """In ems, at the heaviest weight."""
        name = self._glyph_names[ord(character)]
        return float(self._heaviest[name].width if self._heaviest else self._metrics[name][0]) / self._em


@cache
def packaged() -> Font:
    return Font(Path(fontpkg.path("Nunito")))


@cache
def system_cjk() -> Font | None:
    for pattern in _CJK_FILES:
        for folder in SYSTEM_FOLDERS:
            for path in sorted(Path(folder).expanduser().rglob(pattern)):
                try:
                    return Font(path)
                except (OSError, TTLibError):
                    continue
    return None


def font_for(character: str) -> Font | None:
    if packaged().has(character):
        return packaged()
    other = system_cjk()
    return other if other and other.has(character) else None


def drawable(text: str) -> str | None:
    """The text without ornaments that no font has; None if a letter is missing too, or nothing is left."""
    kept = []
    for character in unicodedata.normalize("NFKC", " ".join(text.split())):
        category = unicodedata.category(character)
        if font_for(character) and not category.startswith("C"):
            kept.append(character)
        elif category not in _ORNAMENTS:
            return None
    return " ".join("".join(kept).split()) or None
