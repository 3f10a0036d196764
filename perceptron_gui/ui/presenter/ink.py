"""The large pointer and the pen. They lie over the slide, and change nothing in it."""

from collections.abc import Hashable

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen, QPolygonF, QTransform
from PySide6.QtWidgets import QWidget

from perceptron_gui.ui.plots.guard import guarded
from perceptron_gui.ui.theme import LIGHT, Theme

_POINTER, _NIB = 15, 2.6  # the radius of the one and the width of the other, in pixels before the scale
_LINGER_MS, _RESTING_MS = 1500, 5000
_INK = 1  # of a theme's series: neither class has this colour


class InkLayer(QWidget):
    """Takes the mouse. The pen's strokes stay on their page; the pointer's trail soon goes."""

    moved = Signal()
    pressed = Signal()

    def __init__(self, pages: dict[Hashable, list[QPolygonF]]) -> None:
        """A stroke is kept in shares of the slide's height, from the top of its middle."""
        super().__init__()
        self.setAccessibleName("Pointer and pen")
        self.setMouseTracking(True)
        self.setCursor(Qt.CursorShape.BlankCursor)
        self._pages, self._theme, self._pen = pages, LIGHT, False
        self.strokes: list[QPolygonF] = []
        self.trail = QPolygonF()
        self.pointer: QPointF | None = None
        self._stroke: QPolygonF | None = None
        self._lingering = QTimer(self, singleShot=True, interval=_LINGER_MS)
        self._lingering.timeout.connect(self._drop_trail)
        self._resting = QTimer(self, singleShot=True, interval=_RESTING_MS)
        self._resting.timeout.connect(lambda: self._point_at(None))

    def refresh(self, theme: Theme, page: Hashable, tool: str) -> None:
        """Show a page's strokes. The tool "edit" lets the mouse through to the slide."""
        strokes = self._pages.setdefault(page, [])
        if (theme, tool == "pen") != (self._theme, self._pen) or strokes is not self.strokes:
            self._theme, self._pen, self.strokes, self._stroke = theme, tool == "pen", strokes, None
            self._drop_trail()
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, tool == "edit")
        if tool == "edit":
            self._point_at(None)

    @property
    def drawing(self) -> bool:
        """Whether a button is down."""
        return self._stroke is not None

    def rub_out(self, everything: bool = True) -> None:
        """Remove this page's strokes, or only the latest."""
        del self.strokes[0 if everything else -1 :]
        self._stroke = None
        self._drop_trail()

    def _drop_trail(self) -> None:
        self.trail = QPolygonF()
        self.update()

    def _to_pixels(self) -> QTransform:
        return QTransform(self.height(), 0, 0, self.height(), self.width() / 2, 0)

    def _point_at(self, position: QPointF | None) -> None:
        """Only what lies between the old place and the new is painted again."""
        if ends := [each for each in (self.pointer, position) if each is not None]:
            reach = (_POINTER + 3) * self._theme.scale
            self.update(
                QRectF(ends[0], ends[-1]).normalized().adjusted(-reach, -reach, reach, reach).toRect()
            )
        self.pointer = position
        if position is not None and self._stroke is not None:
            self._stroke.append(self._to_pixels().inverted()[0].map(position))

    @guarded
    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Begin a stroke."""
        self._lingering.stop()
        self._drop_trail()
        self._stroke = QPolygonF() if self._pen else self.trail
        if self._pen:
            self.strokes.append(self._stroke)
        self.mouseMoveEvent(event)
        self.pressed.emit()

    @guarded
    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """Follow the mouse. A pointer that has been left lying goes out of sight."""
        self._point_at(event.position())
        self._resting.start()
        self.moved.emit()

    @guarded
    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """End the stroke."""
        self._stroke = None
        self._lingering.start()

    @guarded
    def leaveEvent(self, event: QEvent) -> None:
        """Take the pointer away."""
        self._point_at(None)

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        """Paint the strokes, the trail and the pointer."""
        theme, unit = self._theme, self._theme.scale
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for strokes, alpha, width in ((self.strokes, 1, _NIB), ([self.trail], 0.5, 2 * _NIB)):
                colour = theme.colour(_INK, alpha)
                painter.setPen(
                    QPen(colour, width * unit, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin)
                )
                for pixels in map(self._to_pixels().map, strokes):
                    painter.drawPoints(pixels) if pixels.size() == 1 else painter.drawPolyline(pixels)
            if self.pointer is not None:
                radius = (_NIB if self._pen else _POINTER) * unit
                painter.setPen(QPen(theme.colour(_INK), 2 * unit))
                painter.setBrush(theme.colour(_INK, 0.22))
                painter.drawEllipse(self.pointer, radius, radius)
