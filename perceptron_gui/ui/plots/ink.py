"""A pen that knows the plot's coordinates, the theme, and where labels would be in the way."""

from __future__ import annotations

import functools
import itertools
import math
from collections.abc import Callable, Hashable, Sequence
from typing import Any, TypeAlias, TypeVar

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QFont, QFontMetricsF, QPainter, QPen, QPolygonF

from perceptron_gui.core.document.view import Box
from perceptron_gui.core.numbers.arrays import Floats
from perceptron_gui.ui.theme import Theme

T = TypeVar("T")
Role: TypeAlias = str | int
Pixel: TypeAlias = Sequence[float] | Floats
Memory: TypeAlias = dict[Hashable, tuple[Any, Any]]

DASHES: tuple[tuple[float, ...], ...] = (
    (4, 2),
    (1, 1.6),
    (5, 1.6, 1, 1.6),
    (9, 3),
    (2, 3),
    (5, 1.5, 1, 1.5, 1, 1.5),
)
_AROUND = ((1, -1), (-1, -1), (1, 1), (-1, 1), (1.4, 0), (-1.4, 0), (0, -1.4), (0, 1.4))
_FAR = 1e6  # Qt's painter overflows on coordinates far outside the window


class Same:
    """Equal only to a wrapper of the very same object: a cheap key for a large value."""

    def __init__(self, value: object) -> None:
        self._value = value

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Same) and other._value is self._value


@functools.lru_cache(maxsize=4096)
def text_size(text: str, font: QFont) -> tuple[float, float]:
    """The width and height of one line of text, in pixels."""
    metrics = QFontMetricsF(font)
    return metrics.horizontalAdvance(text), metrics.height()


@functools.lru_cache(maxsize=1024)
def _tools(
    theme: Theme,
    role: Role | None,
    width: float,
    dash: tuple[float, ...],
    alpha: float,
    fill: Role | None,
    fill_alpha: float,
) -> tuple[QPen, QBrush]:
    pen = QPen(Qt.PenStyle.NoPen)
    if role is not None:
        pen = QPen(
            theme.colour(role, alpha),
            width * theme.scale,
            c=Qt.PenCapStyle.FlatCap,
            j=Qt.PenJoinStyle.RoundJoin,
        )
        if dash:
            pen.setDashPattern(list(dash))
    return pen, QBrush() if fill is None else QBrush(theme.colour(fill, fill_alpha))


def polygon(pixels: Floats) -> QPolygonF:
    """Rows of pixels as a Qt polygon."""
    shape: QPolygonF = pg.functions.create_qpolygonf(len(pixels))
    if len(pixels):
        pg.functions.ndarray_from_qpolygonf(shape)[:] = pixels
    return shape


def crossing(line: Floats, box: Box) -> Floats | None:
    """The two places where a line (bias, across, up) meets the edges of a box."""
    (bias, across, up), (left, bottom, right, top) = line.tolist(), box
    corners = [(left, bottom), (right, bottom), (right, top), (left, top), (left, bottom)]
    scored = [(x, y, bias + across * x + up * y) for x, y in corners]
    ends = [
        (x0 + (x1 - x0) * s0 / (s0 - s1), y0 + (y1 - y0) * s0 / (s0 - s1))
        for (x0, y0, s0), (x1, y1, s1) in itertools.pairwise(scored)
        if (s0 < 0) != (s1 < 0)
    ]
    return np.array(ends) if len(ends) == 2 else None


class Ink:
    """What marks draw with during one paint. Places are in the plot's units; pixels run from top left."""

    def __init__(
        self,
        painter: QPainter,
        size: tuple[float, float],
        box: Box,
        theme: Theme,
        memory: Memory,
        progress: float = 1,
    ) -> None:
        self.painter, self.box, self.theme, self.scale = painter, box, theme, theme.scale
        self.width, self.height = size
        self.progress = progress
        """How far the animation of an update has got, from 0 to 1."""
        self.vector = painter.paintEngine().type() != painter.paintEngine().Type.Raster
        self.ratio = abs(painter.deviceTransform().m11())
        """Device pixels to one of ours."""
        left, bottom, right, top = box
        self._origin = np.array([left, top])
        self.zoom = np.array([self.width / (right - left), -self.height / (top - bottom)])
        self._old = memory
        self.memory: Memory = {}
        self._taken: list[QRectF] = []
        self._strokes: list[QLineF] = []
        self._waiting: list[Callable[[], None]] = []

    def pixels(self, places: Floats | Sequence[float]) -> Floats:
        """The pixels of some places, kept within the range that Qt can draw."""
        return ((places - self._origin) * self.zoom).clip(-_FAR, _FAR)

    def places(self, pixels: Floats) -> Floats:
        """The places of some pixels."""
        return pixels / self.zoom + self._origin

    def inside(self, pixels: Floats, margin: float = 0) -> Any:
        """Whether each pixel is in the plot, and at least `margin` from its edges."""
        x, y = pixels[..., 0], pixels[..., 1]
        return (x >= margin) & (x <= self.width - margin) & (y >= margin) & (y <= self.height - margin)

    def in_pixels(self, line: Floats) -> Floats:
        """A line's (bias, across, up), for scores worked out from pixels, and scaled to a safe size."""
        line = line / (np.abs(line).max() or 1)
        return np.array([line[0] + line[1:] @ self._origin, *(line[1:] / self.zoom)])

    @property
    def frame(self) -> Floats:
        """The four corners of the plot, in pixels."""
        return np.array(
            [(0, 0), (self.width, 0), (self.width, self.height), (0, self.height)], dtype=np.float64
        )

    def crossing(self, line: Floats) -> Floats | None:
        """The two pixels where a line meets the edges, or None if it is out of sight."""
        ends = crossing(self.in_pixels(line), (0, 0, self.width, self.height))
        return ends if ends is not None and math.dist(*ends) > 1 else None

    def remember(self, name: Hashable, key: object, make: Callable[[], T]) -> T:
        """Keep something costly from one paint to the next, while the key and the camera stay the same."""
        key = key, self.box, self.width, self.height, self.theme, self.ratio, self.vector
        known = self.memory.get(name) or self._old.get(name)
        self.memory[name] = known if known and known[0] == key else (key, make())
        value: T = self.memory[name][1]
        return value

    def style(
        self,
        role: Role | None,
        width: float = 1,
        dash: Sequence[float] = (),
        alpha: float = 1,
        fill: Role | None = None,
        fill_alpha: float = 1,
    ) -> QPainter:
        """Set the painter's pen and brush, and return it. None means no outline, or no fill."""
        pen, brush = _tools(self.theme, role, width, tuple(dash), alpha, fill, fill_alpha)
        self.painter.setPen(pen)
        self.painter.setBrush(brush)
        return self.painter

    def smooth(self, on: bool) -> None:
        """Smoothing costs time over large areas, and blurs lines that run along the pixels."""
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing, on)

    def stroke(
        self,
        start: Pixel,
        end: Pixel,
        role: Role,
        width: float = 1,
        dash: Sequence[float] = (),
        alpha: float = 1,
    ) -> None:
        """Draw a straight line between two pixels. Labels try not to cross it."""
        self._strokes.append(line := QLineF(*start, *end))
        self.style(role, width, dash, alpha).drawLine(line)

    def arrow(
        self,
        start: Floats,
        end: Floats,
        role: Role,
        width: float = 3,
        alpha: float = 1,
        dash: Sequence[float] = (),
    ) -> None:
        """Draw an arrow between two pixels, unless it is too short to see."""
        length = math.dist(start, end)
        if length > 1:
            along, size = (end - start) / length, min(0.7 * length, (4 + 3 * width) * self.scale)
            neck, wing = end - size * along, 0.45 * size * np.array([-along[1], along[0]])
            self.stroke(start, neck + 0.5 * along, role, width, dash, alpha)
            self.style(None, fill=role, fill_alpha=alpha).drawPolygon(
                polygon(np.array([end, neck + wing, neck - wing]))
            )

    def circle(self, centre: Pixel, radius: float) -> None:
        """Draw a circle round a pixel, with the pen and brush last set."""
        self.painter.drawEllipse(QPointF(*centre), radius * self.scale, radius * self.scale)

    def occupy(self, centre: Pixel, radius: float) -> None:
        """Mark a square round a pixel as taken, so that labels keep off it."""
        size = radius * self.scale
        self._taken.append(QRectF(centre[0] - size, centre[1] - size, 2 * size, 2 * size))

    def text(
        self,
        at: Pixel,
        text: str,
        role: Role = "ink",
        align: tuple[float, float] = (0.5, 0.5),
        size: float = 13,
        bold: bool = False,
        backing: Role | None = None,
        room: float | None = None,
    ) -> QRectF:
        """Plain text, with that share of its width and height before `at`, cut short to fit `room`."""
        font, text = self.theme.font(size, bold), " ".join(text.splitlines())
        width, height = text_size(text, font)
        if width > (room := self.width - 20 if room is None else room):
            text = QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideRight, room)
            width, height = text_size(text, font)
        rect = QRectF(at[0] - align[0] * width, at[1] - align[1] * height, width, height)
        if backing is not None:
            self.style(None, fill=backing, fill_alpha=0.85).drawRoundedRect(rect.adjusted(-4, -1, 4, 1), 4, 4)
        self.painter.setFont(font)
        self.style(role).drawText(rect, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, text)
        self._taken.append(rect)
        return rect

    def label(
        self,
        at: Pixel | Floats,
        text: str,
        role: Role = "ink",
        gap: float = 8,
        size: float = 13,
        backing: Role | None = None,
        first: bool = False,
    ) -> None:
        """Text beside a pixel, or one of several, in whichever place is clearest once all else is drawn."""

        def place() -> None:
            width, height = text_size(text, self.theme.font(size, True))
            best: tuple[float, QRectF] = (math.inf, QRectF())
            for x, y in np.reshape(at, (-1, 2)).tolist():
                for dx, dy in _AROUND:
                    rect = QRectF(0, 0, width, 0.8 * height)
                    shift = gap * self.scale
                    rect.moveCenter(
                        QPointF(
                            x + dx * shift + np.sign(dx) * width / 2,
                            y + dy * shift + np.sign(dy) * 0.4 * height,
                        )
                    )
                    rect.moveLeft(max(4, min(rect.left(), self.width - width - 4)))
                    if (cost := self._crowding(rect)) < best[0]:
                        best = cost, rect
                    if not cost:
                        break
                if not best[0]:
                    break
            self.text(
                (best[1].center().x(), best[1].center().y()),
                text,
                role,
                size=size,
                bold=True,
                backing=backing,
            )

        self._waiting.insert(0 if first else len(self._waiting), place)

    def _crowding(self, rect: QRectF) -> float:
        diagonals = QLineF(rect.topLeft(), rect.bottomRight()), QLineF(rect.topRight(), rect.bottomLeft())
        bounded = QLineF.IntersectionType.BoundedIntersection
        crossed = sum(
            any(line.intersects(each)[0] == bounded for each in diagonals) for line in self._strokes[-12:]
        )
        outside = not QRectF(2, 2, self.width - 4, self.height - 4).contains(rect)
        return 20 * outside + 3 * sum(map(rect.intersects, self._taken)) + crossed

    def finish(self) -> None:
        """Place and draw the labels, now that all else is drawn."""
        for place in self._waiting:
            place()
