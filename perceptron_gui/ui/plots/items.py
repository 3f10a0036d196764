"""The pyqtgraph items that plots are made of. Each is told what to show, and changes only if that is new."""

from collections.abc import Hashable
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QFont, QPainter, QPainterPath, QPen

from perceptron_gui.core.numbers.arrays import Floats
from perceptron_gui.ui.plots.guard import guarded


class _Item:
    extent = QRectF()
    """The whole view. Working out an item's own bounds would cost more than painting it."""
    _state: tuple[object, ...] = ()

    def boundingRect(self) -> QRectF:
        return self.extent

    def _is_new(self, *state: object) -> bool:
        new, self._state = state != self._state, state
        return new


class CurveItem(_Item, pg.PlotCurveItem):  # type: ignore[misc]
    """A line, some separate segments, or a filled region. A row of NaN begins a new piece."""

    def display(self, places: Floats, pen: QPen, brush: QBrush | None, pairs: bool, smooth: bool) -> None:
        """Join the places in order or, with `pairs`, two by two."""
        if self._is_new(places.tobytes(), pen, brush, pairs, smooth):
            self.opts.update(pen=pen, brush=brush, fillLevel=brush and "enclosed", antialias=smooth)
            # Qt is far slower on one path that crosses itself than on its segments.
            self.opts["segmentedLineMode"] = "on" if pairs else "off"
            whole = bool(np.isfinite(places).all())
            connect = "pairs" if pairs else "all" if whole else "finite"
            self.setData(*places.T, connect=connect, skipFiniteCheck=whole)


class MarkersItem(_Item, pg.ScatterPlotItem):  # type: ignore[misc]
    """Markers of one shape and colour."""

    data: Any

    def display(self, places: Floats, symbol: QPainterPath, size: Any, pen: QPen, brush: QBrush) -> None:
        """`size` is a diameter in pixels, or one for each marker."""
        if self._is_new(id(symbol), np.asarray(size).tobytes(), pen, brush):
            self.setData(x=places[:, 0], y=places[:, 1], symbol=symbol, size=size, pen=pen, brush=brush)
        else:  # setData would look up the symbol of each marker again, in Python
            if len(self.data) != len(places):
                self.data = np.repeat(self.data[:1], len(places))
            self.data["x"], self.data["y"] = places.T

    def _maskAt(self, rect: QRectF) -> Any:
        """Every marker: those out of sight have been left out already."""
        return self.data["visible"]


class ArrowHeadItem(pg.ArrowItem):  # type: ignore[misc]
    """The head of an arrow, whose size is in pixels."""

    def display(self, tip: Floats, degrees: float, length: float, brush: QBrush) -> None:
        """`degrees` is the way that it points on the screen, clockwise from the right."""
        self.setStyle(angle=degrees + 180, headLen=length, tipAngle=46, pen=None, brush=brush)
        self.setPos(*tip.tolist())


class BarsItem(_Item, pg.BarGraphItem):  # type: ignore[misc]
    """Rectangles of one colour."""

    def __init__(self) -> None:
        super().__init__(x0=[0], x1=[0], y0=[0], y1=[0], pen=QPen(Qt.PenStyle.NoPen))

    def display(self, corners: Floats, opposite: Floats, brush: QBrush) -> None:
        """Each bar runs from a corner to the opposite one."""
        if self._is_new(corners.tobytes(), opposite.tobytes(), brush):
            (x0, y0), (x1, y1) = np.minimum(corners, opposite).T, np.maximum(corners, opposite).T
            self.setOpts(x0=x0, y0=y0, x1=x1, y1=y1, brush=brush)


class RasterItem(pg.ImageItem):  # type: ignore[misc]
    """A grid of cells, each the number of a colour in a table."""

    def __init__(self) -> None:
        super().__init__(axisOrder="row-major")
        self._cells: object = None

    def display(self, cells: Any, colours: list[QColor], rect: QRectF) -> None:
        """Stretch the cells over a rectangle, with their first row at its top."""
        if cells is not self._cells:
            self._cells, table = cells, np.zeros((256, 4), dtype=np.uint8)
            table[: len(colours)] = np.array([colour.getRgb() for colour in colours])
            self.setImage(cells, autoLevels=False, lut=table)
        self.setRect(rect)


class LabelItem(_Item, pg.TextItem):  # type: ignore[misc]
    """One line of plain text, perhaps on a rounded backing. It is placed in pixels."""

    def __init__(self) -> None:
        super().__init__()
        self.textItem.document().setDocumentMargin(0)
        self._font: QFont | None = None
        self._where: object = None

    def display(
        self, text: str, font: QFont, colour: QBrush, backing: QBrush, size: tuple[float, float]
    ) -> None:
        """The backing is a little larger than the text, which is of this size."""
        if self._is_new(text, font, colour, backing):
            self.extent, self.fill = QRectF(0, 0, *size).adjusted(-4, -1, 4, 1), backing
            # With no backing, Qt need not call back into Python to paint this item.
            self.setFlag(self.GraphicsItemFlag.ItemHasNoContents, backing.style() == Qt.BrushStyle.NoBrush)
            if font is not self._font:
                self._font = font
                self.textItem.setFont(font)
            self.textItem.setDefaultTextColor(colour.color())
            self.textItem.setPlainText(text)

    def place(self, left: float, top: float, degrees: float, pivot: tuple[float, float]) -> None:
        """Move the text, and turn it about a pixel of its own."""
        if (where := (left, top, degrees, pivot)) != self._where:
            self._where = where
            self.setPos(left, top)
            self.setTransformOriginPoint(*pivot)
            self.setRotation(degrees)

    def updateTransform(self, force: bool = False) -> None:
        """Nothing: the item is placed in pixels, so there is no scale of the view's to undo."""

    @guarded
    def paint(self, painter: QPainter, *_: object) -> None:
        """Paint the backing. The text paints itself."""
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(self.fill)
        painter.drawRoundedRect(self.extent, 4, 4)


type PlotItem = CurveItem | MarkersItem | ArrowHeadItem | BarsItem | RasterItem | LabelItem


class ItemPool:
    """The items of one view box. A drawing takes those that it needs, and the rest are hidden."""

    def __init__(self, view_box: pg.ViewBox) -> None:
        self._view_box = view_box
        self._items: dict[Hashable, list[Any]] = {}
        self._taken: dict[Hashable, int] = {}
        self._bounds, self._depth = QRectF(), 0

    def begin(self) -> None:
        """Begin a drawing, in which each item goes above those before it."""
        self._taken, self._bounds, self._depth = {}, self._view_box.viewRect(), 0

    def take[T: PlotItem](self, kind: type[T], owner: Hashable) -> T:
        """An item of this kind. An owner gets the same items each time, so most need no change."""
        key: Hashable = kind.__name__, owner
        items, index = self._items.setdefault(key, []), self._taken.get(key, 0)
        self._taken[key] = index + 1
        if index == len(items):
            items.append(kind())
            if kind is LabelItem:
                items[-1].setParentItem(self._view_box)
            else:
                self._view_box.addItem(items[-1], ignoreBounds=True)
        item: Any = items[index]
        if kind is not LabelItem:
            item.extent = self._bounds
        if item.zValue() <= self._depth:  # else it is in order as it is, and a change would cost a sort
            item.setZValue(self._depth + 1)
        self._depth = item.zValue()
        if not item.isVisible():
            item.show()
        taken: T = item
        return taken

    def end(self) -> None:
        """Hide the items that the drawing has not taken."""
        for key, items in self._items.items():
            for item in items[self._taken.get(key, 0) :]:
                if item.isVisible():
                    item.hide()
