"""A pyqtgraph view that shows a picture and reports what the pointer does."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, QVariantAnimation
from PySide6.QtGui import QHelpEvent, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QGraphicsScene, QGraphicsView, QToolTip, QWidget

from perceptron_gui.core.numbers.arrays import Floats
from perceptron_gui.ui.plots.axes import AxisItems
from perceptron_gui.ui.plots.guard import guarded
from perceptron_gui.ui.plots.items import ItemPool
from perceptron_gui.ui.plots.picture import Picture
from perceptron_gui.ui.plots.plotter import Plotter, Target
from perceptron_gui.ui.plots.pointer import Gestures
from perceptron_gui.ui.plots.viewport import Viewport
from perceptron_gui.ui.theme import LIGHT, Theme, plain_tip


def _suits_qt(view: Viewport) -> bool:
    """Whether Qt's transforms keep their accuracy in the plot's own units."""
    zooms = np.abs(view.zoom)
    return bool(zooms.min() > 1e-4 and zooms.max() < 1e7 and max(map(abs, view.box)) * zooms.max() < 1e9)


class Canvas(pg.GraphicsView):  # type: ignore[misc]
    """A widget that shows a `Picture` as the items of a view box. It updates them just before it paints."""

    background = "paper"

    def __init__(self, name: str, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setAccessibleName(name)
        self.setMinimumSize(100, 30)
        self.setAcceptDrops(False)  # so that dropped files reach the window
        self.setCacheMode(QGraphicsView.CacheModeFlag.CacheNone)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.NoViewportUpdate)
        self.scene().setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.viewport().setAutoFillBackground(False)  # the scene fills it, and once is enough
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.picture, self.theme = Picture(), LIGHT
        self.view_box = pg.ViewBox(enableMouse=False, enableMenu=False, defaultPadding=0)
        self.view_box.disableAutoRange()
        self.addItem(self.view_box)
        self.floating: list[QWidget] = []
        """Widgets that lie over the plot, and that labels keep clear of."""
        self._pool, self._axes = ItemPool(self.view_box), AxisItems(self.scene())
        self._laid_out: tuple[object, Viewport, QRectF] | None = None
        self._arranged: object = None
        self._drawn: object = None
        self._plotter: Plotter | None = None
        self._animation = QVariantAnimation(self, startValue=0.0, endValue=1.0)
        self._animation.valueChanged.connect(self._redraw)
        self.gestures = Gestures(self, self._locate)

    def show_picture(self, picture: Picture, theme: Theme, animate_ms: int = 0) -> None:
        """Show this picture in place of the last, and perhaps play its animation."""
        self.picture, self.theme = picture, theme
        if animate_ms:
            self._animation.stop()
            self._animation.setDuration(animate_ms)
            self._animation.start()
        self._redraw()

    def stop_animation(self) -> None:
        """Show the end of the animation at once."""
        self._animation.stop()
        self._redraw()

    def _redraw(self) -> None:
        self._drawn = None
        self.viewport().update()

    # From places to pixels and back

    def _layout(self) -> tuple[object, Viewport, QRectF]:
        picture, theme, size = self.picture, self.theme, self.size()
        key = picture.camera, picture.axes, picture.stretch, picture.margins, theme, size
        if self._laid_out is None or self._laid_out[0] != key:
            left, foot = AxisItems.gutters(picture.axes, *picture.camera[1::2], size.height(), theme)
            area = QRectF(left, 0, max(10, size.width() - left), max(10, size.height() - foot))
            view = Viewport.showing(
                picture.camera, (area.width(), area.height()), theme.scale, picture.margins, picture.stretch
            )
            self._laid_out = key, view, area
        return self._laid_out

    @property
    def view(self) -> Viewport:
        """What is in sight, which is the camera's box and whatever else fits."""
        return self._layout()[1]

    def position(self, place: Floats | tuple[float, float]) -> QPointF:
        """Where a place is in this widget."""
        _, view, area = self._layout()
        return area.topLeft() + QPointF(*view.pixels(place).tolist())

    def _locate(self, position: QPointF) -> tuple[Floats, Floats, bool]:
        _, view, area = self._layout()
        at = position - area.topLeft()
        pixel = np.array([at.x(), at.y()])
        covered = self._plotter and any(rect.contains(at) for rect in self._plotter.crowding.covered)
        return view.places(pixel), pixel, area.contains(position) and not covered

    # Drawing

    def _arrange(self, in_units: bool) -> None:
        key, view, area = self._layout()
        if (key, in_units) != self._arranged:
            self._arranged = key, in_units
            if self.backgroundBrush().color() != (colour := self.theme.colour(self.background)):
                self.setBackground(colour)  # which asks for another paint
            self.scene().setSceneRect(0, 0, self.width(), self.height())
            self.view_box.setGeometry(area)
            self.view_box.invertY(not in_units)
            left, bottom, right, top = view.box if in_units else (0, 0, view.width, view.height)
            self.view_box.setRange(xRange=(left, right), yRange=(bottom, top), padding=0)
            self.view_box.updateMatrix()
            self._axes.arrange(self.picture.axes, view, area, self.theme)

    def update_items(self, vector: bool = False) -> None:
        """Bring the items up to date with the picture. SVG keeps few digits, so vectors are in pixels."""
        key, view, area = self._layout()
        if self._drawn == (key, vector):
            return
        self._drawn, in_units = (key, vector), not vector and _suits_qt(view)
        self._arrange(in_units)
        running = self._animation.state() == QVariantAnimation.State.Running
        memory, progress = (
            self._plotter.memory if self._plotter else {},
            self._animation.currentValue() if running else 1,
        )
        self._plotter = plot = Plotter(
            Target(self._pool, in_units, vector), view, self.theme, memory, progress
        )
        for widget in self.floating:
            if not widget.isHidden():
                plot.crowding.cover(QRectF(widget.geometry()).translated(-area.topLeft()))
        self._pool.begin()
        try:
            for mark in (*filter(None, [self.picture.axes]), *self.picture.marks):
                plot.owner = type(mark)
                mark.draw(plot)
            plot.finish()
        finally:
            self._pool.end()

    def render_to(self, painter: QPainter, corner: QPointF) -> None:
        """Paint the picture on another device, at its own size."""
        self.update_items(vector=painter.paintEngine().type() != painter.paintEngine().Type.Raster)
        area = QRectF(0, 0, self.width(), self.height())
        self.scene().render(painter, area.translated(corner), area)

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        """Update the items first, so that nothing is worked out while Qt paints them."""
        try:
            self.update_items()
        finally:
            super().paintEvent(event)

    @guarded
    def viewportEvent(self, event: QEvent) -> bool:
        """Hand the pointer to `gestures`. Pointing at a rounded number shows every digit."""
        if isinstance(event, QHelpEvent) and self._plotter and self._plotter.tips:
            at = QPointF(*self._locate(QPointF(event.pos()))[1])
            tip = next((tip() for rect, tip in self._plotter.tips if rect.contains(at)), "")
            QToolTip.showText(event.globalPos(), plain_tip(tip), self)
            return True
        if isinstance(event, QHelpEvent):
            return False
        return ("gestures" in vars(self) and self.gestures.handle(event)) or bool(
            super().viewportEvent(event)
        )

    @guarded
    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Leave every key to the window."""
        event.ignore()
