"""Boundaries: straight ones exactly, curved ones as the contour where the score is 0."""

import itertools
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from perceptron_gui.core.analysis.polygons import clip_polygon
from perceptron_gui.core.numbers.arrays import Floats
from perceptron_gui.ui.plots.axes import tick_text
from perceptron_gui.ui.plots.contours import Contours, joined
from perceptron_gui.ui.plots.legend import ColourBar
from perceptron_gui.ui.plots.plotter import LegendEntry, Pen, Plotter, Same, Style
from perceptron_gui.ui.theme import Role

BOUNDARY = Pen("ink", 2.5)
_COMPASS = ("right", "top right", "top", "top left", "left", "bottom left", "bottom", "bottom right")
_ALONG = np.array(
    [0.24, 0.76, 0.17, 0.83, 0.32, 0.68, 0.11, 0.89, 0.4, 0.6, 0.5]
)  # where on a line a label may go
_STRENGTHS = (0.07, 0.15, 0.24, 0.34, 0.45)
_SHADES = [*(("minus", each) for each in reversed(_STRENGTHS)), *(("plus", each) for each in _STRENGTHS)]


@dataclass(frozen=True)
class Straight:
    """A boundary that is a straight line on the plot."""

    line: Floats
    """Bias, across, up."""

    def tint(self, plot: Plotter) -> None:
        """Fill each side of the line with the tint of the class that it predicts."""
        line = plot.view.in_pixels(self.line)
        for side, role in ((1, "plus_tint"), (-1, "minus_tint")) if line.any() else ():
            plot.region(clip_polygon(plot.view.corners, (side * line).tolist()), role, smooth=False)

    def trace(self, plot: Plotter, pen: Pen) -> bool:
        """Draw the line. Returns whether it is in sight."""
        if (ends := plot.view.crossing(self.line)) is not None:
            plot.stroke(ends[0], ends[1], pen)
        return ends is not None

    def spots(self, plot: Plotter) -> Floats | None:
        """Pixels on the line that would suit a label, or None if it is out of sight."""
        if (ends := plot.view.crossing(self.line)) is None:
            return None
        first, last = ends[np.argsort(ends[:, 1])]
        return np.asarray(first + np.outer(_ALONG, last - first))

    def sides(self, plot: Plotter, pixels: Floats) -> Floats:
        """The sign of the score at each pixel."""
        line = plot.view.in_pixels(self.line)
        return np.sign(line[0] + pixels @ line[1:])

    def whereabouts(self, plot: Plotter) -> str:
        """A sentence on where the line is if it is out of sight; else an empty string."""
        if not self.line[1:].any() or plot.view.crossing(self.line) is not None:
            return ""
        across, down = -self.sides(plot, plot.view.corners.mean(axis=0)) * plot.view.in_pixels(self.line)[1:]
        way = _COMPASS[round(math.atan2(-down, across) / math.pi * 4) % 8]
        return f"The line is out of sight, beyond the {way}"


@dataclass(frozen=True)
class Curved:
    """A boundary of any shape, found as the contour where a grid of scores is 0."""

    scores: Callable[[Floats], Floats]
    """Of places on the plot."""
    identity: Sequence[object]
    """While these are the same objects, the curve is the same."""
    cost: int = 1
    """Roughly how many operations one score takes."""
    shade_to: float = 0
    """If above 0, the tints deepen with the score, up to about this."""

    def _remember(self, plot: Plotter, name: str, make: Callable[[Contours], list[Floats]]) -> list[Floats]:
        key, own = [Same(part) for part in self.identity], id(self.identity[0])
        contours = plot.remember(("scores", own), key, lambda: Contours.over(plot, self.scores, self.cost))
        return plot.remember((name, own), key, lambda: make(contours) if contours.values.any() else [])

    def _lines(self, plot: Plotter) -> list[Floats]:
        return self._remember(plot, "lines", lambda contours: contours.lines(0))

    def tint(self, plot: Plotter) -> None:
        """Fill each region with the tint of the class that it predicts, unless every score is 0."""
        step = float(f"{self.shade_to / len(_STRENGTHS):.2g}")
        count = len(_STRENGTHS) if step > 1e-300 else 1
        levels = [-math.inf, *(step * k for k in range(1 - count, count)), math.inf]
        bands = self._remember(
            plot, "bands", lambda each: [each.band(*pair) for pair in itertools.pairwise(levels)]
        )
        shades = _SHADES if count > 1 else [("minus_tint", 1), ("plus_tint", 1)]
        for band, (role, strength) in zip(bands, shades, strict=False):
            plot.region(band, role, strength, smooth=False)
        if bands and count > 1:
            far = float(f"{levels[-2]:.3g}")
            ColourBar("score", _SHADES, f"< {tick_text(-far)}", f"> {tick_text(far)}").draw(plot)

    def trace(self, plot: Plotter, pen: Pen) -> bool:
        """Draw the contour. Returns whether any of it is in sight."""
        plot.line(joined(lines := self._lines(plot)), pen)
        for line in lines:
            plot.crowding.take_pixels(line)
        return bool(lines)

    def spots(self, plot: Plotter) -> Floats | None:
        """Pixels on the contour that would suit a label, or None if none is in sight."""
        longest = max(self._lines(plot), key=len, default=None)
        return None if longest is None else longest[(_ALONG * len(longest)).astype(int)]

    def sides(self, plot: Plotter, pixels: Floats) -> Floats:
        """The sign of the score at each pixel."""
        return np.sign(self.scores(plot.view.places(pixels)))

    def whereabouts(self, plot: Plotter) -> str:
        """A sentence to say so if no boundary is in sight; else an empty string."""
        return "" if self._lines(plot) else "No boundary is in sight"


Shape = Straight | Curved


@dataclass(frozen=True)
class Tint:
    """A mark that colours the background by the class that is predicted there."""

    shape: Shape

    def draw(self, plot: Plotter) -> None:
        """Fill both sides of the boundary."""
        self.shape.tint(plot)


@dataclass(frozen=True)
class Boundary:
    """A mark for one boundary, straight or curved."""

    shape: Shape
    pen: Pen = BOUNDARY
    label: str = ""
    meaning: str = ""
    """For the legend."""

    def draw(self, plot: Plotter) -> None:
        """Trace the boundary, and put its label beside it."""
        if not self.shape.trace(plot, self.pen):
            return
        if self.label:
            _name(plot, self.shape, self.label, Style(self.pen.role, 12, bold=True, backing="paper"))
        if self.meaning:
            reach = np.array([(-8, 0), (8, 0)]) * plot.scale
            plot.legend.append(LegendEntry(self.meaning, lambda at: plot.line(at + reach, self.pen)))


@dataclass(frozen=True)
class Equation:
    """A mark that writes a boundary's equation along it."""

    shape: Shape
    text: str
    in_full: Callable[[], str]

    def draw(self, plot: Plotter) -> None:
        """A long one is set smaller."""
        _name(
            plot,
            self.shape,
            self.text,
            Style(size=15 if len(self.text) < 24 else 13, maths=True),
            self.in_full,
        )


def _name(plot: Plotter, shape: Shape, text: str, style: Style, tip: Callable[[], str] | None = None) -> None:
    """Write along the clearest stretch of a line. Beside a curve, or if it would be cut off, write level."""
    if (spots := shape.spots(plot)) is None:
        return

    def write() -> None:
        if isinstance(shape, Curved) or len(text) <= 2 or not _write_along(plot, spots, text, style, tip):
            plot.label(spots, text, replace(style, backing="paper"), 4, tip=tip)

    plot.later(write)


def _write_along(
    plot: Plotter, spots: Floats, text: str, style: Style, tip: Callable[[], str] | None
) -> bool:
    width, height = plot.measure(text, style)
    first, last = sorted(spots[:2].tolist(), key=lambda end: (round(end[0], 6), -end[1]))
    along = np.subtract(last, first) / math.dist(first, last)
    above = np.array([along[1], -along[0]]) * (height / 2 + 3 * plot.scale)
    lengthwise = np.linspace(-0.5, 0.5, 2 + round(width / 3 / plot.scale))[:, None, None] * width * along
    letters = (lengthwise + np.outer([-0.35, 0.1, 0.55], above)).reshape(-1, 2)  # pixels all over the text
    middles = (spots[:, None] + (above, -above)).reshape(-1, 2)
    costs = plot.crowding.costs(middles[:, None] + letters)
    best = middles[number := costs.sum(axis=1).argmin()]
    if costs[number].any():  # with a digit hidden or struck through, it would say something else
        return False
    plot.text(best, text, style, degrees=math.degrees(math.atan2(along[1], along[0])))
    plot.crowding.take_pixels(covered := best + letters)
    plot.tips += [(QRectF(QPointF(*covered.min(axis=0)), QPointF(*covered.max(axis=0))), tip)] if tip else []
    return True


@dataclass(frozen=True)
class Fan:
    """Many faint straight lines."""

    lines: Sequence[Floats]
    role: Role
    alpha: float

    def draw(self, plot: Plotter) -> None:
        """Draw the lines that are in sight, one pixel wide."""

        def make() -> Floats:
            return np.array([ends for ends in map(plot.view.crossing, self.lines) if ends is not None])

        plot.segments(
            plot.remember(("fan", self.role), Same(self.lines), make),
            Pen(self.role, 1 / plot.scale, alpha=self.alpha),
        )


# Where the name of a side may stand, the best first, in shares of the plot from its top left.
_SPOTS = np.array(
    [(1, 0), (0, 1), (0, 0), (1, 1), (0.5, 0), (0.5, 1), (0, 0.85), (0.8, 0.85), (0, 0.5), (1, 0.5)]
)
_CORNERS = np.array([(-1, -1), (1, 1), (-1, 1), (1, -1), (0, 0)])
_INSETS = np.array([(4, 0), (-26, 0)])


@dataclass(frozen=True)
class SideNames:
    """Says what each side predicts, near an edge that is on it, and why no line shows if none does."""

    shape: Shape
    names: tuple[str, str]
    missing: str | None

    def draw(self, plot: Plotter) -> None:
        """Write each class in the clearest corner, or by an edge, that lies wholly on its side."""
        plot.later(partial(self._write, plot), optional=True)
        if why := self.missing or self.shape.whereabouts(plot):
            plot.legend.append(LegendEntry(why))

    def _write(self, plot: Plotter) -> None:
        texts, style = [f"predicts {name}" for name in self.names], Style(size=12, bold=True)
        half = np.max([plot.measure(text, style) for text in texts], axis=0) / 2 + 6 * plot.scale
        first, last = plot.view.clear + np.array([half, -half]) + plot.scale * _INSETS
        spots = first + _SPOTS * (last - first)
        sides = self.shape.sides(plot, (spots[:, None] + half * _CORNERS).reshape(-1, 2)).reshape(
            len(spots), -1
        )
        for side, text, role in zip((-1, 1), texts, ("minus", "plus"), strict=True):
            if spot := plot.crowding.clearest(spots[(sides == side).all(axis=1)].tolist(), *half.tolist()):
                plot.text(spot, text, replace(style, role=role))
