"""Builds a card's SVG on the background of frame.svg."""

from functools import cache
from html import escape
from itertools import groupby
from pathlib import Path
from string import Template

import webapp
from replays.cards.fonts import Font, font_for

WIDTH, HEIGHT, MARGIN = 1200, 630, 60
IVORY, GOLD, MUTED, GAIN, LOSS = "#f6f1e4", "#f2c661", "#b4d0c4", "#8ff0b0", "#ffa396"


class Canvas:
    def __init__(self) -> None:
        self.fonts: list[Font] = []
        self.texts: list[str] = []
        self._sheets: set[str] = set()
        self._parts: list[str] = []

    def place(self, shape: str, x: float, y: float, scale: float = 1, turn: float = 0) -> None:
        """Draws one of frame.svg's shapes."""
        self._parts.append(_tag("use", href=f"#card-{shape}", transform=_transform(x, y, scale, turn)))

    def art(
        self, sheet: str, symbol: str, x: float, y: float, width: float, height: float, turn: float = 0
    ) -> None:
        """Draws a symbol of the Mini App's art, centred on `x` and `y`."""
        self._sheets.add(sheet)
        box = {"x": -width / 2, "y": -height / 2, "width": width, "height": height}
        self._parts.append(_tag("use", href=f"#{symbol}", transform=_transform(x, y, 1, turn), **box))

    def panel(self, x: float, y: float, width: float, height: float, lit: bool = False) -> None:
        box = {"x": x, "y": y, "width": width, "height": height}
        self._parts.append(_tag("rect", rx=16, **box, **{"class": "card-lit" if lit else "card-panel"}))

    def text(
        self,
        text: str,
        x: float,
        y: float,
        size: float,
        colour: str = IVORY,
        *,
        weight: int = 700,
        anchor: str = "start",
        spacing: float = 0,
        room: float = WIDTH,
    ) -> None:
        """Draws text, smaller than `size` if it would be wider than `room`."""
        self.texts.append(text)
        spans = ""
        for font, run in groupby(text, font_for):
            if font:
                self.fonts += [] if font in self.fonts else [font]
                spans += _tag("tspan", escape("".join(run)), font_family=f"'{font.family}'")
        size = min(size, room / max(ems(text), 1))
        style = {"font_size": size, "font_weight": weight, "text_anchor": anchor, "letter_spacing": spacing}
        self._parts.append(_tag("text", spans, x=x, y=y, fill=colour, **style))

    def svg(self) -> str:
        sheets = "".join(map(_sheet, sorted(self._sheets)))
        frame = Template(Path(__file__).with_name("frame.svg").read_text(encoding="utf-8"))
        return frame.substitute(art=sheets, drawing="".join(self._parts))


def ems(text: str) -> float:
    return sum(font.width(character) for character in text if (font := font_for(character)))


def shortened(text: str, most_ems: float) -> str:
    if ems(text) <= most_ems:
        return text
    fitting = max(length for length in range(min(len(text), 64)) if ems(text[:length] + "…") <= most_ems)
    return text[:fitting].rstrip() + "…"


def tone(chips: int) -> str:
    return GAIN if chips > 0 else LOSS if chips < 0 else MUTED


@cache
def _sheet(name: str) -> str:
    return (webapp.ROOT / "static" / "art" / f"{name}.svg").read_text(encoding="utf-8")


def _transform(x: float, y: float, scale: float, turn: float) -> str:
    return f"translate({x} {y}) rotate({turn}) scale({scale})"


def _tag(name: str, content: str = "", /, **attributes: object) -> str:
    listed = "".join(f' {key.replace("_", "-")}="{escape(str(value))}"' for key, value in attributes.items())
    return f"<{name}{listed}>{content}</{name}>"
