"""Plots as SVG text. Each needs no style sheet, so it can stand in a page or in a file of its own."""

import math
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape
from itertools import cycle

# Told apart by lightness as well as by hue.
COLOURS = ("#1f5fbf", "#d9730d", "#188a66", "#8a4fbf")
_INK, _MUTED, _GRID = "#1c2430", "#5d6878", "#e3e7ed"

WIDTH, HEIGHT = 340, 270
_LEFT, _RIGHT, _TOP, _BOTTOM = 48, 322, 52, 228
_CELL = 28
_LETTER = 6.3  # A generous mean width at 11 px; an SVG cannot measure its text.
_LONGEST = 26


@dataclass(frozen=True, slots=True)
class Axis:
    title: str
    ticks: Sequence[float]  # The first and the last are its ends.
    format: str = "g"

    def place(self, value: float, start: float, end: float) -> float:
        low, high = self.ticks[0], self.ticks[-1]
        return round(start + (end - start) * (value - low) / (high - low), 1)


@dataclass(frozen=True, slots=True)
class Series:
    name: str
    points: Sequence[tuple[float, float]]
    sizes: Sequence[int] = ()  # How many items each point stands for; its dot grows with that.
    guide: bool = False  # A dashed line to compare with, not a measurement.


def share_axis(title: str, lowest: float = 0) -> Axis:
    """Return an axis of percentages in round steps, from `lowest` or below up to 100."""
    step = next(step for step in (2, 5, 10, 20) if 100 - 5 * step <= 100 * lowest or step == 20)
    return Axis(title, [percent / 100 for percent in range(100 - 5 * step, 101, step)], ".0%")


def line_plot(title: str, x: Axis, y: Axis, series: Sequence[Series]) -> str:
    parts = [_text(0, 14, title, f'font-size="13" font-weight="600" fill="{_INK}"'), *_axes(x, y)]
    colours, left = cycle(COLOURS), 0.0
    for line in series:
        colour = _MUTED if line.guide else next(colours)
        stroke = f'fill="none" stroke="{colour}" ' + (
            'stroke-dasharray="4 3"' if line.guide else 'stroke-width="2"'
        )
        places = [(x.place(a, _LEFT, _RIGHT), y.place(b, _BOTTOM, _TOP)) for a, b in line.points]
        parts += [
            f'<polyline points="{" ".join(f"{a},{b}" for a, b in places)}" {stroke}/>',
            f'<path d="M{left:g} 31h16" {stroke}/>',
            _text(left + 21, 35, line.name),
        ]
        left += 33 + _width(line.name)
        if not line.guide:
            radii = [2 + 5 * math.sqrt(size / max(line.sizes)) for size in line.sizes] or [3] * len(places)
            parts += (
                f'<circle cx="{cx}" cy="{cy}" r="{radius:.1f}" fill="{colour}">'
                f"<title>{escape(line.name)}: {b:.3f} at {a:{x.format}}</title></circle>"
                for (cx, cy), (a, b), radius in zip(places, line.points, radii, strict=True)
            )
    return _svg(title, WIDTH, HEIGHT, parts)


def _axes(x: Axis, y: Axis) -> Iterator[str]:
    for tick in y.ticks:
        place = y.place(tick, _BOTTOM, _TOP)
        yield f'<path d="M{_LEFT} {place}H{_RIGHT}" stroke="{_GRID}"/>'
        yield _text(_LEFT - 7, place + 4, format(tick, y.format), 'text-anchor="end"')
    for tick in x.ticks:
        place = x.place(tick, _LEFT, _RIGHT)
        yield f'<path d="M{place} {_BOTTOM}v4" stroke="{_MUTED}"/>'
        yield _text(place, _BOTTOM + 17, format(tick, x.format), 'text-anchor="middle"')
    yield _text((_LEFT + _RIGHT) / 2, _BOTTOM + 36, x.title, 'text-anchor="middle"')
    yield _text(-(_TOP + _BOTTOM) / 2, 9, y.title, 'text-anchor="middle" transform="rotate(-90)"')


def heat_map(title: str, rows: Sequence[str], columns: Sequence[str], counts: Sequence[Sequence[int]]) -> str:
    """Shade each count by its share of its row. The diagonal has a colour of its own."""
    left = 12 + max(_width(_short(name)) for name in rows)
    reach = max(_width(_short(name)) for name in columns)
    top = 16 + reach * math.sin(math.radians(55))
    parts = []
    for place, name in enumerate(columns):
        turn = f'transform="translate({left + (place + 0.6) * _CELL:g} {top - 6:g}) rotate(-55)"'
        parts.append(_text(0, 0, _short(name), turn, name))
    for row, (name, cells) in enumerate(zip(rows, counts, strict=True)):
        y = top + row * _CELL
        parts.append(_text(left - 8, y + 18, _short(name), 'text-anchor="end"', name))
        for column, count in enumerate(cells):
            colour = COLOURS[0] if row == column else COLOURS[1]
            tip = f"{name} → {columns[column]}: {count:,}"
            parts.append(_cell(left + column * _CELL, y, count, count / max(sum(cells), 1), colour, tip))
    width = left + len(columns) * _CELL + reach * math.cos(math.radians(55))
    return _svg(title, width, top + len(rows) * _CELL, parts)


def _cell(x: float, y: float, count: int, share: float, colour: str, tip: str) -> str:
    box = f'<rect x="{x:g}" y="{y:g}" width="{_CELL - 2}" height="{_CELL - 2}" rx="3"'
    if not count:
        return f'{box} fill="#f4f6f9"/>'
    ink = "#fff" if share > 0.6 and colour == COLOURS[0] else _INK
    figure = str(count) if count < 10_000 else f"{count // 1000}k"
    number = _text(x + _CELL / 2 - 1, y + 16.5, figure, f'text-anchor="middle" font-size="9.5" fill="{ink}"')
    fill = f'fill="{colour}" fill-opacity="{0.14 + 0.86 * share:.2f}"'
    return f"<g><title>{escape(tip)}</title>{box} {fill}/>{number}</g>"


def side_by_side(title: str, plots: Sequence[str], columns: int) -> str:
    """Lay out line plots in a grid, on a white ground."""
    gap = 20
    parts = ['<rect width="100%" height="100%" fill="#fff"/>']
    for place, plot in enumerate(plots):
        row, column = divmod(place, columns)
        parts.append(
            f'<g transform="translate({gap + column * (WIDTH + gap)} {gap + row * (HEIGHT + gap)})">{plot}</g>'
        )
    rows = math.ceil(len(plots) / columns)
    return _svg(title, gap + columns * (WIDTH + gap), gap + rows * (HEIGHT + gap), parts)


def _width(text: str) -> float:
    return _LETTER * sum(
        1.8 if c in "MW" or unicodedata.east_asian_width(c) in "WF" else 1.25 if c.isupper() else 1
        for c in text
    )


def _short(text: str) -> str:
    """Cut out the middle: long labels of one vocabulary tend to begin alike."""
    return text if len(text) <= _LONGEST else f"{text[: _LONGEST - 11]}…{text[-10:]}"


def _text(x: float, y: float, text: str, attributes: str = "", tip: str = "") -> str:
    title = f"<title>{escape(tip)}</title>" if tip not in ("", text) else ""
    return f'<text x="{x:g}" y="{y:g}" {attributes}>{title}{escape(text)}</text>'


def _svg(title: str, width: float, height: float, parts: Sequence[str]) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="{escape(title)}" width="{width:.0f}" '
        f'height="{height:.0f}" viewBox="0 0 {width:.0f} {height:.0f}" font-family="system-ui, sans-serif" '
        f'font-size="11" fill="{_MUTED}">\n' + "\n".join(parts) + "\n</svg>"
    )
