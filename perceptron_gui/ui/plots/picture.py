"""A picture is a list of marks, drawn in order. These are the plain ones."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Protocol

import numpy as np

from perceptron_gui.core.analysis.polygons import clip_polygon
from perceptron_gui.core.numbers.arrays import Box, Floats
from perceptron_gui.ui.plots.axes import Axes
from perceptron_gui.ui.plots.plotter import LegendEntry, Pen, Plotter, Style
from perceptron_gui.ui.plots.viewport import NO_MARGINS, Margins
from perceptron_gui.ui.theme import Role

_MOST_RINGS, _MOST_LABELS = 500, 40


class Mark(Protocol):
    """Anything that can be part of a picture."""

    def draw(self, plot: Plotter) -> None:
        """Have the plotter show this mark."""


@dataclass(frozen=True)
class Picture:
    """What a canvas shows: the marks, and the box of the plot that must be in sight."""

    camera: Box = (-1, -1, 1, 1)
    marks: Sequence[Mark] = field(default_factory=list)
    axes: Axes | None = None
    stretch: bool = False
    """Fill the plot with the camera's box, in place of keeping both scales equal."""
    margins: Margins = NO_MARGINS
    """The room that the camera's box leaves for what floats along the edges."""


@dataclass(frozen=True)
class Drawn:
    """A mark that is needed in one place only."""

    paint: Callable[[Plotter], object]

    def draw(self, plot: Plotter) -> None:
        """Call `paint` with the plotter."""
        self.paint(plot)


@dataclass(frozen=True)
class Area:
    """A convex polygon."""

    corners: Floats
    role: Role
    alpha: float = 0.16
    outline: float = 1.5

    def draw(self, plot: Plotter) -> None:
        """Fill and outline the polygon, less any part that is far out of sight."""
        corners, (left, bottom, right, top) = self.corners, plot.view.box
        x, y = right - left, top - bottom
        for edge in ((x - left, 1, 0), (right + x, -1, 0), (y - bottom, 0, 1), (top + y, 0, -1)):
            corners = clip_polygon(corners, edge)
        outline = Pen(self.role, self.outline) if self.outline else None
        plot.region(plot.view.pixels(corners), self.role, self.alpha, outline)


@dataclass(frozen=True)
class Polyline:
    """A line through some places, in order."""

    places: Floats
    pen: Pen

    def draw(self, plot: Plotter) -> None:
        """Join each place to the next with a straight line."""
        pixels = plot.view.pixels(self.places)
        if len(pixels) == 2:
            plot.stroke(pixels[0], pixels[1], self.pen)
        else:
            plot.segments(np.repeat(pixels, 2, axis=0)[1:-1], self.pen)


@dataclass(frozen=True)
class Segments:
    """Some places, joined two by two."""

    places: Floats
    pen: Pen

    def draw(self, plot: Plotter) -> None:
        """Draw each pair's straight line."""
        plot.segments(plot.view.pixels(self.places), self.pen)


@dataclass(frozen=True)
class Rings:
    """Circles round some places, filled or not, each perhaps with a label."""

    places: Floats
    role: Role | None
    radius: float = 15
    fill: Role | None = None
    fill_alpha: float = 1
    dash: tuple[float, ...] = ()
    labels: Sequence[str] = ()
    meaning: str = ""
    """For the legend."""

    def draw(self, plot: Plotter) -> None:
        """Draw and label the circles that are in sight, up to some hundreds of them."""
        pixels, pen = (
            plot.view.pixels(self.places),
            None if self.role is None else Pen(self.role, 2, self.dash),
        )
        rows = np.flatnonzero(plot.view.inside(pixels, -20))[:_MOST_RINGS]
        plot.markers(pixels[rows], self.radius, pen, self.fill, self.fill_alpha)
        for row in rows[:_MOST_LABELS].tolist() if self.labels else ():
            plot.occupy(pixels[row], min(10, 0.7 * self.radius))
            style = Style("ink" if self.role is None else self.role, bold=True, backing="paper")
            plot.label(pixels[row], self.labels[row], style, 0.75 * self.radius + 2)
        if self.meaning and len(rows):
            plot.legend.append(
                LegendEntry(self.meaning, lambda at: plot.markers(at, 6, pen, self.fill, self.fill_alpha))
            )


@dataclass(frozen=True)
class Readout:
    """A few lines beside the pointer, about what is under it."""

    pixel: Floats
    lines: Sequence[str]

    def draw(self, plot: Plotter) -> None:
        """Write the lines on the side of the pointer where they cover least."""
        if not self.lines:
            return
        styles = [Style(bold=True, backing="paper"), *[Style("muted", 12, backing="paper")] * len(self.lines)]
        sizes = [plot.measure(line, style) for line, style in zip(self.lines, styles, strict=False)]
        width, height, gap = (
            max(size[0] for size in sizes),
            sum(size[1] + 2 for size in sizes),
            16 * plot.scale,
        )

        def write() -> None:
            x, y = plot.crowding.beside([self.pixel.tolist()], [gap], width, height)
            for number, (line, style) in enumerate(zip(self.lines, styles, strict=False)):
                plot.text(
                    (x - width / 2, y - height / 2 + sum(size[1] + 2 for size in sizes[:number])),
                    line,
                    style,
                    (0, 0),
                )

        plot.later(write)
