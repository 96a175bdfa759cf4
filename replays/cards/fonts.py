"""The packaged font, which has Latin and Cyrillic, and system fonts for other scripts.

The font libraries are slow to import, so they are loaded with the first font, and not with the list of games.
"""

import unicodedata
from functools import cache
from pathlib import Path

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
_OTHER_FILES = ("DejaVuSans-Bold.ttf", "DejaVuSans.ttf", "Arial Bold.ttf")
"""Each has Arabic, Hebrew and Greek."""
_ORNAMENTS = ("So", "Sk", "Mn", "Me", "Cf", "Cc", "Cn", "Co")
"""Emoji, their modifiers and controls: a name still reads without them."""


class Font:
    def __init__(self, path: Path) -> None:
        from fontTools.ttLib import TTFont

        face = TTFont(path, fontNumber=0, lazy=True)
        self.path = path
        self.family: str = face["name"].getBestFamilyName()
        self._glyph_names: dict[int, str] = face.getBestCmap()
        self._em: int = face["head"].unitsPerEm
        # Reading a CJK font's outlines takes seconds, and its widths don't vary with the weight.
        self._heaviest = face.getGlyphSet(location={"wght": 900}) if "HVAR" in face else None
        self._metrics = face["hmtx"]

    def family_for(self, language: str) -> str:
        """Noto's collection begins with its Japanese font, whose characters look foreign in Chinese."""
        is_chinese = language != "ja" and self.path.suffix == ".ttc"
        return self.family.replace("CJK JP", "CJK SC") if is_chinese else self.family

    def has(self, character: str) -> bool:
        return ord(character) in self._glyph_names

    def width(self, character: str) -> float:
        """A character's width in ems, at the heaviest weight."""
        name = self._glyph_names[ord(character)]
        return float(self._heaviest[name].width if self._heaviest else self._metrics[name][0]) / self._em


@cache
def packaged() -> Font:
    import fontpkg

    return Font(Path(fontpkg.path("Nunito")))


@cache
def system_cjk() -> Font | None:
    return _system_font(_CJK_FILES)


@cache
def system_other() -> Font | None:
    return _system_font(_OTHER_FILES)


def _system_font(patterns: tuple[str, ...]) -> Font | None:
    from fontTools.ttLib import TTLibError

    for pattern in patterns:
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
    # The last has plain pictures of a few emoji, which are better left out with the rest.
    found = (system_cjk(), None if unicodedata.category(character) == "So" else system_other())
    return next((font for font in found if font and font.has(character)), None)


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
