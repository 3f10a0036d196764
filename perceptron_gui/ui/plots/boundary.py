"""Boundaries: straight ones exactly, curved ones as the contour where the score is 0."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QPainterPath

from perceptron_gui.core.analysis.polygons import clip_polygon
from perceptron_gui.core.numbers.arrays import Floats
from perceptron_gui.ui.plots.ink import Ink, Role, Same, polygon
from perceptron_gui.ui.plots.picture import Note

_COMPASS = ("right", "top right", "top", "top left", "left", "bottom left", "bottom", "bottom right")


@dataclass(frozen=True)
class Pen:
    """How a boundary is drawn, and the label that goes beside it."""

    role: Role = "ink"
    width: float = 2.5
    dash: Sequence[float] = ()
    alpha: float = 1
    label: str = ""


@dataclass(frozen=True)
class Straight:
    """A boundary that is a straight line on the canvas."""

    line: Floats
    """Bias, across, up."""

    def tint(self, ink: Ink) -> None:
        """Fill each side of the line with the tint of the class that it predicts."""
        line = ink.in_pixels(self.line)
        for side, role in ((1, "plus_tint"), (-1, "minus_tint")) if line.any() else ():
            ink.style(None, fill=role).drawPolygon(polygon(clip_polygon(ink.frame, (side * line).tolist())))

    def trace(self, ink: Ink, pen: Pen) -> Floats | None:
        """Draw the line. Returns pixels on it that would suit a label, or None if it is out of sight."""
        if (ends := ink.crossing(self.line)) is None:
            return None
        ink.stroke(ends[0], ends[1], pen.role, pen.width, pen.dash, pen.alpha)
        ends = ends[np.argsort(ends[:, 1])]
        return ends[0] + np.outer([0.16, 0.84, 0.26, 0.74, 0.36, 0.64, 0.5], ends[1] - ends[0])

    def sides(self, ink: Ink, pixels: Floats) -> Floats:
        """The sign of the score at each pixel."""
        line = ink.in_pixels(self.line)
        return np.sign(line[0] + pixels @ line[1:])

    def whereabouts(self, ink: Ink) -> str:
        """A sentence on where the line is if it is out of sight; else an empty string."""
        if not self.line[1:].any() or ink.crossing(self.line) is not None:
            return ""
        across, up = -self.sides(ink, ink.frame.mean(axis=0)) * self.line[1:]
        way = _COMPASS[round(math.atan2(up, across) / math.pi * 4) % 8]
        return f"The line is out of sight, beyond the {way}"


@dataclass(frozen=True)
class Curved:
    """A boundary of any shape, found as the contour where a grid of scores is 0."""

    scores: Callable[[Floats], Floats]
    """Of places on the canvas."""
    identity: Sequence[object]
    """While these are the same objects, the curve is the same."""
    cost: int = 1
    """Roughly how many operations one score takes."""

    def _contour(self, ink: Ink) -> tuple[QPainterPath, list[Floats], bool]:
        def make() -> tuple[QPainterPath, list[Floats], bool]:
            import contourpy  # only curves need it

            samples = min(16_000, max(1_500, 1_200_000 // self.cost)) * (4 if ink.vector else 1)
            cell = math.sqrt(ink.width * ink.height / samples)
            x, y = (np.linspace(0, side, 2 + round(side / cell)) for side in (ink.width, ink.height))
            scores = self.scores(ink.places(np.column_stack([np.tile(x, len(y)), np.repeat(y, len(x))])))
            field = contourpy.contour_generator(
                x, y, scores.reshape(len(y), len(x)), fill_type="OuterOffset", line_type="Separate"
            )
            positive = QPainterPath()
            for points, offsets in zip(*field.filled(0, math.inf), strict=True):
                for ring in np.split(np.asarray(points), np.asarray(offsets)[1:-1]):
                    positive.addPolygon(polygon(ring))
            return positive, [np.asarray(line) for line in field.lines(0)], bool(scores.any())

        return ink.remember(("contour", id(self.identity[0])), [Same(part) for part in self.identity], make)

    def tint(self, ink: Ink) -> None:
        """Fill each region with the tint of the class that it predicts, unless every score is 0."""
        positive, _, decided = self._contour(ink)
        if decided:
            ink.style(None, fill="minus_tint").drawRect(QRectF(0, 0, ink.width, ink.height))
            ink.style(None, fill="plus_tint").drawPath(positive)

    def trace(self, ink: Ink, pen: Pen) -> Floats | None:
        """Draw the contour. Returns pixels on it that would suit a label, or None if none is in sight."""
        lines = self._contour(ink)[1]
        painter = ink.style(pen.role, pen.width, pen.dash, pen.alpha)
        for line in lines:
            painter.drawPolyline(polygon(line))
        longest = max(lines, key=len, default=None)
        return None if longest is None else longest[[len(longest) * k // 8 for k in (2, 6, 4, 1, 7)]]

    def sides(self, ink: Ink, pixels: Floats) -> Floats:
        """The sign of the score at each pixel."""
        return np.sign(self.scores(ink.places(pixels)))

    def whereabouts(self, ink: Ink) -> str:
        """A sentence to say so if no boundary is in sight; else an empty string."""
        return "" if self._contour(ink)[1] else "No boundary is in sight"


Shape = Straight | Curved


@dataclass(frozen=True)
class Tint:
    """A mark that colours the background by the class that is predicted there."""

    shape: Shape

    def draw(self, ink: Ink) -> None:
        """Fill both sides of the boundary, without smoothing."""
        ink.smooth(False)
        self.shape.tint(ink)
        ink.smooth(True)


@dataclass(frozen=True)
class Boundary:
    """A mark for one boundary, straight or curved."""

    shape: Shape
    pen: Pen = Pen()

    def draw(self, ink: Ink) -> None:
        """Trace the boundary, and put the pen's label beside it."""
        spots = self.shape.trace(ink, self.pen)
        if spots is not None and self.pen.label:
            ink.label(spots, self.pen.label, self.pen.role, 3, 12, backing="paper")


@dataclass(frozen=True)
class Fan:
    """Many faint straight lines."""

    lines: Sequence[Floats]
    role: Role
    alpha: float

    def draw(self, ink: Ink) -> None:
        """Draw the lines that are in sight, one pixel wide."""

        def make() -> list[QLineF]:
            return [QLineF(*ends.ravel()) for ends in map(ink.crossing, self.lines) if ends is not None]

        pieces = ink.remember(("fan", self.role), Same(self.lines), make)
        ink.style(self.role, 1 / ink.scale / max(1, ink.ratio), alpha=self.alpha).drawLines(pieces)


@dataclass(frozen=True)
class SideNames:
    """Says what each side predicts, in a corner that is on it, and why no line shows if none does."""

    shape: Shape
    names: tuple[str, str]
    missing: str | None

    def draw(self, ink: Ink) -> None:
        """Write each class in a corner where it is predicted, and at the top why no line shows."""
        corners = np.array([(1, 0), (0, 1), (0, 0), (1, 1)])
        inset = np.array([50, 14]) * ink.scale
        sides = self.shape.sides(ink, inset + corners * ((ink.width, ink.height) - 2 * inset)).tolist()
        for side, name, role in zip((-1, 1), self.names, ("minus", "plus"), strict=True):
            if side in sides:
                across, down = corners[sides.index(side)].tolist()
                Note(f"predicts {name}", (across, down), role, bold=True).draw(ink)
        if why := self.missing or self.shape.whereabouts(ink):
            Note(why, (0.5, 0), "ink", line=int(ink.width < 760 * ink.scale)).draw(ink)
