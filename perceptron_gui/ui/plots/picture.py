"""A picture is a list of marks, drawn in order. These are the plain ones."""

import itertools
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Protocol

import numpy as np
from PySide6.QtCore import QLineF

from perceptron_gui.core.analysis.polygons import clip_polygon
from perceptron_gui.core.document.view import Box
from perceptron_gui.core.numbers.arrays import Floats
from perceptron_gui.ui.plots.ink import Ink, Role, polygon


class Mark(Protocol):
    """Anything that can be part of a picture."""

    def draw(self, ink: Ink) -> None:
        """Draw this mark with the ink of one paint."""


@dataclass(frozen=True)
class Picture:
    """What a canvas shows: the marks, and the box of the plot that must be in sight."""

    camera: Box = (-1, -1, 1, 1)
    marks: Sequence[Mark] = field(default_factory=list)
    axes: tuple[str, str] | None = None
    """The names of the axes, or None for no axes."""
    stretch: bool = False
    """Fill the plot with the camera's box, in place of keeping both scales equal."""


@dataclass(frozen=True)
class Drawn:
    """A mark that is needed in one place only."""

    paint: Callable[[Ink], None]

    def draw(self, ink: Ink) -> None:
        """Call `paint` with the ink."""
        self.paint(ink)


@dataclass(frozen=True)
class Area:
    """A convex polygon."""

    corners: Floats
    role: Role
    alpha: float = 0.16
    outline: float = 1.5

    def draw(self, ink: Ink) -> None:
        """Fill and outline the polygon, less any part that is far out of sight."""
        corners, (left, bottom, right, top) = self.corners, ink.box
        x, y = right - left, top - bottom
        for edge in ((x - left, 1, 0), (right + x, -1, 0), (y - bottom, 0, 1), (top + y, 0, -1)):
            corners = clip_polygon(corners, edge)
        painter = ink.style(
            self.role if self.outline else None, self.outline, fill=self.role, fill_alpha=self.alpha
        )
        painter.drawPolygon(polygon(ink.pixels(corners)))


@dataclass(frozen=True)
class Polyline:
    """A line through some places, in order."""

    places: Floats
    role: Role
    width: float = 1.5
    alpha: float = 1

    def draw(self, ink: Ink) -> None:
        """Join each place to the next with a straight line."""
        pixels = ink.pixels(self.places).tolist()
        if len(pixels) == 2:
            ink.stroke(pixels[0], pixels[1], self.role, self.width, alpha=self.alpha)
        else:  # Qt is far slower on one long line that crosses itself than on its pieces
            pieces = [QLineF(*a, *b) for a, b in itertools.pairwise(pixels)]
            ink.style(self.role, self.width, alpha=self.alpha).drawLines(pieces)


@dataclass(frozen=True)
class Rings:
    """Circles round some places, filled or not, each perhaps with a label."""

    places: Floats
    role: Role | None
    radius: float = 15
    fill: Role | None = None
    fill_alpha: float = 1
    dash: Sequence[float] = ()
    labels: Sequence[str] = ()

    def draw(self, ink: Ink) -> None:
        """Draw and label the circles that are in sight, up to 500 of them."""
        pixels = ink.pixels(self.places)
        rows = np.flatnonzero(ink.inside(pixels, -20))[:500].tolist()
        ink.style(self.role, 2, self.dash, fill=self.fill, fill_alpha=self.fill_alpha)
        for row in rows:
            ink.circle(pixels[row], self.radius)
        for row in rows if self.labels else ():
            ink.occupy(pixels[row], min(10, 0.7 * self.radius))
            role = "ink" if self.role is None else self.role
            ink.label(pixels[row], self.labels[row], role, 0.75 * self.radius + 2, backing="paper")


@dataclass(frozen=True)
class Note:
    """Text in a corner, at an edge or in the middle: `where` runs from (0, 0) at the top left to (1, 1)."""

    text: str
    where: tuple[float, float]
    role: Role = "muted"
    size: float = 12
    bold: bool = False
    line: int = 0
    """How many lines of text further from the edge."""

    def draw(self, ink: Ink) -> None:
        """Write the text on a backing, a little in from the edges."""
        across, down = self.where
        inset = 6 + self.line * 21 * ink.scale
        at = 10 + across * (ink.width - 20), inset + down * (ink.height - 2 * inset)
        ink.text(at, self.text, self.role, self.where, self.size, self.bold, backing="paper")


def axis_names(across: str, up: str, note: str = "") -> Mark:
    """Beside the middle of each edge, which leaves the corners free."""

    def draw(ink: Ink) -> None:
        ink.text(
            (ink.width / 2, ink.height - 3), across, "muted", (0.5, 1), backing="paper", room=ink.width / 2
        )
        if len(up) <= 3:
            ink.text((6, ink.height / 2), up, "muted", (0, 0.5), backing="paper" if up else None)
        else:
            ink.painter.save()
            ink.painter.rotate(-90)
            ink.text((-ink.height / 2, 3), up, "muted", (0.5, 0), backing="paper", room=0.7 * ink.height)
            ink.painter.restore()
        if note:
            Note(note, (0.5, 1), line=1).draw(ink)

    return Drawn(draw)
