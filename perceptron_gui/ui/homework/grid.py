"""A problem's points on squared paper, in black and white, with or without a boundary."""

import contourpy
import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPen

from perceptron_gui.core.data.dataset import Dataset
from perceptron_gui.core.models.classifier import Classifier
from perceptron_gui.core.numbers.arrays import Floats
from perceptron_gui.core.text.notation import Notation
from perceptron_gui.ui.homework.page import FAINT, INK, MUTED, Pages, text_width

_REACH = 4  # the points lie within 3 of the origin
_CURVE_SAMPLES = 81
_CORNERS = ((1, 1), (-1, 1), (1, -1), (-1, -1))
_NAME_BOX = np.array([(3, 2), (16, 2), (3, 16), (16, 16)])  # from its marker, on the page


class PaperGrid:
    """A square of the page that shows the plane from −4 to 4."""

    def __init__(self, pages: Pages, square: QRectF) -> None:
        self._pages, self._square, self._unit = pages, square, square.width() / (2 * _REACH)

    def _at(self, x: float, y: float) -> QPointF:
        return self._square.center() + QPointF(x, -y) * self._unit

    def draw_axes(self, notation: Notation) -> None:
        """The lines, with their numbers and the features' names outside the square."""
        pages, box, ticks = self._pages, self._square, range(-_REACH, _REACH + 1)
        for values, colour, width in ((ticks, FAINT, 0.6), ([0], MUTED, 1.0)):
            across = [QLineF(self._at(-_REACH, t), self._at(_REACH, t)) for t in values]
            up = [QLineF(self._at(t, -_REACH), self._at(t, _REACH)) for t in values]
            pages.lines(across + up, colour, width)
        for tick in ticks[1:]:
            names = (
                notation.plain_features(2) if tick == _REACH else [str(notation.precision.number(tick))] * 2
            )
            place = self._at(tick, tick)
            pages.write(place.x() - text_width(names[0], 9) / 2, box.bottom() + 8, names[0], 9, colour=MUTED)
            pages.write(box.left() - 4 - text_width(names[1], 9), place.y(), names[1], 9, colour=MUTED)

    def draw_boundary(self, classifier: Classifier) -> None:
        """Where the score is 0, be that a line or a curve."""
        ticks = np.linspace(-_REACH, _REACH, _CURVE_SAMPLES if classifier.lift else 2)
        x, y = np.meshgrid(ticks, ticks)
        scores = classifier.scores(np.column_stack([x.ravel(), y.ravel()])).reshape(x.shape)
        self._pages.painter.setPen(QPen(INK, 1.6))
        for curve in contourpy.contour_generator(x, y, scores, line_type="Separate").lines(0):
            self._pages.painter.drawPolyline([self._at(*point) for point in np.asarray(curve).tolist()])

    def draw_points(self, data: Dataset, notation: Notation, boundary: Classifier | None = None) -> None:
        """Filled circles for one class and open squares for the other, each with its name, and a legend."""
        for row, point in enumerate(data.X):
            place, name = self._at(*point.tolist()), data.name(row)
            across, up = self._clear_corner(point, boundary) if boundary else _CORNERS[0]
            self._marker(place, data.y.item(row))
            left = place.x() + (5 if across > 0 else -5 - text_width(name, 12))
            self._pages.write(left, place.y() - 9 * up, name, 12)
        for label, left in ((1, self._square.left() + 6), (-1, self._square.center().x() + 6)):
            self._marker(QPointF(left, self._square.bottom() + 23), label)
            self._pages.write(left + 9, self._square.bottom() + 23, f"class {notation.label(label)}", 10)

    def _clear_corner(self, point: Floats, boundary: Classifier) -> tuple[int, int]:
        """The first side of a point on which its name is not struck through."""
        boxes = point + np.array(_CORNERS)[:, None] * _NAME_BOX / self._unit
        scores = boundary.scores(boxes.reshape(-1, 2)).reshape(len(_CORNERS), -1)
        return _CORNERS[int(np.argmax(scores.min(axis=1) * scores.max(axis=1) > 0))]

    def _marker(self, place: QPointF, label: int) -> None:
        painter = self._pages.painter
        painter.setPen(QPen(INK, 1.2, j=Qt.PenJoinStyle.MiterJoin))
        painter.setBrush(INK if label > 0 else Qt.GlobalColor.white)
        (painter.drawEllipse if label > 0 else painter.drawRect)(QRectF(place.x() - 4, place.y() - 4, 8, 8))
        painter.setBrush(Qt.BrushStyle.NoBrush)
