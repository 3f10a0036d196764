"""A live picture of another window's contents, which passes the mouse on to them."""

from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QSizePolicy, QWidget

from perceptron_gui.ui.plots.guard import guarded


class Mirror(QWidget):
    """Shows `source` at whatever size there is room for. A stroke here lands on the same word there."""

    def __init__(self, source: QWidget) -> None:
        super().__init__()
        self.setAccessibleName("What the hall sees")
        self.setMouseTracking(True)
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._source = source
        self._target: QWidget | None = None
        source.window().installEventFilter(self)

    @property
    def picture_area(self) -> QRectF:
        """Where the picture stands in this widget."""
        size = QSizeF(self._source.size()).scaled(
            QSizeF(self.size()) - QSizeF(2, 2), Qt.AspectRatioMode.KeepAspectRatio
        )
        return QRectF(QPointF((self.width() - size.width()) // 2, (self.height() - size.height()) // 2), size)

    @guarded
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Paint again whenever the other window does."""
        if event.type() in (QEvent.Type.UpdateRequest, QEvent.Type.Resize):
            self.update()
        return False

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        """Paint the source, scaled, in a thin frame."""
        area, picture = self.picture_area, self._source.grab()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.fillRect(area.adjusted(-1, -1, 1, 1), self.palette().placeholderText())
            painter.drawPixmap(area, picture, QRectF(picture.rect()))

    def _aim_at(self, target: QWidget | None) -> None:
        if self._target is not None and self._target is not target:
            QApplication.sendEvent(self._target, QEvent(QEvent.Type.Leave))
        self._target = target

    @guarded
    def event(self, event: QEvent) -> bool:
        """Hand the mouse to the part of the source that is under it, or that it was pressed on."""
        if event.type() == QEvent.Type.Leave:
            self._aim_at(None)
        if not isinstance(event, QMouseEvent | QWheelEvent):
            return super().event(event)
        area = self.picture_area
        there = (event.position() - area.topLeft()) * (self._source.width() / max(1, area.width()))
        dragging = event.type() == QEvent.Type.MouseMove and event.buttons() != Qt.MouseButton.NoButton
        if not (dragging or event.type() == QEvent.Type.MouseButtonRelease):
            self._aim_at(self._source.childAt(there.toPoint()))
        if (target := self._target) is not None:
            at = there - target.mapTo(self._source, QPoint()).toPointF()
            QApplication.sendEvent(target, _moved_to(event, at, target.mapToGlobal(at)))
        return True


def _moved_to(event: QMouseEvent | QWheelEvent, at: QPointF, on_screen: QPointF) -> QEvent:
    if isinstance(event, QMouseEvent):
        return QMouseEvent(event.type(), at, on_screen, event.button(), event.buttons(), event.modifiers())
    turn = event.pixelDelta(), event.angleDelta()
    return QWheelEvent(
        at, on_screen, *turn, event.buttons(), event.modifiers(), event.phase(), event.inverted()
    )
