"""Drawing SVG. It uses attributes and never styles, so that a strict content security policy allows it."""

from __future__ import annotations

import re
from dataclasses import dataclass
from itertools import count
from xml.etree.ElementTree import Element, SubElement, tostring

from rich.cells import cell_len, set_cell_size

from modwright import render

WIDTH = 720
LETTER = 7
"""A generous width for one terminal cell of text."""
INK, GRID = "currentColor", "#8884"
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#7f7f7f", "#8c564b")
_UNWRITABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def writable(text: object, lang: str = "en") -> str:
    """Text with what XML forbids, or what would reorder the page, spelled out."""
    return _UNWRITABLE.sub(lambda match: match[0].encode("unicode_escape").decode(), render(text, lang))


@dataclass(frozen=True)
class Scale:
    low: float
    high: float
    start: float
    end: float

    def __call__(self, value: float) -> float:
        share = (value - self.low) / (self.high - self.low) if self.high != self.low else 0.5
        return self.start + (self.end - self.start) * share

    def ticks(self, most: int = 8) -> range:
        steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
        step = next(step for step in steps if (self.high - self.low) / step <= most)
        return range(int(-(-self.low // step)) * step, int(self.high) + 1, step)


class Canvas:
    def __init__(self, kind: str, title: object, lang: str) -> None:
        self.lang = lang
        self.root = Element("svg", {"xmlns": "http://www.w3.org/2000/svg", "role": "img", "data-chart": kind})
        self.root.attrib |= {"font-family": "system-ui, sans-serif", "font-size": "12"}
        SubElement(self.root, "title").text = writable(title, lang)
        self.text(title, 0, 16, room=WIDTH - 40, font_size=14, font_weight=600)

    def add(self, tag: str, **attributes: object) -> Element:
        shown = {
            name.replace("_", "-"): f"{value:.1f}" if isinstance(value, float) else writable(value, self.lang)
            for name, value in attributes.items()
        }
        return SubElement(self.root, tag, shown)

    def mark(self, tag: str, data: tuple[object, object, int], tip: str, **attributes: object) -> None:
        """A shape that stands for a value, and says which."""
        x, y, value = data
        element = self.add(tag, data_x=x, data_y=y, data_v=value, **attributes)
        SubElement(element, "title").text = writable(tip, self.lang)

    def text(
        self, words: object, x: float, y: float, anchor: str = "start", room: float = WIDTH, **more: object
    ) -> None:
        text, cells = writable(words, self.lang), int(room // LETTER)
        if cell_len(text) > cells:
            text = set_cell_size(text, max(1, cells - 1)).rstrip() + "…"
        self.add("text", x=x, y=y, text_anchor=anchor, **{"fill": INK, **more}).text = text

    def line(self, x1: float, y1: float, x2: float, y2: float, stroke: str = GRID, **more: object) -> None:
        self.add("line", x1=x1, y1=y1, x2=x2, y2=y2, stroke=stroke, **more)

    def room_for(self, words: object) -> int:
        return min(260, LETTER * cell_len(writable(words, self.lang)))

    def legend(self, entries: list[tuple[object, str, float]], left: float, y: float) -> float:
        """Swatches in rows, each a name, a colour and an opacity. Returns the last row's y."""
        x = left
        for name, colour, opacity in entries:
            if x + self.room_for(name) + 18 > WIDTH:
                x, y = left, y + 18
            self.add("rect", x=x, y=y - 10, width=12, height=12, fill=colour, fill_opacity=str(opacity))
            self.text(name, x + 17, y, room=self.room_for(name))
            x += self.room_for(name) + 34
        return y

    def finish(self, height: float) -> str:
        self.root.attrib |= {"viewBox": f"0 0 {WIDTH} {height:.0f}", "width": str(WIDTH)}
        return tostring(self.root, encoding="unicode")
