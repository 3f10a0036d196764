"""The mouse, the wheel and the trackpad, as plain values and signals."""

import math
import sys
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QEvent, QObject, QPointF, Qt, Signal
from PySide6.QtGui import QInputDevice, QMouseEvent, QNativeGestureEvent, QSinglePointEvent, QWheelEvent

from perceptron_gui.core.numbers.arrays import Floats

CONTROL = "Cmd" if sys.platform == "darwin" else "Ctrl"  # the key that Qt reports as Control
SLIP = 12  # pixels that a hand on a trackpad may move during a click
NOTCH = 120  # of a mouse's wheel, in eighths of a degree


@dataclass(frozen=True)
class Pointer:
    """Where the pointer is, as a place and as a pixel, and which buttons and keys are down."""

    place: Floats
    pixel: Floats
    right: bool = False
    middle: bool = False
    shift: bool = False
    control: bool = False


def _is_two_fingers(event: QWheelEvent) -> bool:
    """Not every system names the device, but only a wheel moves in whole notches and one direction."""
    turn = event.angleDelta()
    return (
        event.deviceType() == QInputDevice.DeviceType.TouchPad
        or event.phase() != Qt.ScrollPhase.NoScrollPhase
        or bool(turn.x() or turn.y() % NOTCH)
    )


class Gestures(QObject):
    """Tells clicks from drags, and panning from zooming."""

    pressed = Signal(Pointer)
    clicked = Signal(Pointer)
    dragged = Signal(Pointer, Pointer)
    """From the press to where the pointer is now."""
    released = Signal()
    hovered = Signal(object)
    """A pointer, or None once it has left."""
    zoomed = Signal(float, object)
    """By how much the view should grow, and about which place."""
    panned = Signal(object)
    """By how many pixels the picture should move."""

    def __init__(self, parent: QObject, locate: Callable[[QPointF], tuple[Floats, Floats, bool]]) -> None:
        """`locate` gives the place and the pixel at a position, and whether the plot can be touched there."""
        super().__init__(parent)
        self._locate = locate
        self._press: Pointer | None = None
        self._dragging = self._repeat = False
        self.slip: float = SLIP
        """How far a press may move and still be a click."""

    def handle(self, event: QEvent) -> bool:
        """Emit whatever an event amounts to. Returns whether it was one for the plot."""
        if event.type() == QEvent.Type.Leave:
            self.hovered.emit(None)
        if not isinstance(event, QMouseEvent | QWheelEvent | QNativeGestureEvent):
            return False
        pointer, on_plot = self._pointer(event)
        if isinstance(event, QWheelEvent):
            self._scroll(event, pointer)
        elif isinstance(event, QNativeGestureEvent):
            if event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
                self.zoomed.emit(math.exp(-event.value()), pointer.place)
        elif event.type() == QEvent.Type.MouseMove:
            self._move(pointer, on_plot)
        elif event.type() == QEvent.Type.MouseButtonRelease:
            if self._press and not (self._dragging or self._repeat or self._press.middle):
                self.clicked.emit(self._press)
            self._let_go()
        else:
            self._let_go()
            if on_plot:
                self._press, self._repeat = pointer, event.type() == QEvent.Type.MouseButtonDblClick
                self.pressed.emit(pointer)
        return True

    def _pointer(self, event: QSinglePointEvent) -> tuple[Pointer, bool]:
        (place, pixel, on_plot), keys = self._locate(event.position()), event.modifiers()
        right, middle = (
            event.button() == each for each in (Qt.MouseButton.RightButton, Qt.MouseButton.MiddleButton)
        )
        shift, control = (
            bool(keys & each)
            for each in (Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier)
        )
        return Pointer(place, pixel, right, middle, shift, control), on_plot

    def _move(self, pointer: Pointer, on_plot: bool) -> None:
        if self._press is None:
            self.hovered.emit(pointer if on_plot else None)
        elif self._dragging or math.dist(pointer.pixel, self._press.pixel) > self.slip:
            self._dragging = True
            self.dragged.emit(self._press, pointer)

    def _let_go(self) -> None:
        if self._press:
            self._press, self._dragging = None, False
            self.released.emit()

    def _scroll(self, event: QWheelEvent, pointer: Pointer) -> None:
        """Windows reports a pinch as the wheel with Ctrl held."""
        if _is_two_fingers(event) and not pointer.control:
            by = event.angleDelta() / 3 if event.pixelDelta().isNull() else event.pixelDelta()
            self.panned.emit(np.array([by.x(), by.y()], dtype=np.float64))
        else:
            self.zoomed.emit(0.9985 ** max(-1000, min(1000, event.angleDelta().y())), pointer.place)
