"""The legend, with its notes and colour bars."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF

from perceptron_gui.core.numbers.arrays import Floats
from perceptron_gui.ui.plots.plotter import LegendEntry, Plotter, Style
from perceptron_gui.ui.theme import Role

LEGEND_ROOM = 62
"""The pixels at the foot of a plane that its numbers and two rows of legend take."""
_ROW, _PADDING, _BAR = 19, 7, 90
_STYLE = Style("muted", 12)


@dataclass(frozen=True)
class Note:
    """A remark that goes in the legend, where it covers no data."""

    text: str

    def draw(self, plot: Plotter) -> None:
        """Ask the legend to show the text."""
        plot.legend.append(LegendEntry(self.text))


@dataclass(frozen=True)
class ColourBar:
    """An entry in the legend that says which values some shades stand for."""

    title: str
    shades: Sequence[tuple[Role, float]]
    """Colours and their strengths, from the lowest value to the highest."""
    low: str
    high: str

    def draw(self, plot: Plotter) -> None:
        """Ask the legend to show the title, and then the shades between their two values."""

        def sample(middle: Floats) -> None:
            edges = np.linspace(3 - _BAR / 2, _BAR / 2 - 3, len(self.shades) + 1)
            for (role, alpha), left, right in zip(self.shades, edges, edges[1:], strict=False):
                corners = np.array([(left, -5), (right, -5), (right, 5), (left, 5)])
                plot.region(middle + plot.scale * corners, role, alpha, smooth=False)

        plot.legend.append(LegendEntry(self.high, sample, _BAR, f"{self.title}:  {self.low}"))


@dataclass(frozen=True)
class Legend:
    """A mark that explains those drawn before it, in rows at the foot of the plot."""

    above: float = 22
    """The pixels to leave below it, which on a plane are for the numbers."""

    def draw(self, plot: Plotter) -> None:
        """Lay out the entries that the marks have asked for, each once."""
        unit = plot.scale
        left, right = 30 * unit, plot.view.clear[1, 0] - 4 * unit
        rows: list[list[tuple[LegendEntry, float]]] = []
        for entry in {entry.text: entry for entry in plot.legend}.values():
            width = plot.measure(entry.title + entry.text, _STYLE)[0] + 1
            width = min(width + unit * (2 * _PADDING + entry.sample_width * bool(entry.sample)), right - left)
            if not rows or sum(taken for _, taken in rows[-1]) + width > right - left:
                rows.append([])
            rows[-1].append((entry, width))
        for number, row in enumerate(reversed(rows)):
            width = sum(taken for _, taken in row)
            x, y = (
                (left + right - width) / 2,
                plot.view.height - unit * (self.above + _ROW * (number + 0.5)),
            )
            plot.crowding.cover(card := QRectF(x, y - _ROW * unit / 2, width, _ROW * unit))
            plot.card(card, alpha=0.85)
            for entry, taken in row:
                _draw_entry(plot, entry, x + _PADDING * unit, y, x + taken - _PADDING * unit)
                x += taken


def _draw_entry(plot: Plotter, entry: LegendEntry, x: float, y: float, end: float) -> None:
    x = plot.text((x, y), entry.title, _STYLE, (0, 0.5)).right()
    if entry.sample:
        entry.sample(np.array([x + (entry.sample_width / 2 - 2 * (not entry.title)) * plot.scale, y]))
        x += entry.sample_width * plot.scale
    plot.text((x, y), entry.text, _STYLE, (0, 0.5), room=end - x + 2)
