"""What a click on the main plot does: place a point, spray a cloud, or erase."""

import math
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from PySide6.QtWidgets import QMenu

from perceptron_gui.core.numbers.arrays import Floats
from perceptron_gui.core.numbers.formatting import counted
from perceptron_gui.session import edits
from perceptron_gui.session.selection import NO_ROWS
from perceptron_gui.session.session import Session
from perceptron_gui.ui.plots.canvas import Canvas
from perceptron_gui.ui.plots.cloud import marker_radius
from perceptron_gui.ui.plots.grid import Snap, multiple
from perceptron_gui.ui.plots.picture import Area, Mark, Rings
from perceptron_gui.ui.plots.pointer import Pointer
from perceptron_gui.ui.scene.grips import Drag, Grip, PointGrip, ProbeGrip, check_editable, rows_near
from perceptron_gui.ui.theme import class_role

_SPRAY_PIXELS, _ERASER_PIXELS = 22, 16


class Tool:
    """Places and selects points, and drags whatever is under the pointer. The others change parts of that."""

    title, tip = "Points", "Click to place a point"
    hint = "Click for {plus}, right-click for {minus}."
    grabs = True

    def __init__(self, session: Session, canvas: Canvas) -> None:
        self.session, self.canvas = session, canvas
        self.label = 1
        """The class that a plain click places."""
        self.band: Floats | None = None
        """The corners of a selection that is being dragged out."""

    def place(self, places: Floats, pointer: Pointer, gesture: object = None) -> None:
        """Add points at these places: of the tool's class, or of −1 with the right button or Shift."""
        session = self.session
        check_editable(session)
        if len(session.selection.rows):
            session.selection.select(NO_ROWS)
        labels = [-1 if pointer.right or pointer.shift else self.label] * len(places)
        edits.add_points(session, session.projection.full(places), labels, gesture)
        if session.data.dimension > 3:
            session.messages.tell("Added, with the features that are not on the plot set to their means.")

    def click(self, grip: Grip, pointer: Pointer) -> None:
        """Place a point; or, on a point, select it or open its menu. Ctrl adds to the selection."""
        session = self.session
        if isinstance(grip, PointGrip) and pointer.right and not session.presenting:
            self._open_menu(grip.row, pointer)
        elif isinstance(grip, ProbeGrip):
            session.editor.look(session.view.but(probe=None) if pointer.right else session.view)
        elif isinstance(grip, PointGrip) or pointer.control:
            rows = np.array([grip.row]) if isinstance(grip, PointGrip) else NO_ROWS
            session.selection.select(np.setxor1d(session.selection.rows, rows) if pointer.control else rows)
        else:
            self.place(grip.snap(pointer.place)[None], pointer)

    def _open_menu(self, row: int, pointer: Pointer) -> None:
        session, data, menu = self.session, self.session.data, QMenu(self.canvas)
        rows = session.selection.rows if row in session.selection.rows else np.array([row])
        other, which = (
            session.notation.label(-data.y[row]),
            counted(len(rows), "point") if rows[1:].size else data.name(row),
        )

        def apply(edit: Callable[[], None]) -> None:
            with session.messages.refusing():
                if session.data is data:
                    edit()

        for text, edit in {
            f"&Flip {which}" + f" to {other}" * (len(rows) == 1): partial(edits.flip_points, session, rows),
            f"&Delete {which}": partial(edits.delete_points, session, rows),
            f"&Stack a {other} on {data.name(row)}": partial(
                edits.add_points, session, data.X[[row]], -data.y[[row]]
            ),
        }.items():
            menu.addAction(text, partial(apply, edit))
        menu.aboutToHide.connect(menu.deleteLater)
        session.playback.pause()
        menu.popup(self.canvas.mapToGlobal(self.canvas.position(pointer.place).toPoint()))

    def begin(self, grip: Grip, press: Pointer) -> Drag | None:
        """What a drag from here does; None to pan. With Ctrl or Shift, it selects a box."""
        boxing = (press.control or press.shift) and not isinstance(grip, PointGrip)
        return self._box(press) if boxing else grip.begin(press)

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

    def outline(self, pointer: Pointer) -> Iterator[Mark]:
        """How far the tool reaches from the pointer, if it reaches at all."""
        yield from ()


class Spray(Tool):
    """The tool that scatters new points round the pointer."""

    title, tip = "Spray", "Drag to spray a cloud of points"
    hint = "Drag to spray a cloud. The right button sprays {minus}."
    grabs = False

    def _puff(self, snap: Snap, pointer: Pointer, press: Pointer, count: int, gesture: object) -> None:
        random = np.random.RandomState(len(self.session.data))
        places = snap.view.places(pointer.pixel + random.standard_normal((count, 2)) * _SPRAY_PIXELS)
        self.place(multiple(places, snap.unit / (10 if snap.mode == "auto" else 1)), press, gesture)

    def click(self, grip: Grip, pointer: Pointer) -> None:
        """Scatter eight points round the pointer."""
        self._puff(grip.snap, pointer, pointer, 8, None)

    def begin(self, grip: Grip, press: Pointer) -> Drag:
        """A drag scatters three points each time that the pointer has moved a few pixels."""
        gesture, last = object(), press

        def drag(pointer: Pointer) -> None:
            nonlocal last
            if np.hypot(*(pointer.pixel - last.pixel)) > 5:
                last = pointer
                self._puff(grip.snap, pointer, press, 3, gesture)

        return drag

    def outline(self, pointer: Pointer) -> Iterator[Mark]:
        """The circle that most of the points land in."""
        yield Rings(pointer.place[None], class_role(self.label), 1.6 * _SPRAY_PIXELS, dash=(1, 3))


class Eraser(Tool):
    """The tool that removes the points that it touches."""

    title, tip = "Erase", "Click or drag over points to remove them"
    hint = "Click or drag over points to remove them. Choose {plus} or {minus} to place points again."
    grabs = False

    def _erase(self, gesture: object, pointer: Pointer) -> None:
        edits.delete_points(
            self.session, rows_near(self.session, self.canvas.view, pointer, _ERASER_PIXELS), gesture
        )

    def click(self, grip: Grip, pointer: Pointer) -> None:
        """Remove the points under the pointer."""
        self._erase(None, pointer)

    def begin(self, grip: Grip, press: Pointer) -> Drag:
        """A drag removes those along its way, also where it is quick, and is undone as one."""
        gesture, last = object(), press.pixel

        def drag(pointer: Pointer) -> None:
            nonlocal last
            view = self.canvas.view
            for pixel in np.linspace(
                last, pointer.pixel, 2 + int(math.dist(last, pointer.pixel)) // _ERASER_PIXELS
            ):
                self._erase(gesture, Pointer(view.places(pixel), pixel))
            last = pointer.pixel

        return drag

    def outline(self, pointer: Pointer) -> Iterator[Mark]:
        """The circle that it clears."""
        yield Rings(pointer.place[None], "muted", _ERASER_PIXELS, "paper", 0.4)


TOOLS: dict[str, type[Tool]] = {"points": Tool, "spray": Spray, "erase": Eraser}
