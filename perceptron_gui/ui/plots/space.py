"""Points and a plane in three dimensions, projected with numpy, since OpenGL is not always there."""

import functools
import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from perceptron_gui.core.analysis.polygons import clip_polygon, cut
from perceptron_gui.core.numbers.arrays import Floats
from perceptron_gui.ui.plots.axes import tick_text
from perceptron_gui.ui.plots.boundary import BOUNDARY
from perceptron_gui.ui.plots.cloud import Cloud
from perceptron_gui.ui.plots.grid import grid_step, ticks
from perceptron_gui.ui.plots.picture import Area, Drawn, Mark, Polyline, Rings, Segments
from perceptron_gui.ui.plots.plotter import Pen, Plotter, Style
from perceptron_gui.ui.plots.viewport import Viewport
from perceptron_gui.ui.theme import class_role

Turn = tuple[float, float]
"""Degrees around the upright axis, and above the floor."""
CAMERA = (-1.7, -1.4, 1.7, 1.3)
USUAL_TURN = 25.0, 18.0
_FILL = 0.8  # of the cube, which runs from −1 to 1
_SQUARE = np.array([(-1.0, -1), (1, -1), (1, 1), (-1, 1)])
_MOST_STALKS = 120


def _directions(turns: Floats) -> tuple[Floats, Floats]:
    """For each turn: the way to the viewer, and the two directions that run across the screen and up it."""
    around, above = np.radians(turns).T
    right = np.stack([np.cos(around), np.sin(around), 0 * around], axis=-1)
    towards = np.stack(
        [np.sin(around) * np.cos(above), -np.cos(around) * np.cos(above), np.sin(above)], axis=-1
    )
    return towards, np.stack([right, np.cross(towards, right)], axis=-1)


class Cube:
    """The cube that some points are scaled into, with a scale for each axis and its floor at height 0."""

    def __init__(self, points: Floats, tall: float = 1) -> None:
        """A cube that is less `tall` is a flatter box."""
        self.reach = np.array([1, 1, tall])
        self.low, self.high = points.min(axis=0), points.max(axis=0)
        self.low[2], self.high[2] = min(self.low[2], 0), max(self.high[2], 0)
        sizes = self.high - self.low
        self._centre, self._half = (
            (self.low + self.high) / 2,
            np.where(sizes > 1e-100, sizes, 2) / 2 / _FILL / self.reach,
        )
        self.floor = float(self.scaled(np.zeros(3))[2])

    def scaled(self, points: Floats) -> Floats:
        """Where some points lie in the cube."""
        return np.asarray((points - self._centre) / self._half)

    def plane(self, weights: Floats) -> Floats:
        """A plane's bias and normal, for scores worked out in the cube, and scaled to a safe size."""
        weights = weights / (np.abs(weights).max() or 1)
        return np.array([weights[0] + weights[1:] @ self._centre, *(weights[1:] * self._half)])

    def section(self, weights: Floats) -> Floats:
        """The corners of the part of a plane that lies inside the cube."""
        bias, normal = (plane := self.plane(weights))[0], plane[1:]
        if not (size := np.abs(normal).max()) or abs(bias) > 3 * size:
            return np.empty((0, 3))
        bias, normal = bias / size, normal / size
        _, first, second = np.linalg.svd(normal[None])[2]
        centre = -bias * normal / (normal @ normal)
        corners = [(centre + 4 * reach).tolist() for reach in (first, second, -first, -second)]
        for axis, side in itertools.product(range(3), (-1, 1)):
            corners = cut(corners, [self.reach[axis] + side * corner[axis] for corner in corners])
        return np.array(corners).reshape(-1, 3)

    def revealing_turn(self, points: Floats, weights: Floats) -> Turn:
        """The turn that shows a plane nearly edge-on, with the points on either side clear of one another."""
        turns = np.array(list(itertools.product(range(-180, 180, 5), range(4, 40, 2))), dtype=np.float64)
        (towards, screens), normal = _directions(turns), self.plane(weights)[1:]
        tilt = np.abs(towards @ normal) / (np.linalg.norm(normal) or 1)
        some = np.unique(self.scaled(points[:8]), axis=0)
        gaps = np.array([one - other for one, other in itertools.combinations(some, 2)] or [np.ones(3)])
        spread = np.linalg.norm(gaps @ screens, axis=-1).min(axis=-1).clip(max=0.6)
        square_on = np.abs((turns[:, 0] + 45) % 90 - 45) < 20  # to a face of the cube, which then looks flat
        strangeness = np.abs(turns - USUAL_TURN) @ (0.0003, 0.002) + square_on
        around, above = turns[np.argmax(spread - 6 * np.abs(tilt - 0.06) - strangeness)].tolist()
        return around, above


@dataclass(frozen=True)
class Space:
    """A mark for labelled points in a cube, with a plane among them. They may rise from the floor."""

    cube: Cube
    cloud: Cloud
    """With three coordinates for each place."""
    turn: Turn
    titles: Sequence[str]
    plane: Floats | None = None
    """Its bias, and then its three weights."""
    lines: Sequence[tuple[Floats, Pen]] = ()
    """More to draw: each is some points, which are joined two by two."""
    spots: Sequence[tuple[Floats, str]] = ()
    """Places to name."""
    stalks: bool = True
    level: float | None = None
    """A height at which to draw a sheet, tinted on each side of the line where the plane cuts it."""

    @functools.cached_property
    def _view(self) -> tuple[Floats, Floats]:
        return _directions(np.array(self.turn))

    def on_screen(self, points: Floats) -> Floats:
        """The places in the picture of some points."""
        return np.asarray(self.cube.scaled(points) @ self._view[1])

    def marks(self, risen: float = 1) -> Iterator[Mark]:
        """The flat marks, from the back to the front, with the points at that share of their height."""
        (towards, screen), cube, cloud = self._view, self.cube, self.cloud
        points = cloud.places * (1, 1, risen)
        ground = np.column_stack([_SQUARE, np.full(4, cube.floor)])
        yield Area(ground @ screen, "muted", 0.07, 0.7)
        yield Drawn(self._draw_axes)
        stalks = np.stack([points, points * (1, 1, 0)], axis=1)
        lines = [(stalks[cloud.labels == label], Pen(class_role(label), 1.3, alpha=0.6)) for label in (-1, 1)]
        for ends, pen in [*(lines if self.stalks and len(points) <= _MOST_STALKS else []), *self.lines]:
            yield Segments(self.on_screen(ends.reshape(-1, 3)), pen)
        behind, section = np.zeros(len(points), dtype=bool), np.empty((0, 3))
        if self.plane is not None and risen == 1:
            plane, section = cube.plane(self.plane), cube.section(self.plane)
            behind = (cube.scaled(points) @ plane[1:] + plane[0]) * np.sign(plane[1:] @ towards) < 0
        behind &= self.level is None  # points on a sheet are drawn above it
        for layer in (behind, ~behind):
            yield cloud.taken(np.flatnonzero(layer), self.on_screen(points))
            if layer is behind:
                yield from [Area(section @ screen, "weight", 0.22)] * (len(section) > 0)
                yield from self._sheet()
        for spot, text in self.spots:
            yield Rings(self.on_screen(spot[None]), "ink", 4, "paper", labels=[text] * bool(text))

    def _sheet(self) -> Iterator[Mark]:
        if self.level is not None and self.plane is not None:
            height, plane = self.cube.scaled(np.full(3, self.level))[2], self.cube.plane(self.plane)
            line = np.array([plane[0] + plane[3] * height, plane[1], plane[2]])

            def raised(places: Floats) -> Floats:
                return np.asarray(np.column_stack([places, np.full(len(places), height)]) @ self._view[1])

            yield Area(raised(_SQUARE), "muted", 0.03, 0.7)
            for label in (-1, 1) if line.any() else ():
                yield Area(raised(clip_polygon(_SQUARE, (label * line).tolist())), class_role(label), 0.17, 0)
            square = Viewport((-1, -1, 1, 1), 1000, 1000)
            if (ends := square.crossing(line)) is not None:
                yield Polyline(raised(square.places(ends)), BOUNDARY)

    def draw(self, plot: Plotter) -> None:
        """Draw the marks, as far risen as the animation has got."""
        for mark in self.marks(plot.progress**2 * (3 - 2 * plot.progress)):
            mark.draw(plot)

    def _draw_axes(self, plot: Plotter) -> None:
        """The level axes run along the floor's two near edges, and the third rises from its left corner."""
        (towards, screen), cube, small = self._view, self.cube, Style("muted", 12)
        near, leftmost = np.where(towards[:2] < 0, -1, 1), np.where(screen[:2, 0] < 0, 1, -1)
        base = cube.scaled(np.full(3, min(0, self.level or 0)))[2]
        starts = (0, near[1], base), (near[0], 0, base), (*leftmost, 0)
        middle = plot.view.pixels(np.array([0, 0, base]) @ screen)
        for axis, (start, title) in enumerate(zip(starts, self.titles, strict=True)):
            low, high = cube.low[axis], cube.high[axis]
            step = grid_step((high - low) / 3.5) if high - low > 1e-9 * max(abs(low), abs(high), 1e-90) else 0
            values = (
                ticks(low, high, 1 if step == 0.5 and high - low == 1 else step) if step else [float(low)]
            )
            along = [
                -cube.reach[axis],
                cube.reach[axis],
                *(cube.scaled(np.full(3, value))[axis] for value in values),
            ]
            first, last, *marked = plot.view.pixels(
                (np.array(start) + np.outer(along, np.eye(3)[axis])) @ screen
            )
            plot.stroke(first, last, Pen("muted"))
            aside = (last - first)[::-1] * (1, -1) / (math.dist(first, last) or 1)
            aside = plot.scale * (aside if aside @ ((first + last) / 2 - middle) > 0 else -aside)
            plot.segments([(at, at + 4 * aside) for at in marked], Pen("muted"))
            for at, value in (
                zip(marked, values, strict=True) if math.dist(first, last) > 50 * plot.scale else ()
            ):
                plot.text(at + 7 * aside, tick_text(value), small, (0.5 - 0.5 * aside / plot.scale).tolist())
            spot = (
                last - (0, 6 * plot.scale)
                if axis == 2
                else first + np.outer([0.5, 0.35, 0.65], last - first) + 34 * aside
            )
            plot.label(spot, title[:20], Style("muted", 14, maths=len(title) < 10), 2)
