"""Self-contained SVG. Words stay text, so the viewer's fonts draw the Chinese and the server needs none."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape
from itertools import pairwise

from assistant.research.statistics.columns import plain
from assistant.research.statistics.notation import compact

WIDTH, MARGIN = 420, 14
INK, GREY, RULE, BLUE, ORANGE = "#1e293b", "#5b6779", "#e2e8f0", "#2563eb", "#d9620a"
_FONTS = "'PingFang SC','Microsoft YaHei','Noto Sans CJK SC',sans-serif"


@dataclass(frozen=True)
class Plot:
    title: str
    svg: str


@dataclass(frozen=True)
class Scale:
    """From values to the canvas."""

    low: float
    high: float
    start: float
    end: float

    def __call__(self, value: float) -> float:
        return self.start + (value - self.low) / (self.high - self.low) * (self.end - self.start)


class Canvas:
    """Every plot opens with its title and its sample. The top 50 units are theirs."""

    def __init__(self, title: str, sample: str) -> None:
        self._title = title
        self._parts: list[str] = []
        self.text(MARGIN, 24, title, size=15)
        self.text(MARGIN, 43, sample, colour=GREY)

    def text(
        self,
        x: float,
        y: float,
        words: str,
        *,
        size: int = 12,
        anchor: str = "start",
        colour: str = INK,
        room: float = WIDTH - 2 * MARGIN,
    ) -> None:
        # A style, because a page's own rules for text would override attributes.
        style = f"font-size:{size}px;text-anchor:{anchor};fill:{colour}"
        words = escape(_shortened(plain(words), size, room))
        self._parts.append(f'<text x="{x:.1f}" y="{y:.1f}" style="{style}">{words}</text>')

    def box(self, x: float, y: float, width: float, height: float, colour: str, opacity: float = 1) -> None:
        place = f'x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}"'
        self._parts.append(f'<rect {place} fill="{colour}" fill-opacity="{opacity:.2f}"/>')

    def line(self, points: Iterable[tuple[float, float]], colour: str = RULE, width: float = 1) -> None:
        path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
        self._parts.append(f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="{width}"/>')

    def dot(self, x: float, y: float, colour: str, radius: float = 4, opacity: float = 1) -> None:
        self._parts.append(f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius}" fill="{colour}" fill-opacity="{opacity}"/>')

    def across(self, y: float, marks: Sequence[tuple[float, str]]) -> None:
        """Labels along the bottom, thinned until they fit."""
        needed = (breadth(one + other, 11) / 2 / (right - left) for (left, one), (right, other) in pairwise(marks))
        for x, _ in marks:
            self.line([(x, y), (x, y + 4)], GREY)
        for x, label in marks[:: math.ceil(max(needed))]:
            half = breadth(label, 11) / 2
            inside = min(max(x, half), WIDTH - half)
            self.text(inside, y + 17, label, size=11, anchor="middle", colour=GREY)

    def finished(self, bottom: float, *notes: str) -> Plot:
        for note in filter(None, notes):
            bottom += 16
            self.text(MARGIN, bottom, note, size=11, colour=GREY)
        height = round(bottom + 12)
        return Plot(
            self._title,
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" role="img" font-family="{_FONTS}">'
            f'<title>{escape(plain(self._title))}</title><rect width="{WIDTH}" height="{height}" rx="6" fill="#fff"/>'
            f"{''.join(self._parts)}</svg>",
        )


def breadth(words: str, size: int) -> float:
    """A generous guess, since the font is the viewer's."""
    return size * sum(1 if not c.isascii() or c in "%@MWmw" else 0.72 if c.isupper() else 0.6 for c in words)


def ticks(low: float, high: float, most: int, steps: Sequence[float] = ()) -> list[float]:
    """Round values from `low` or below to beyond `high`, at most `most` steps apart. `steps` are tried first."""
    span = high - low if high - low > 1e-9 * abs(high) else abs(high) or 1
    power = 10.0 ** math.floor(math.log10(span / most))
    for step in (*steps, *(power * multiple for multiple in (1, 2, 5, 10, 20, 50))):
        first, last = math.floor(low / step + 1e-9), math.floor(high / step + 1e-9) + 1
        if last - first <= most:
            break
    return [float(f"{index * step:.14g}") for index in range(first, last + 1)]


def log_ticks(low: float, high: float, most: int) -> list[float]:
    """1, 3, 10, 30 from `low` or below to beyond `high`; powers of ten if those are too many."""
    powers = range(math.floor(math.log10(low)) - 1, math.floor(math.log10(high)) + 2)
    for multiples in ((1, 3), (1,)):
        every = [float(f"{multiple}e{power}") for power in powers for multiple in multiples]
        first, last = max(t for t in every if t <= low), min(t for t in every if t > high)
        if len(chosen := [tick for tick in every if first <= tick <= last]) <= most + 1:
            break
    return chosen


def labelled(scale: Scale, values: Iterable[float]) -> list[tuple[float, str]]:
    return [(scale(value), compact(value)) for value in values]


def _shortened(words: str, size: int, room: float) -> str:
    if breadth(words, size) <= room:
        return words
    words = words[: int(room)]
    while words and breadth(f"{words}…", size) > room:
        words = words[:-1]
    return f"{words}…"
