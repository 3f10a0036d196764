"""The main plot, tied to a session: it shows the picture, and hands the pointer to what is under it."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, Qt

from perceptron_gui.core.document.camera import fitted_to
from perceptron_gui.core.document.view import usable_camera
from perceptron_gui.core.numbers.arrays import Box, Floats
from perceptron_gui.session import analyses
from perceptron_gui.session.session import Session
from perceptron_gui.ui.plots.arrow import WeightArrow
from perceptron_gui.ui.plots.canvas import Canvas
from perceptron_gui.ui.plots.picture import Drawn, Mark, Picture, Readout
from perceptron_gui.ui.plots.plotter import Plotter, Style
from perceptron_gui.ui.plots.pointer import Pointer
from perceptron_gui.ui.plots.viewport import Margins
from perceptron_gui.ui.scene.compose import BARE_MARGINS, main_picture, tersely
from perceptron_gui.ui.scene.grips import Drag, Grip, LineGrip, PointGrip, ProbeGrip, WeightGrip, grip_at
from perceptron_gui.ui.scene.tools import TOOLS, Tool
from perceptron_gui.ui.side_views.catalogue import open_side_view
from perceptron_gui.ui.theme import Theme

_UPDATE_MS = 200


def _write(text: str, style: Style, lower: float, plot: Plotter) -> None:
    plot.text(plot.view.corners[2] * (0.5, 0.25) + (0, lower * plot.scale), text, style)


class MainPlot(Canvas):
    """The canvas with a session's points and boundary, which the pointer edits and the camera moves over."""

    def __init__(self, session: Session) -> None:
        super().__init__("Plot")
        self._session = session
        self.editable = True
        """If not, it only shows: the pointer can move the camera, and nothing else."""
        self.terse = False
        """Whether to leave out the equation and the arrow's numbers, for want of room."""
        self._tools = {name: kind(session, self) for name, kind in TOOLS.items()}
        self._scene = Picture()
        """The picture, less what follows the pointer."""
        self._pointer: Pointer | None = None
        self._grip: Grip | None = None
        """What was pressed, until it is let go."""
        self._drag: Drag | None = None
        self._last_update = 0, 0.0
        gestures = self.gestures
        gestures.pressed.connect(self._press)
        gestures.clicked.connect(self._click)
        gestures.dragged.connect(self._drag_to)
        gestures.released.connect(self._release)
        gestures.hovered.connect(self._hover)
        gestures.zoomed.connect(self.zoom)
        gestures.panned.connect(lambda by: self._pan_from(session.view.camera, by))

    @property
    def tool(self) -> Tool:
        """The tool that clicks and drags go to."""
        return self._tools[self._session.view.tool]

    def choose_class(self, label: int) -> None:
        """Choosing a class means wanting to place it, so it also puts the eraser down."""
        session = self._session
        for tool in self._tools.values():
            tool.label = label
        session.editor.look(session.view.but(tool="points") if session.view.tool == "erase" else session.view)
        session.notify()

    # The picture

    def refresh(
        self,
        theme: Theme,
        floating: Sequence[Mark] = (),
        margins: Margins = BARE_MARGINS,
        inspecting: bool = True,
    ) -> None:
        """Draw the session again. A single new update is animated, unless they are coming fast."""
        session = self._session
        frame, (updates, when), now = session.cursor.shown_frame, self._last_update, time.perf_counter()
        if frame.updates != updates:
            self._last_update = frame.updates, now
            self.stop_animation()
        animate = frame.updates == updates + 1 and now > when + 0.1 and frame.classifier.line is not None
        picture = main_picture(
            session, [*self.tool.selection_marks(), *self._welcome(), *floating], inspecting, margins
        )
        marks = tersely(picture.marks) if self.terse else picture.marks
        self._scene = replace(picture, marks=[self._grabbable(mark) for mark in marks])
        self.show_picture(self._scene, theme, _UPDATE_MS * animate)
        self._follow_pointer()

    def _grabbable(self, mark: Mark) -> Mark:
        """The arrow gets a handle; and while it or the line is being dragged, it keeps its scale."""
        if not isinstance(mark, WeightArrow) or not (self.editable and self._session.projection.editable):
            return mark
        held = self._grip.arrow.placement(self._grip.view) if isinstance(self._grip, WeightGrip) else None
        if held and isinstance(self._grip, LineGrip) and not held.at_origin:
            held = replace(held, foot=mark.placement(self.view).foot)
        unstarted = not self._session.scene.step and not mark.line.any()
        return replace(mark, handle=True, held=held, invitation="Drag to make a line" * unstarted)

    def _welcome(self) -> Iterator[Mark]:
        if self.editable and not len(self._session.data) and self._session.view.tool == "points":
            notation = self._session.notation
            template = "Click for a point of class {label}, right-click for {minus}, then press Run."
            text = notation.fill(template, label=notation.label(self.tool.label))
            yield Drawn(partial(_write, text, Style(size=15, backing="paper"), 0))
            if not (self._session.presenting or self._session.editor.document.scenes[1:]):
                text = "New to the perceptron? Press Learn, at the top."
                yield Drawn(partial(_write, text, Style("muted", 14, backing="paper"), 26))

    def _grip_at(self, pointer: Pointer) -> Grip:
        arrow = next((mark for mark in self._scene.marks if isinstance(mark, WeightArrow)), None)
        return (
            grip_at(self._session, self.view, arrow, pointer)
            if self.tool.grabs and self.editable
            else Grip(self._session, self.view)
        )

    def _follow_pointer(self) -> None:
        """Light up what is under the pointer and say what it is; or, during a drag, how the line does."""
        pointer, frame, marks = self._pointer, self._session.cursor.shown_frame, list[Mark]()
        if pointer and self.editable and self._drag is None:
            pointer = replace(pointer, place=self.view.places(pointer.pixel))  # the camera may have moved
            grip = self._grip_at(pointer)
            self.viewport().setCursor(grip.cursor)
            marks += (
                [*grip.highlight(), Readout(pointer.pixel, grip.readout(pointer))] if self.tool.grabs else []
            )
        elif pointer and isinstance(self._grip, WeightGrip):
            marks.append(Readout(pointer.pixel, [f"{frame.wrong_count:,} of {frame.trained_count:,} wrong"]))
        marks += self.tool.outline(pointer) if pointer else ()
        self.show_picture(replace(self._scene, marks=[*self._scene.marks, *marks]), self.theme)

    # The pointer

    def _hover(self, pointer: Pointer | None) -> None:
        self._pointer, session = pointer, self._session
        if (side := open_side_view(session)) and side.links_points:
            grip = self._grip_at(pointer) if pointer else None
            session.selection.hover(grip.row if isinstance(grip, PointGrip) else None)
        self._follow_pointer()

    def _press(self, pointer: Pointer) -> None:
        self._grip = self._grip_at(pointer)
        self.gestures.slip = self._grip.slip
        self._session.playback.held = True

    def _click(self, pointer: Pointer) -> None:
        self._session.playback.held, self._pointer = False, None  # a new point needs no words on top of it
        with self._session.messages.refusing():
            if self.editable:
                self.tool.click(self._grip_at(pointer), pointer)

    def _drag_to(self, press: Pointer, pointer: Pointer) -> None:
        self._pointer = pointer
        with self._session.messages.refusing():
            if self._drag is None:
                self._drag = lambda _: None  # if it is refused, it is refused once
                self._grip, camera = self._grip_at(press), self._session.view.camera
                drag = None if press.middle or not self.editable else self.tool.begin(self._grip, press)
                self._grip = self._grip if drag else None
                self._drag = drag or (lambda now: self._pan_from(camera, now.pixel - press.pixel))
                self.viewport().setCursor(
                    Qt.CursorShape.ClosedHandCursor if self.tool.grabs else self.cursor()
                )
            self._drag(pointer)
        self._follow_pointer()

    def _release(self) -> None:
        dragged = self._drag is not None
        self._grip = self._drag = self.tool.band = None
        self._session.playback.held = False
        if dragged:
            self._pointer = None
            self._session.notify()

    def put_probe(self, position: QPointF | None = None) -> None:
        """Put the probe at a position, or under the pointer; or, if that is elsewhere, in the middle."""
        place, pixel, on_plot = self._locate(position or QPointF(-1, -1))
        pointer, middle = Pointer(place, pixel) if on_plot else self._pointer, self.view.clear.mean(axis=0)
        ProbeGrip(self._session, self.view).put_probe(pointer or Pointer(self.view.places(middle), middle))

    # The camera

    def _look_at(self, camera: Floats) -> None:
        left, bottom, right, top = camera.tolist()
        if usable_camera(box := (left, bottom, right, top)):
            self._session.editor.look(self._session.view.but(camera=box))

    def _pan_from(self, camera: Box, pixels: Floats) -> None:
        self._look_at(camera - np.tile(pixels / self.view.zoom, 2))

    def pan(self, across: float, up: float) -> None:
        """By shares of the view."""
        self._pan_from(self._session.view.camera, self.view.corners[2] * (-across, up))

    def zoom(self, factor: float, about: Floats | None = None) -> None:
        """Grow the camera's box by a factor, about a place or else its centre. Below 1 zooms in."""
        camera = np.array(self._session.view.camera)
        centre = np.tile((camera[:2] + camera[2:]) / 2 if about is None else about, 2)
        self._look_at(centre + (camera - centre) * factor)

    def fit(self) -> None:
        """Move the camera to show all the points and the probe, and the run's arrows if they are near."""
        session, projection, probe = self._session, self._session.projection, self._session.view.probe
        places = (
            np.vstack([projection.extent, projection.flat(np.array([probe]))]) if probe else projection.extent
        )
        ahead = (
            analyses.weights_ahead(session) if session.frame.classifier.line and projection.editable else None
        )
        view = fitted_to(session.view, places, None if ahead is None else projection.arrows(ahead))
        if usable_camera(view.camera):
            session.editor.look(view)
