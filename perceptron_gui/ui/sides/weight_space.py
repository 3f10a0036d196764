"""Weight space: each point is a constraint, the solutions are a region, and the run is a path."""

import functools
from collections.abc import Iterator

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtWidgets import QWidget

from perceptron_gui.core import curves
from perceptron_gui.core.arrays import Floats
from perceptron_gui.core.limits import MAX_MAGNITUDE
from perceptron_gui.core.many import Batch, Result
from perceptron_gui.core.models.plane import weight_names
from perceptron_gui.core.notation import counted, show, show_vector
from perceptron_gui.core.proofs import clip_polygon
from perceptron_gui.core.settings import Settings
from perceptron_gui.core.signed import signed_points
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

    def region(self) -> Floats:
        """Cut by the most broken constraint until none is: few cuts, however many points."""
        corners = 60 * self.cell * np.array([(-1.0, -1), (1, -1), (1, 1), (-1, 1)])
        lines = self.lines(slice(None))
        lines = np.delete(lines, self.frame.leg.split.held_rows, axis=0)
        if (~lines[:, 1:].any(axis=1) & (lines[:, 0] <= 0)).any():
            return corners[:0]
        while len(corners) > 2 and len(lines):
            least = (lines[:, 1:] @ corners.T).min(axis=1) + lines[:, 0]
            worst = int(least.argmin())
            corners = clip_polygon(corners, lines[worst].tolist())
            least[worst] = 0
            lines = lines[least < 0]
        x, y = (corners - corners[:1]).T / self.cell
        return (
            corners if len(corners) > 2 and abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) > 1e-9 else corners[:0]
        )

    def heat(self) -> Batch:
        settings = self.frame.settings
        settings = settings.changed(
            start=self.held.tolist(), max_epochs=min(_HEAT_EPOCHS, settings.max_epochs)
        )
        cells = sorted(
            np.ndindex(2 * _CELLS + 1, 2 * _CELLS + 1), key=lambda cell: np.hypot(*np.subtract(cell, _CELLS))
        )

        def variants() -> list[Settings]:
            return [
                settings.changed(start=self.start_at(self.cell * np.subtract(cell, _CELLS))) for cell in cells
            ]

        return findings.batch(self.session, "heat", (settings, self.cell, self.axes), variants)

    def place_of(self, result: Result) -> Floats:
        return np.array(result.settings.start)[self.axes]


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
        else:
            note += (
                "Green weights get every point right. "
                if len(region)
                else "No weights in view get every point right. "
            )
        marks += [
            Grid(),
            Area(region, "good", 0.3, 1),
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
        square = 60 * plane.cell * np.array([(-1.0, -1), (1, -1), (1, 1), (-1, 1)])
        yield Area(clip_polygon(square, line.tolist()), role, 0.1, 0)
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
    ink.smooth(False)
    for result in results:
        low, high = ink.pixels(plane.place_of(result) + plane.cell * np.array([[-0.5], [0.5]])).round()
        colour = (
            ink.theme.colour("halo", result.updates / most)
            if result.converged
            else ink.theme.colour("muted", 0.3)
        )
        ink.painter.fillRect(QRectF(QPointF(*low), QPointF(*high)).normalized(), colour)
    ink.smooth(True)
