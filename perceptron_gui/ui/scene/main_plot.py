"""The main canvas, tied to a session: it shows the picture and hands the pointer to the current tool."""

import time
from collections.abc import Iterator

import numpy as np
from PySide6.QtCore import Qt

from perceptron_gui.core.document.projection import box_around
from perceptron_gui.core.document.view import Box, usable_camera
from perceptron_gui.core.numbers.arrays import Floats
from perceptron_gui.session.session import Session
from perceptron_gui.ui.plots.canvas import Canvas, Pointer
from perceptron_gui.ui.plots.picture import Mark, Note
from perceptron_gui.ui.scene.compose import main_picture
from perceptron_gui.ui.scene.tools import TOOLS, Drag, Tool
from perceptron_gui.ui.side_views.catalogue import open_side_view
from perceptron_gui.ui.theme import Theme


class MainPlot(Canvas):
    """The canvas with a session's points and boundary, which the tools edit and the camera moves over."""

    def __init__(self, session: Session) -> None:
        super().__init__("Canvas")
        self.setAccessibleDescription(
            "The points and the boundary. The Points tab edits them from the keyboard."
        )
        self._session, self._playback = session, session.playback
        self._tools = {name: kind(session, self) for name, kind in TOOLS.items()}
        self._drag: Drag | None = None
        self._last_update = 0, 0.0
        self.pressed.connect(self._press_began)
        self.clicked.connect(self._click)
        self.dragged.connect(self._drag_to)
        self.released.connect(self._release)
        self.hovered.connect(self._hover)
        self.zoomed.connect(self.zoom)

    @property
    def tool_name(self) -> str:
        """The current tool's key in `TOOLS`."""
        return self._session.view.tool

    @property
    def tool(self) -> Tool:
        """The tool that clicks and drags go to."""
        return self._tools[self.tool_name]

    def choose_class(self, label: int) -> None:
        """Choosing a class means wanting to place it, so it also leaves any tool that places nothing."""
        for tool in self._tools.values():
            tool.label = label
        self._session.editor.look(
            self._session.view.but(tool="spray" if self.tool_name == "spray" else "points")
        )
        self._session.notify()

    def refresh(self, theme: Theme) -> None:
        """Draw the session again. A single new update is animated, unless they are coming fast."""
        frame, (updates, when), now = self._session.cursor.shown_frame, self._last_update, time.perf_counter()
        if frame.updates != updates:
            self._last_update = frame.updates, now
        animate = frame.updates == updates + 1 and now > when + 0.1 and frame.classifier.line is not None
        marks = [*self.tool.marks(), *self.tool.selection_marks(), *self._welcome()]
        self.show_picture(main_picture(self._session, marks), theme, animate)

    def _welcome(self) -> Iterator[Mark]:
        if not len(self._session.data) and self.tool_name == "points":
            notation = self._session.notation
            template = "Click for a point of class {label}, right-click for {minus}, then press Run."
            text = notation.fill(template, label=notation.label(self.tool.label))
            yield Note(text, (0.5, 0.3), "ink", 15)

    def _press_began(self) -> None:
        self._playback.held = True

    def _click(self, pointer: Pointer) -> None:
        with self._session.messages.refusing():
            self.tool.click(pointer)

    def _drag_to(self, press: Pointer, pointer: Pointer) -> None:
        with self._session.messages.refusing():
            if self._drag is None:
                self._drag = lambda _: None  # if the tool refuses, it does so once
                self._drag = (None if press.middle else self.tool.begin(press)) or self._pan(press)
            self._drag(pointer)

    def _release(self) -> None:
        self._drag, self._playback.held = None, False
        if self.tool.band is not None:
            self.tool.band = None
            self._session.notify()

    def _hover(self, pointer: Pointer | None) -> None:
        row = self.tool.row_at(pointer) if pointer and self._session.cursor.few_points else None
        grabs = row is not None and self.tool_name in ("points", "select")
        self.viewport().setCursor(Qt.CursorShape.OpenHandCursor if grabs else Qt.CursorShape.CrossCursor)
        side = open_side_view(self._session)
        self._session.selection.hover(row if side and side.links_points else None)

    def _look_at(self, camera: Floats | Box) -> None:
        left, bottom, right, top = map(float, camera)
        if usable_camera(box := (left, bottom, right, top)):
            self._session.editor.look(self._session.view.but(camera=box))

    def _pan(self, press: Pointer) -> Drag:
        camera = np.array(self._session.view.camera)
        return lambda now: self._look_at(
            camera + np.tile((press.pixel - now.pixel) * (1, -1), 2) / self.pixels_a_unit
        )

    def pan(self, across: float, up: float) -> None:
        """By shares of the view."""
        camera = np.array(self._session.view.camera)
        self._look_at(camera + np.tile((camera[2:] - camera[:2]) * (across, up), 2))

    def zoom(self, factor: float, about: Floats | None = None) -> None:
        """Grow the camera's box by a factor, about a place or else its centre. Below 1 zooms in."""
        camera = np.array(self._session.view.camera)
        centre = np.tile((camera[:2] + camera[2:]) / 2 if about is None else about, 2)
        self._look_at(centre + (camera - centre) * factor)

    def fit(self) -> None:
        """Move the camera to show all the points, and the probe."""
        session, probe = self._session, self._session.view.probe
        places = session.projection.extent
        self._look_at(
            box_around(np.vstack([places, session.projection.flat(np.array([probe]))]) if probe else places)
        )
