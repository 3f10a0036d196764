"""Weight space: each point is a constraint, the solutions are a region, and the run is a path."""

import functools
import itertools
import math
from collections.abc import Iterator

import msgspec
import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from perceptron_gui.core import curves
from perceptron_gui.core.arrays import Floats
from perceptron_gui.core.explain import point_noun
from perceptron_gui.core.limits import MAX_MAGNITUDE
from perceptron_gui.core.many import Batch, Result
from perceptron_gui.core.models.plane import weight_names
from perceptron_gui.core.notation import counted, show, show_vector
from perceptron_gui.core.proofs import clip_polygon
from perceptron_gui.core.settings import Settings
from perceptron_gui.core.signed import signed_points
from perceptron_gui.core.solutions import solutions
from perceptron_gui.session import edits, findings
from perceptron_gui.session.session import Session
from perceptron_gui.ui.controls import Choice, Complaint, Tick
from perceptron_gui.ui.plots.boundary import Boundary, Fan, Pen, Straight
from perceptron_gui.ui.plots.canvas import Canvas, Pointer
from perceptron_gui.ui.plots.grid import Grid, grid_step, multiple
from perceptron_gui.ui.plots.ink import Ink
from perceptron_gui.ui.plots.picture import Area, Drawn, Mark, Path, Picture, Rings, axis_names
from perceptron_gui.ui.sides.side import Side
from perceptron_gui.ui.theme import class_role

_AXES = {"w1 w2": [1, 2], "bias w1": [0, 1], "bias w2": [0, 2]}
_MOST_LINES = 60
_CELLS = 12  # of the heat map, on each side of 0
_HEAT_EPOCHS = 200


class _Plane:
    """Two of the weights, with the others held where they are now, or at the start for the heat map."""

    def __init__(self, session: Session) -> None:
        self.session, self.frame, self.heated = session, session.shown_frame, session.shows("heat")
        self.weights = (session.run.frame(0) if self.heated else self.frame).weights
        self.axes = _AXES[session.view.weight_axes] if len(self.weights) > 2 else [0, 1]
        self.held = self.weights.copy()
        self.held[self.axes] = 0
        self.z = signed_points(self.frame.data, self.frame.settings.lift).floats
        until = findings.horizon(session, self.frame.step)
        self.path = findings.along_run(session, "path", session.run, curves.weight_path, until)

    @functools.cached_property
    def cell(self) -> float:
        """A twelfth of the way to the edge. The heat map's is the same from any start."""
        if self.heated:
            far = (
                2
                * self.frame.settings.eta
                * signed_points(self.frame.data, self.frame.settings.lift).reach[self.axes].max()
            )
        else:
            far = 1.1 * np.abs(np.vstack([self.weights, *(self.path or ())[1:]])[:, self.axes]).max()
        return grid_step(min(max(far or 2, 1e-90), MAX_MAGNITUDE / 3) / _CELLS)

    def lines(self, rows: slice | list[int]) -> Floats:
        z = self.z[rows]
        return np.column_stack([z @ self.held, z[:, self.axes]])

    def start_at(self, place: Floats) -> list[float]:
        weights = self.held.copy()
        weights[self.axes] = multiple(place, self.cell)
        return list(weights.tolist())

    @property
    def square(self) -> Floats:
        """Larger than any view of the plane."""
        return 60 * self.cell * np.array([(-1.0, -1), (1, -1), (1, 1), (-1, 1)])

    def region(self) -> Floats | None:
        points = signed_points(self.frame.leg.training.data, self.frame.settings.lift)
        key = points, self.held.tolist(), self.axes, self.cell
        return self.session.derive(
            "region", key, lambda: solutions(points, self.held, self.axes, self.square), cheap=True
        )

    def heat(self) -> Batch:
        settings = self.frame.settings
        settings = settings.changed(
            start=self.held.tolist(), max_epochs=min(_HEAT_EPOCHS, settings.max_epochs)
        )

        def variants() -> list[Settings]:
            cells = sorted(
                itertools.product(range(-_CELLS, _CELLS + 1), repeat=2), key=lambda cell: math.hypot(*cell)
            )
            starts = np.tile(self.held, (len(cells), 1))
            starts[:, self.axes] = multiple(self.cell * np.array(cells), self.cell)
            return [msgspec.structs.replace(settings, start=tuple(start)) for start in starts.tolist()]

        return findings.batch(self.session, "heat", (settings, self.cell, self.axes), variants)


def _usable(session: Session) -> bool:
    return session.frame.settings.model == "linear" and len(session.data) > 0


class WeightSpace(Side):
    title = "Weight space"
    links_points = True

    def show(self, session: Session) -> tuple[Picture, str]:
        if not _usable(session):
            return Picture(), "Weight space shows the plain perceptron, once there are points."
        plane = _Plane(session)
        names, edge = weight_names(len(plane.weights)), (_CELLS + 0.5) * plane.cell
        across, up = (names[axis] for axis in plane.axes)
        region, marks = plane.region(), list[Mark]()
        others = [j for j in range(len(names)) if j not in plane.axes]
        held = " and ".join(f"{names[j]} = {show(plane.weights[j])}" for j in others[:2])
        note = (
            f"The slice at {held}{', and so on' * (len(others) > 2)}; the path is projected onto it. "
            if others
            else ""
        )
        if plane.heated:
            batch = plane.heat()
            marks.append(Drawn(lambda ink: _draw_heat(ink, plane, batch.results)))
            counts = [result.updates for result in batch.results if result.converged]
            note += (
                f"From {min(counts):,} (pale) to {counted(max(counts), 'update')} (strong). "
                if counts
                else ""
            )
            if len(counts) < len(batch.results):
                note += f"Grey: not converged in {counted(batch.variants[0].max_epochs, 'epoch')}. "
        elif region is not None:
            point = point_noun(plane.frame.scope)
            note += (
                f"Green weights get every {point} right. "
                if len(region)
                else f"No region in view gets every {point} right. "
            )
        marks += [
            Grid(),
            *([] if region is None else [Area(region, "good", 0.3, 1)]),
            *_constraints(plane),
            *_path(plane),
            axis_names(across, up),
        ]
        return Picture((-edge, -edge, edge, edge), marks, (across, up)), note + "Click to start from there."

    def click(self, session: Session, canvas: Canvas, pointer: Pointer) -> None:
        if _usable(session):
            edits.change_settings(session, "Set start weights", start=_Plane(session).start_at(pointer.place))

    def hover(self, session: Session, canvas: Canvas, pointer: Pointer | None) -> str:
        if pointer is None or not _usable(session):
            session.hover(None)
            return ""
        plane = _Plane(session)
        lines = plane.lines(slice(_MOST_LINES))
        gaps, lengths = np.abs(lines[:, 0] + lines[:, 1:] @ pointer.place), np.hypot(*lines[:, 1:].T)
        near = np.flatnonzero(gaps * canvas.pixels_a_unit < 6 * lengths)
        session.hover(int(near[(gaps[near] / lengths[near]).argmin()]) if len(near) else None)
        start = plane.start_at(pointer.place)
        for result in plane.heat().results if plane.heated else ():
            if result.settings.start == tuple(start):
                taken = f"{counted(result.updates, 'update')}, {counted(result.epochs, 'epoch')}"
                return f"From {show_vector(start, 4)}: {taken if result.converged else 'not converged'}"
        return show_vector(start, 4)

    def controls(self, session: Session, complaint: Complaint) -> list[QWidget]:
        options = {"w1 w2": "w₁ and w₂", "bias w1": "bias and w₁", "bias w2": "bias and w₂"}
        return [
            Choice(
                "Weights on the axes",
                "Which two weights to show",
                lambda: (
                    options
                    if len(session.frame.classifier.weights) > 2
                    else {session.view.weight_axes: options["bias w1"]}
                ),
                lambda: session.view.weight_axes,
                lambda axes: session.look(session.view.but(weight_axes=axes)),
            ),
            Tick(
                "Heat map of starts",
                "Colour each start by how many updates it needs to converge",
                lambda: session.shows("heat"),
                lambda on: session.look(session.view.showing("heat", on)),
            ),
        ]


def _constraints(plane: _Plane) -> Iterator[Mark]:
    data, visit = plane.frame.data, plane.session.frame.visit
    lit = plane.session.hovered
    if lit is None and visit and visit.data is data:
        lit = visit.row
    lines = plane.lines(slice(_MOST_LINES))
    for row, name in enumerate(data.letters if len(data) <= 8 else ()):
        yield Boundary(Straight(lines[row]), Pen(class_role(data.y[row]), 1.2, label=name))
    for label in (-1, 1) if len(data) > 8 or not data.letters else ():
        yield Fan(list(lines[data.y[:_MOST_LINES] == label]), class_role(label), 0.35)
    if lit is not None:
        line, role = plane.lines([lit])[0], class_role(data.y[lit])
        yield Area(clip_polygon(plane.square, line.tolist()), role, 0.1, 0)
        yield Boundary(Straight(line), Pen(role, 3))


def _path(plane: _Plane) -> Iterator[Mark]:
    frame = plane.frame
    now = frame.weights[plane.axes]
    if plane.path:
        steps, weights = plane.path
        yield Path(weights[steps <= frame.step][:, plane.axes], "weight", 1, 0.5)
    if frame.previous:
        before = frame.previous.weights[plane.axes]
        yield Drawn(lambda ink: ink.arrow(ink.pixels(before), ink.pixels(now), "weight", 2))
    yield Rings(plane.session.run.frame(0).weights[None, plane.axes], "ink", 4, "paper", labels=["start"])
    yield Rings(now[None], None, 4.5, "weight")


def _draw_heat(ink: Ink, plane: _Plane, results: list[Result]) -> None:
    most = max((result.updates for result in results if result.converged), default=0) or 1
    pixels = np.zeros((2 * _CELLS + 1, 2 * _CELLS + 1), dtype=np.uint32)
    warm, grey = ink.theme.colour("halo").rgb() & 0xFFFFFF, ink.theme.colour("muted", 0.3).rgba()
    for result in results:
        start = result.settings.start
        assert isinstance(start, tuple)
        across, up = (round(start[axis] / plane.cell) for axis in plane.axes)
        pixels[_CELLS - up, _CELLS + across] = (
            255 * result.updates // most << 24 | warm if result.converged else grey
        )
    corners = ink.pixels((_CELLS + 0.5) * plane.cell * np.array([(-1, 1), (1, -1)]))
    image = QImage(pixels.data, len(pixels), len(pixels), QImage.Format.Format_ARGB32)
    ink.painter.drawImage(QRectF(QPointF(*corners[0]), QPointF(*corners[1])), image)
