"""A pyqtgraph plot that shows a picture and reports what the pointer does."""

from __future__ import annotations

import math
import sys
from dataclasses import dataclass

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QNativeGestureEvent, QPainter, QWheelEvent
from PySide6.QtWidgets import QGraphicsItem, QWidget

from perceptron_gui.core.document.view import Box
from perceptron_gui.core.numbers.arrays import Floats
from perceptron_gui.core.numbers.formatting import MINUS, in_full
from perceptron_gui.ui.plots.grid import Snap, grid_step, spacing, ticks
from perceptron_gui.ui.plots.guard import guarded
from perceptron_gui.ui.plots.ink import Ink, Memory, text_size
from perceptron_gui.ui.plots.picture import Picture
from perceptron_gui.ui.theme import LIGHT, Theme

CONTROL = "Cmd" if sys.platform == "darwin" else "Ctrl"  # the key that Qt reports as Control


@dataclass(frozen=True)
class Pointer:
    """Where the pointer is, as a place and as a pixel, and which buttons and keys are down."""

    place: Floats
    pixel: Floats
    other: bool = False
    """The right button, or Shift."""
    control: bool = False
    middle: bool = False


class _Sketch(QGraphicsItem):
    """Covers the plot's area, in pixels."""

    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas.area)
        self._canvas = canvas
        self.rect = QRectF()

    def boundingRect(self) -> QRectF:
        return self.rect

    @guarded
    def paint(self, painter: QPainter, *_: object) -> None:
        self._canvas.draw(painter)


class Canvas(pg.GraphicsView):  # type: ignore[misc]
    """A widget that draws a `Picture`, and turns the mouse's events into signals."""

    slip = 12  # pixels that a hand on a trackpad may move during a click

    pressed = Signal(Pointer)
    clicked = Signal(Pointer)
    dragged = Signal(Pointer, Pointer)
    """From the press to where the pointer is now."""
    released = Signal()
    hovered = Signal(object)
    zoomed = Signal(float, object)
    """By how much the view should grow, and about which place."""

    def __init__(self, name: str, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setAccessibleName(name)
        self.setMinimumSize(160, 60)
        self.setAcceptDrops(False)  # so that dropped files reach the window
        self.viewport().setAutoFillBackground(False)  # the scene fills it, and once is enough
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.picture, self.theme = Picture(), LIGHT
        self.box: Box = self.picture.camera
        """What is in sight, which is the camera's box and whatever else fits."""
        self.area = pg.ViewBox(enableMouse=False, enableMenu=False, defaultPadding=0)
        self.area.disableAutoRange()
        self._axes = {side: pg.AxisItem(side, maxTickLength=0) for side in ("bottom", "left")}
        for item in (self.area, *self._axes.values()):
            self.addItem(item)
        self._sketch = _Sketch(self)
        self._memory: Memory = {}
        self._arranged: object = None
        self._press: Pointer | None = None
        self._dragging = self._repeat = False
        self._animation = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=200)
        self._animation.valueChanged.connect(self._redraw)

    def show_picture(self, picture: Picture, theme: Theme, animate: bool = False) -> None:
        """Show this picture in place of the last. `animate` plays the animation of an update."""
        self.picture, self.theme = picture, theme
        self._animation.stop()
        if animate:
            self._animation.start()
        self.arrange()
        self._redraw()

    def _redraw(self) -> None:
        self.viewport().update()  # through the scene it would come one turn of the event loop later

    @guarded
    def resizeEvent(self, event: object) -> None:
        """Lay out the axes again for the new size."""
        super().resizeEvent(event)
        if hasattr(self, "_animation"):  # pyqtgraph resizes once while it is being built
            self.arrange()

    def arrange(self) -> None:
        """Lay out the axes, and fit the camera's box into what is left."""
        picture, theme, size = self.picture, self.theme, self.size()
        key = picture.camera, picture.axes, picture.stretch, theme, size
        if key == self._arranged:
            return
        if not isinstance(self._arranged, tuple) or self._arranged[3] != theme:
            self.setBackground(theme.paper)
        self._arranged = key
        left, bottom, right, top = picture.camera
        font, span = theme.font(12), max(right - left, top - bottom)
        widest = max(
            text_size(_number(value), font)[0]
            for value in ticks(bottom - span, top + span, grid_step(span / 8))
        )
        gutter, foot = (max(36 * theme.scale, widest + 12), 22 * theme.scale) if picture.axes else (0, 0)
        width, height = max(10, size.width() - round(gutter)), max(10, size.height() - round(foot))
        if not picture.stretch:
            zoom = min(width / (right - left), height / (top - bottom))
            x, y = (left + right) / 2, (bottom + top) / 2
            left, bottom, right, top = (
                x - width / zoom / 2,
                y - height / zoom / 2,
                x + width / zoom / 2,
                y + height / zoom / 2,
            )
        self.box = left, bottom, right, top
        self.area.setGeometry(round(gutter), 0, width, height)
        self._sketch.prepareGeometryChange()
        self._sketch.rect = QRectF(0, 0, width, height)
        for side, low, high, length in (("bottom", left, right, width), ("left", bottom, top, height)):
            axis = self._axes[side]
            axis.setVisible(picture.axes is not None)
            if picture.axes:
                step = spacing(
                    length / (high - low),
                    max(map(abs, self.box)),
                    theme.scale * (0.4 if picture.stretch else 1),
                )
                step = max(1, step) if picture.stretch else step
                numbered = side == "bottom" or picture.axes[1]
                inner = 9 * theme.scale * (high - low) / length
                values = ticks(low + inner * (side == "left"), high - inner, step) if numbered else []
                axis.setPen(theme.colour("rule"))
                axis.setTextPen(theme.colour("muted"))
                axis.setStyle(tickFont=font, textFillLimits=[(0, 1)], autoExpandTextSpace=False)
                axis.setTicks([[(value, _number(value)) for value in values]])
                axis.setRange(low, high)
                axis.setHeight(foot) if side == "bottom" else axis.setWidth(round(gutter))
                axis.setGeometry(
                    QRectF(round(gutter), height, width, foot)
                    if side == "bottom"
                    else QRectF(0, 0, round(gutter), height)
                )

    def ink(self, painter: QPainter) -> Ink:
        """An `Ink` for one paint of the plot's area, with what the last paint remembered."""
        running = self._animation.state() == QVariantAnimation.State.Running
        progress = self._animation.currentValue() if running else 1
        rect = self._sketch.rect
        return Ink(painter, (rect.width(), rect.height()), self.box, self.theme, self._memory, progress)

    def draw(self, painter: QPainter) -> None:
        """Draw the picture's marks in order, and then their labels."""
        ink = self.ink(painter)
        ink.smooth(True)
        for mark in self.picture.marks:
            mark.draw(ink)
        ink.finish()
        self._memory = ink.memory

    # From places to pixels and back

    @property
    def pixels_a_unit(self) -> float:
        """How many pixels one unit across the plot takes up."""
        return self._sketch.rect.width() / (self.box[2] - self.box[0])

    def snap(self, mode: str) -> Snap:
        """The rounding of clicks in this mode, at the present zoom."""
        step = spacing(self.pixels_a_unit, max(map(abs, self.box)), self.theme.scale)
        return Snap(mode, self.picture.camera, self.pixels_a_unit, step)

    def position(self, place: Floats | tuple[float, float]) -> QPointF:
        """Where a place is in this widget."""
        left, bottom, right, top = self.box
        rect = self._sketch.rect
        across, down = (place[0] - left) / (right - left), (top - place[1]) / (top - bottom)
        return self.area.pos() + QPointF(across * rect.width(), down * rect.height())

    def _pointer(self, event: QMouseEvent | QWheelEvent | QNativeGestureEvent) -> Pointer:
        left, bottom, right, top = self.box
        at, rect, keys = event.position() - self.area.pos(), self._sketch.rect, event.modifiers()
        place = left + at.x() / rect.width() * (right - left), top - at.y() / rect.height() * (top - bottom)
        return Pointer(
            np.array(place),
            np.array([at.x(), at.y()]),
            other=event.button() == Qt.MouseButton.RightButton
            or bool(keys & Qt.KeyboardModifier.ShiftModifier),
            control=bool(keys & Qt.KeyboardModifier.ControlModifier),
            middle=event.button() == Qt.MouseButton.MiddleButton,
        )

    @guarded
    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Emit `pressed` for a press inside the plot's area, which may become a click or a drag."""
        pointer = self._pointer(event)
        self._let_go()
        if self._sketch.rect.contains(*pointer.pixel):
            self._press, self._repeat = pointer, event.type() == QEvent.Type.MouseButtonDblClick
            self.pressed.emit(pointer)

    mouseDoubleClickEvent = mousePressEvent

    @guarded
    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """Emit `hovered`; or, once a press has moved further than `slip`, `dragged`."""
        pointer = self._pointer(event)
        if self._press is None:
            self.hovered.emit(pointer)
        elif self._dragging or math.dist(pointer.pixel, self._press.pixel) > self.slip:
            self._dragging = True
            self.dragged.emit(self._press, pointer)

    @guarded
    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """Emit `released`, after `clicked` unless this was a drag, a second click or the middle button."""
        if self._press and not (self._dragging or self._repeat or self._press.middle):
            self.clicked.emit(self._press)
        self._let_go()

    def _let_go(self) -> None:
        if self._press:
            self._press, self._dragging = None, False
            self.released.emit()

    @guarded
    def leaveEvent(self, event: QEvent) -> None:
        """Emit `hovered` with None."""
        self.hovered.emit(None)

    @guarded
    def wheelEvent(self, event: QWheelEvent) -> None:
        """Emit `zoomed`, about the place under the pointer."""
        self.zoomed.emit(0.9985 ** max(-1000, min(1000, event.angleDelta().y())), self._pointer(event).place)

    @guarded
    def viewportEvent(self, event: QEvent) -> bool:
        """Emit `zoomed` for a pinch on a trackpad, and pass any other event on."""
        if (
            isinstance(event, QNativeGestureEvent)
            and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture
        ):
            self.zoomed.emit(math.exp(-event.value()), self._pointer(event).place)
            return True
        return bool(super().viewportEvent(event))

    @guarded
    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Leave every key to the window."""
        event.ignore()


def _number(value: float) -> str:
    return in_full(value).replace("-", MINUS)
