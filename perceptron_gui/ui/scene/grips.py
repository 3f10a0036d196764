"""What is under the pointer on the main plot: what it says, and what dragging it does."""

import math
from collections.abc import Callable, Iterator

import numpy as np
from PySide6.QtCore import Qt

from perceptron_gui.core.errors import InputError
from perceptron_gui.core.limits import MAX_MAGNITUDE
from perceptron_gui.core.numbers.arrays import Floats, Ints
from perceptron_gui.core.numbers.exact import as_vector, dot
from perceptron_gui.core.numbers.formatting import equals
from perceptron_gui.core.text.equations import boundary_equation, solved_equation
from perceptron_gui.core.text.steps import probed
from perceptron_gui.session import edits
from perceptron_gui.session.cursor import ALL_PARTS
from perceptron_gui.session.session import Session
from perceptron_gui.ui.plots.arrow import HANDLE_RADIUS, Placement, WeightArrow
from perceptron_gui.ui.plots.boundary import Boundary, Straight
from perceptron_gui.ui.plots.cloud import MOST_MARKERS, marker_radius
from perceptron_gui.ui.plots.grid import Snap, multiple
from perceptron_gui.ui.plots.picture import Mark, Rings
from perceptron_gui.ui.plots.plotter import Pen
from perceptron_gui.ui.plots.pointer import SLIP, Pointer
from perceptron_gui.ui.plots.viewport import Viewport, nearest_on
from perceptron_gui.ui.scene.compose import class_names

type Drag = Callable[[Pointer], None]
_LINE_REACH = 9  # pixels


class Grip:
    """The background, where a drag pans. Each thing that can be grabbed is a subclass."""

    cursor = Qt.CursorShape.CrossCursor
    slip: float = SLIP

    def __init__(self, session: Session, view: Viewport) -> None:
        self.session, self.view, self.snap = session, view, Snap(session.view.snap, view)

    def readout(self, pointer: Pointer) -> list[str]:
        """What pointing at it says."""
        session = self.session
        if not (len(session.data) and session.projection.editable):
            return []
        x = session.projection.full(self.snap(pointer.place)[None])[0]
        return [str(session.notation.up_to(4).point(x)), *self._prediction(x)]

    def _prediction(self, x: Floats) -> list[str]:
        """Nothing while a class is being asked for it."""
        session, frame = self.session, self.session.cursor.shown_frame
        if session.cursor.parts < ALL_PARTS or (session.view.probe and "probe" in session.answers.concealed):
            return []
        found = probed(frame, session.notation, x)
        answer = f"predicts {session.notation.label(found.label)}" if found.label else "a tie"
        return [f"score {found.score}: {answer}"]

    def highlight(self) -> Iterator[Mark]:
        """What shows that it can be grabbed."""
        yield from ()

    def begin(self, press: Pointer) -> Drag | None:
        """What a drag from here does; None to pan."""
        return None


class PointGrip(Grip):
    """A point. Dragging it moves it, with the others if it is selected."""

    cursor, slip = Qt.CursorShape.OpenHandCursor, 6

    def __init__(self, session: Session, view: Viewport, row: int) -> None:
        super().__init__(session, view)
        self.row = row

    def readout(self, pointer: Pointer) -> list[str]:
        """Its coordinates, its label and its score."""
        data, notation = self.session.data, self.session.notation
        x, label = data.X[self.row], class_names(data, notation)[int(data.y[self.row] > 0)]
        return [
            f"{data.name(self.row)} {equals(notation.up_to(4).point(x))}, label {label}",
            *self._prediction(x),
        ]

    def highlight(self) -> Iterator[Mark]:
        """A soft disc round it."""
        places = self.session.projection.points
        yield Rings(places[[self.row]], None, marker_radius(len(places)) + 6, "ink", 0.12)

    def begin(self, press: Pointer) -> Drag:
        """The point lands on tidy places, and the others keep their distance from it."""
        session, row, gesture = self.session, self.row, object()
        check_editable(session)
        rows: Ints = session.selection.rows if row in session.selection.rows else np.array([row])
        data, start = session.data, session.projection.points[row]

        def drag(pointer: Pointer) -> None:
            if session.data.ids is data.ids:
                target = self.snap(start + pointer.place - press.place)
                places = session.projection.flat(data.X[rows]) + (target - start)
                size = max(np.abs(places).max(), np.abs(start).max(), 1e-290)
                places = places.round(13 - int(np.log10(size)))  # clears the noise of the float sum
                places[rows == row] = target
                edits.move_points(session, rows, session.projection.full(places, data.X[rows]), gesture)

        return drag


class ProbeGrip(Grip):
    """The probe: a point that is classified and not trained on."""

    cursor, slip = Qt.CursorShape.OpenHandCursor, 6

    def readout(self, pointer: Pointer) -> list[str]:
        """How to move it and remove it. Its own label has its score."""
        return ["Not trained on", "Drag to move it. Right-click to remove it"]

    def begin(self, press: Pointer) -> Drag:
        """It follows the pointer."""
        return self.put_probe

    def put_probe(self, pointer: Pointer) -> None:
        """Put the probe at the pointer."""
        session = self.session
        check_editable(session)
        point = session.projection.full(self.snap(pointer.place)[None])[0]
        session.editor.look(session.view.but(probe=tuple(point.tolist())))


class WeightGrip(Grip):
    """A part of the picture that stands for the weights. Dragging it sets the start weights."""

    cursor = Qt.CursorShape.OpenHandCursor

    def __init__(self, session: Session, view: Viewport, arrow: WeightArrow) -> None:
        super().__init__(session, view)
        self.arrow, self._gesture = arrow, object()
        self._weights = np.array([float(f"{weight:.4g}") for weight in session.cursor.shown_frame.weights])
        self._data = session.data

    def _set(self, label: str, weights: Floats, through: Floats | None) -> None:
        """Start from these weights; or from those that differ in their bias, and pass through a place."""
        session = self.session
        if session.data is self._data and session.frame.classifier.line:  # no key has changed the scene since
            bias = float(session.frame.weights[0])
            if through is not None:
                point = session.projection.full(through[None])[0]
                bias = float(f"{-dot(as_vector(weights[1:]), as_vector(point)):.12g}") + 0.0
            edits.set_start(session, label, (bias, *weights[1:].tolist()), self._gesture)


class TipGrip(WeightGrip):
    """The tip of the weight arrow. Dragging it turns the line."""

    slip = 4

    def readout(self, pointer: Pointer) -> list[str]:
        """The weights that it stands for."""
        return [
            self.arrow.text,
            "Drag to turn the line" if self.arrow.line[1:].any() else "Drag to make a line",
        ]

    def highlight(self) -> Iterator[Mark]:
        """A ring round it."""
        if (tip := self.arrow.handle_at(self.view, self.arrow.placement(self.view))) is not None:
            yield Rings(self.view.places(tip)[None], "weight", HANDLE_RADIUS)

    def begin(self, press: Pointer) -> Drag:
        """An arrow from the origin keeps the bias. One that stands on the line turns it about its foot."""
        placement, axes = self.arrow.placement(self.view), self.session.projection.axes
        pivot = (
            None if placement.at_origin or not self.session.frame.settings.bias else self.snap(placement.foot)
        )

        def drag(pointer: Pointer) -> None:
            weights = self._weights.copy()
            weights[np.add(axes, 1)] = self._normal(pointer, placement)[: len(axes)].clip(
                -MAX_MAGNITUDE, MAX_MAGNITUDE
            )
            self._set("Turn the line", weights, pivot)

        return drag

    def _normal(self, pointer: Pointer, placement: Placement) -> Floats:
        """The tip is at the pointer. On unequal axes, it is the line that passes through it."""
        reach = pointer.place - placement.foot
        if self.view.equal_scales:
            return multiple(self.snap(reach) / placement.factor, self.snap.unit / placement.factor / 10)
        normal = reach[::-1] * (1, -1) / (np.abs(reach).max() or 1)
        return np.array([float(f"{weight:.3g}") for weight in normal])


class LineGrip(WeightGrip):
    """The line. Dragging it changes the bias."""

    slip = 8

    def readout(self, pointer: Pointer) -> list[str]:
        """Its equation, solved for the second feature if it is a line in the plane."""
        session, frame = self.session, self.session.cursor.shown_frame
        solved = solved_equation(frame.classifier, session.notation)
        about = "Drag to change the {bias_word}" if frame.settings.bias else "The {bias_word} is fixed"
        return [
            solved or boundary_equation(frame.classifier, frame.data.dimension, session.notation),
            session.notation.fill(about),
        ]

    def highlight(self) -> Iterator[Mark]:
        """A soft band along it."""
        yield Boundary(Straight(self.arrow.line), Pen("ink", 11, alpha=0.12))

    def begin(self, press: Pointer) -> Drag | None:
        """The line keeps its direction, and passes through the tidy place nearest the pointer."""
        if not self.session.frame.settings.bias:
            return None
        return lambda pointer: self._set("Slide the line", self._weights, self.snap(pointer.place))


def check_editable(session: Session) -> None:
    """Refuse to place or move a point on a plot whose places are not points."""
    if not session.projection.editable:
        raise InputError("This view moves with the weights. Choose two features to place or move points.")


def rows_near(session: Session, view: Viewport, pointer: Pointer, pixels: float) -> Ints:
    """The points within so many pixels of the pointer, the nearest first. Of a stack, the top is first."""
    points, reach = session.projection.points, pixels * view.scale
    near = np.flatnonzero(np.abs(points[:, 0] - pointer.place[0]) <= reach / view.zoom[0])[::-1]
    distances = np.hypot(*((points[near] - pointer.place) * view.zoom).T)
    return near[distances <= reach][distances[distances <= reach].argsort(kind="stable")]


def grip_at(session: Session, view: Viewport, arrow: WeightArrow | None, pointer: Pointer) -> Grip:
    """Among a few points, a point comes first. In a cloud, the arrow's tip and the line do."""
    radius = marker_radius(len(session.data))
    rows = rows_near(session, view, pointer, radius + 2.5)
    point = PointGrip(session, view, int(rows[0])) if len(rows) else None
    if point and len(session.data) <= MOST_MARKERS:
        return point
    if (probe := session.view.probe) and math.dist(
        view.pixels(session.projection.flat(np.array([probe]))[0]), pointer.pixel
    ) < 11 * view.scale:
        return ProbeGrip(session, view)
    if arrow and session.projection.editable:
        if (tip := arrow.handle_at(view, arrow.placement(view))) is not None and math.dist(
            tip, pointer.pixel
        ) < (HANDLE_RADIUS + 9) * view.scale:
            return TipGrip(session, view, arrow)
        ends = view.crossing(arrow.line)
        if (
            ends is not None
            and math.dist(nearest_on(ends, pointer.pixel), pointer.pixel) < _LINE_REACH * view.scale
        ):
            return LineGrip(session, view, arrow)
    return point or Grip(session, view)
