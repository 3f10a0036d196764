"""What the pointer does on the main canvas. A tool turns clicks and drags into edits."""

from collections.abc import Callable, Iterator
from typing import TypeAlias

import numpy as np

from perceptron_gui.core.errors import InputError
from perceptron_gui.core.numbers.arrays import Floats, Ints
from perceptron_gui.core.numbers.exact import as_vector, dot
from perceptron_gui.session import edits
from perceptron_gui.session.selection import NO_ROWS
from perceptron_gui.session.session import Session
from perceptron_gui.ui.plots.canvas import CONTROL, Canvas, Pointer
from perceptron_gui.ui.plots.cloud import marker_radius
from perceptron_gui.ui.plots.grid import Snap, multiple
from perceptron_gui.ui.plots.ink import Ink, crossing
from perceptron_gui.ui.plots.picture import Area, Drawn, Mark, Rings

Drag: TypeAlias = Callable[[Pointer], None]
SPRAY_PIXELS = 22


class Tool:
    """Places, picks and drags points. The other tools change parts of that."""

    title, tip = "Points", "Click to place a point, drag one to move it, drag the background to pan"
    hint = "Click: {plus}.  Right-click: {minus}.  Drag a point to move it."

    def __init__(self, session: Session, canvas: Canvas) -> None:
        self.session, self.canvas = session, canvas
        self.label = 1
        """The class that a plain click places."""

    @property
    def snap(self) -> Snap:
        """The rounding of clicks that the view asks for."""
        return self.canvas.snap(self.session.view.snap)

    def marks(self) -> Iterator[Mark]:
        """What this tool adds to the canvas. By default, nothing."""
        yield from ()

    def row_at(self, pointer: Pointer) -> int | None:
        """The row of the nearest point under the pointer, if there is one."""
        points = self.session.projection.points
        reach = (marker_radius(len(points)) + 2) * self.canvas.theme.scale / self.canvas.pixels_a_unit
        near = np.flatnonzero(np.abs(points[:, 0] - pointer.place[0]) <= reach)[::-1]  # the topmost first
        distances = np.hypot(*(points[near] - pointer.place).T)
        return int(near[distances.argmin()]) if len(near) and distances.min() <= 1.2 * reach else None

    def _editable(self) -> None:
        if not self.session.projection.editable:
            raise InputError("This view moves with the weights. Choose two features to place or move points.")

    def place(self, places: Floats, pointer: Pointer, gesture: object = None) -> None:
        """Add points at these places: of the tool's class, or of −1 with the right button or Shift."""
        self._editable()
        if len(self.session.selection.rows):
            self.session.selection.select(NO_ROWS)
        labels = [-1 if pointer.other else self.label] * len(places)
        edits.add_points(self.session, self.session.projection.full(places), labels, gesture)
        if not self.session.projection.whole:
            self.session.messages.tell(
                "Added, with the features that are not on the canvas set to their means."
            )

    def pick(self, row: int | None, pointer: Pointer) -> None:
        """Select only this row, or none. With Ctrl, add it to the selection or take it out."""
        rows = NO_ROWS if row is None else np.array([row])
        self.session.selection.select(
            np.setxor1d(self.session.selection.rows, rows) if pointer.control else rows
        )

    def click(self, pointer: Pointer) -> None:
        """Place a point, or select the one that is there. A right-click on a +1 point adds a −1 on top."""
        row = self.row_at(pointer)
        if row is not None and pointer.other and self.session.data.y[row] > 0:
            self.place(self.session.projection.points[[row]], pointer)  # the same point in both classes
        elif row is not None or pointer.control:
            self.pick(row, pointer)
        else:
            self.place(self.snap(pointer.place)[None], pointer)

    def begin(self, press: Pointer) -> Drag | None:
        """What a drag from here does; None to pan."""
        if (row := self.row_at(press)) is not None:
            return self._move(row, press)
        return self._box(press) if press.control else None

    def _move(self, row: int, press: Pointer) -> Drag:
        self._editable()
        session, gesture = self.session, object()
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

    band: Floats | None = None
    """The corners of a selection that is being dragged out."""

    def _box(self, press: Pointer) -> Drag:
        kept = self.session.selection.rows if press.control else NO_ROWS

        def drag(pointer: Pointer) -> None:
            (left, bottom), (right, top) = np.sort([press.place, pointer.place], axis=0)
            self.band = np.array([(left, bottom), (right, bottom), (right, top), (left, top)])
            x, y = self.session.projection.points.T
            inside = (x >= left) & (x <= right) & (y >= bottom) & (y <= top)
            inside[kept[kept < len(inside)]] = True
            self.session.selection.select(np.flatnonzero(inside))

        return drag

    def selection_marks(self) -> Iterator[Mark]:
        """Rings round the selected points, and the box that is being dragged out."""
        session = self.session
        if len(session.selection.rows):
            rows = session.selection.rows[:: 1 + len(session.selection.rows) // 400]
            radius = 1.2 * marker_radius(len(session.data)) + 2.5
            yield Rings(session.projection.flat(session.data.X[rows]), "weight", radius, "weight", 0.15)
        if self.band is not None:
            yield Area(self.band, "weight", 0.08, 1)


class Select(Tool):
    """The tool that selects points and moves them, and places none."""

    title, tip = "Select", "Drag a box round points to move, flip or delete them together"
    hint = f"Drag a box round points. {CONTROL}+click adds one."

    def click(self, pointer: Pointer) -> None:
        """Select the point under the pointer, or none."""
        self.pick(self.row_at(pointer), pointer)

    def begin(self, press: Pointer) -> Drag | None:
        """A drag from a point moves it, and one from elsewhere selects a box."""
        return super().begin(press) or self._box(press)


class Spray(Tool):
    """The tool that scatters new points round the pointer."""

    title, tip = "Spray", "Drag to spray a cloud of points"
    hint = "Drag to spray a cloud. The right button sprays {minus}."

    def _puff(self, pointer: Pointer, press: Pointer, count: int, gesture: object) -> None:
        random = np.random.RandomState(len(self.session.data))
        places = pointer.place + random.standard_normal((count, 2)) * SPRAY_PIXELS / self.canvas.pixels_a_unit
        self.place(
            multiple(places, self.snap.unit / (10 if self.session.view.snap == "auto" else 1)), press, gesture
        )

    def click(self, pointer: Pointer) -> None:
        """Scatter eight points round the pointer."""
        self._puff(pointer, pointer, 8, None)

    def begin(self, press: Pointer) -> Drag:
        """A drag scatters three points each time that the pointer has moved a few pixels."""
        gesture, last = object(), press

        def drag(pointer: Pointer) -> None:
            nonlocal last
            if np.hypot(*(pointer.pixel - last.pixel)) > 5:
                last = pointer
                self._puff(pointer, press, 3, gesture)

        return drag


class MoveLine(Tool):
    """The tool that sets the start weights from a line drawn or moved by hand."""

    title, tip = "Move line", "Set the start weights by drawing or moving the line"
    hint = "Drag to draw a line, or drag the line or a handle. Click the side that should be {plus}."

    def _line(self) -> Floats:
        session = self.session
        if session.frame.classifier.line is None or not session.projection.whole:
            raise InputError(
                "The line can be moved by hand for a single neuron with one or two features and no lift."
            )
        line = session.projection.boundary(session.frame.classifier)
        assert line is not None
        return line

    def handles(self) -> Floats | None:
        """Two places on the part of the line that is in view."""
        projection = self.session.projection
        line = projection.boundary(self.session.frame.classifier)
        if line is None or not projection.whole or (ends := crossing(line, self.canvas.box)) is None:
            return None
        if (ends[1] - ends[0]) @ (-line[2], line[1]) < 0:
            ends = ends[::-1]
        return ends[0] + np.outer([0.2, 0.8], ends[1] - ends[0])

    def marks(self) -> Iterator[Mark]:
        """The line's two handles."""

        def draw(ink: Ink) -> None:
            if (handles := self.handles()) is not None:
                Rings(handles, "ink", 7, "paper").draw(ink)

        yield Drawn(draw)

    def _set(self, normal: Floats, through: Floats, gesture: object, reshape: bool = True) -> None:
        """The start becomes the line through a place, in numbers as short as the view allows."""
        session = self.session
        normal = normal * (1, session.data.dimension > 1)
        if largest := np.abs(normal).max():
            normal = (
                multiple(normal / largest, 0.01) if reshape else np.array([float(f"{w:.4g}") for w in normal])
            )
            bias = -float(dot(as_vector(normal), as_vector(through))) + 0.0
            if not session.frame.settings.bias:
                bias = float(session.frame.classifier.weights[0])
            weights = session.projection.full(normal[None])[0]
            edits.change_settings(session, "Move line", gesture, start=(bias, *weights.tolist()))

    def click(self, pointer: Pointer) -> None:
        """Make the clicked side the positive one, by starting from the negated weights if it is not."""
        line = self._line()
        if line[0] + line[1:] @ pointer.place < 0:
            edits.change_settings(
                self.session, "Turn line round", start=(0.0 - self.session.frame.weights).tolist()
            )

    def begin(self, press: Pointer) -> Drag:
        """A drag from a handle turns the line, one from the line slides it, and any other draws a new one."""
        line, handles, gesture = self._line(), self.handles(), object()
        reach, pivot, turn = 14 / self.canvas.pixels_a_unit, self.snap(press.place), 1
        if handles is not None:
            distances = np.hypot(*(handles - press.place).T)
            if distances.min() <= reach:
                pivot, turn = (
                    multiple(handles[distances.argmax()], self.snap.unit),
                    1 if distances.argmin() else -1,
                )
            elif abs(line[0] + line[1:] @ press.place) <= reach * np.hypot(*line[1:]):
                return lambda pointer: self._set(line[1:], self.snap(pointer.place), gesture, reshape=False)

        def drag(pointer: Pointer) -> None:
            across, up = turn * (self.snap(pointer.place) - pivot)
            self._set(np.array([up, -across]), pivot, gesture)

        return drag


class Probe(Tool):
    """The tool that classifies a place without adding a point."""

    title, tip = "Probe", "Classify a new point without training on it"
    hint = "Click anywhere to classify that point. It is not trained on."

    def click(self, pointer: Pointer) -> None:
        """Put the probe at the pointer."""
        self._editable()
        point = self.session.projection.full(self.snap(pointer.place)[None])[0]
        self.session.editor.look(self.session.view.but(probe=tuple(point.tolist())))

    def begin(self, press: Pointer) -> Drag:
        """A drag takes the probe along with the pointer."""
        return self.click


TOOLS: dict[str, type[Tool]] = {
    "points": Tool,
    "select": Select,
    "spray": Spray,
    "line": MoveLine,
    "probe": Probe,
}
