"""Turns lines, regions, markers and text into the pyqtgraph items of one view box."""

import functools
import itertools
import math
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QFont, QFontMetricsF, QPainterPath, QPen

from perceptron_gui.core.numbers.arrays import Floats
from perceptron_gui.ui.plots.items import (
    ArrowHeadItem,
    BarsItem,
    CurveItem,
    ItemPool,
    LabelItem,
    MarkersItem,
    RasterItem,
)
from perceptron_gui.ui.plots.labels import Crowding
from perceptron_gui.ui.plots.symbols import symbol
from perceptron_gui.ui.plots.viewport import Pixel, Viewport
from perceptron_gui.ui.theme import Role, Theme

type Memory = dict[Hashable, tuple[Any, Any]]

DASHES: tuple[tuple[float, ...], ...] = (
    (4, 2),
    (1, 1.6),
    (5, 1.6, 1, 1.6),
    (9, 3),
    (2, 3),
    (5, 1.5, 1, 1.5, 1, 1.5),
)
_ANGLES = (np.arange(4)[:, None] + np.linspace(0, 1, 7)).ravel() * math.pi / 2
_ARCS = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])  # the four quarters of a circle
_CORNERS = np.repeat([(1, 1), (-1, 1), (-1, -1), (1, -1)], 7, axis=0)  # and where each goes


class Same:
    """Equal only to a wrapper of the very same object: a cheap key for a large value."""

    def __init__(self, value: object) -> None:
        self._value = value

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Same) and other._value is self._value


@dataclass(frozen=True)
class Pen:
    """How a line or an outline is drawn."""

    role: Role = "ink"
    width: float = 1
    dash: tuple[float, ...] = ()
    alpha: float = 1


@dataclass(frozen=True)
class Style:
    """How a text is set."""

    role: Role = "ink"
    size: float = 13
    bold: bool = False
    maths: bool = False
    backing: Role | None = None


@dataclass(frozen=True)
class LegendEntry:
    """A few words for the legend, perhaps after a sample of the mark that they explain."""

    text: str
    sample: Callable[[Floats], object] | None = None
    """Draws the sample, given the pixel at its middle."""
    sample_width: float = 20
    title: str = ""
    """Goes before the sample."""


@functools.lru_cache(maxsize=4096)
def text_size(text: str, font: QFont) -> tuple[float, float]:
    """The width and height of one line of text, in pixels."""
    metrics = QFontMetricsF(font)
    return metrics.horizontalAdvance(text), metrics.height()


@functools.lru_cache(maxsize=512)
def _pen(theme: Theme, pen: Pen | None, per_pixel: float | None) -> QPen:
    """Its width is in pixels, or else in units of which there are so many `per_pixel`."""
    if pen is None:
        return QPen(Qt.PenStyle.NoPen)
    width = pen.width * theme.scale * (per_pixel or 1)
    made = QPen(
        theme.colour(pen.role, pen.alpha), width, c=Qt.PenCapStyle.FlatCap, j=Qt.PenJoinStyle.RoundJoin
    )
    made.setCosmetic(per_pixel is None)
    if pen.dash:
        made.setDashPattern(list(pen.dash))
    return made


@functools.lru_cache(maxsize=512)
def _brush(theme: Theme, role: Role | None, alpha: float) -> QBrush:
    return QBrush() if role is None else QBrush(theme.colour(role, alpha))


@dataclass(frozen=True)
class Target:
    """What a drawing is for."""

    pool: ItemPool
    in_units: bool
    """Whether the view box holds the plot's own units, and not pixels."""
    vector: bool
    """Whether it goes into an SVG or PDF file."""


class Plotter:
    """What the marks of a picture draw with. They give it pixels, which `view` makes from places."""

    def __init__(self, target: Target, view: Viewport, theme: Theme, memory: Memory, progress: float) -> None:
        self._target, self.view, self.theme, self.scale = target, view, theme, theme.scale
        self.vector = target.vector
        self.progress = progress
        """How far the animation of an update has got, from 0 to 1."""
        self.owner: Hashable = None
        """The kind of mark that is being drawn."""
        self.crowding = Crowding(view.width, view.height, theme.scale)
        self.tips: list[tuple[QRectF, Callable[[], str]]] = []
        """What pointing at each of some texts says."""
        self.legend: list[LegendEntry] = []
        """What the marks have asked the legend to explain."""
        self._old = memory
        self.memory: Memory = {}
        self._waiting: list[Callable[[], None]] = []
        self._optional: list[Callable[[], None]] = []

    def remember[T](self, name: Hashable, key: object, make: Callable[[], T]) -> T:
        """Keep something costly from one drawing to the next, while the key and the view stay the same."""
        key = key, self.view, self.theme, self.vector
        known = self.memory.get(name) or self._old.get(name)
        self.memory[name] = known if known and known[0] == key else (key, make())
        value: T = self.memory[name][1]
        return value

    def _in_view(self, pixels: Any) -> Floats:
        pixels = np.asarray(pixels, dtype=np.float64)
        return self.view.places(pixels) if self._target.in_units else pixels

    def _curve(self, pixels: Any, pen: Pen | None, brush: QBrush | None, pairs: bool, smooth: bool) -> None:
        if len(pixels) > 1:
            qt_pen = _pen(self.theme, pen, None if self._target.in_units else 1)
            item = self._target.pool.take(CurveItem, self.owner)
            item.display(self._in_view(pixels), qt_pen, brush, pairs, smooth)

    # Shapes

    def line(self, pixels: Any, pen: Pen, smooth: bool = True) -> None:
        """Join some pixels in order. Smoothing costs time, and blurs lines that run along the pixels."""
        self._curve(pixels, pen, None, False, smooth)

    def segments(self, pixels: Any, pen: Pen, smooth: bool = True) -> None:
        """Join some pixels two by two."""
        pairs = np.reshape(pixels, (-1, 2, 2))
        if self.vector:  # a segment of no length is an error in a PDF
            pairs = pairs[(pairs[:, 0] != pairs[:, 1]).any(axis=1)]
        self._curve(pairs.reshape(-1, 2), pen, None, True, smooth)

    def stroke(self, start: Pixel, end: Pixel, pen: Pen) -> None:
        """Draw a straight line that labels try not to cross."""
        ends = np.array([start, end], dtype=np.float64)
        self.crowding.cross(ends[0], ends[1])
        self.line(ends, pen)

    def region(
        self, pixels: Floats, role: Role, alpha: float = 1, outline: Pen | None = None, smooth: bool = True
    ) -> None:
        """Fill a polygon, or several that are closed and parted by rows of NaN."""
        closed = np.concatenate([pixels, pixels[:1]]) if outline else pixels
        self._curve(closed, outline, _brush(self.theme, role, alpha), False, smooth)

    def card(
        self,
        rect: QRectF,
        role: Role = "paper",
        outline: Pen | None = None,
        alpha: float = 1,
        radius: float = 8,
    ) -> None:
        """Fill a rectangle with round corners."""
        radius = min(radius * self.scale, rect.width() / 2, rect.height() / 2)
        inner = np.array([rect.width(), rect.height()]) / 2 - radius
        self.region(radius * _ARCS + inner * _CORNERS + rect.center().toTuple(), role, alpha, outline)

    def arrow(self, start: Floats, end: Floats, pen: Pen) -> None:
        """Draw an arrow between two pixels, unless it is too short to see."""
        if (length := math.dist(start, end)) > 1:
            along, head = (end - start) / length, min(0.7 * length, (5 + 3 * pen.width) * self.scale)
            self.stroke(start, end - (head - 0.5) * along, pen)
            degrees, brush = (
                math.degrees(math.atan2(along[1], along[0])),
                _brush(self.theme, pen.role, pen.alpha),
            )
            self._target.pool.take(ArrowHeadItem, self.owner).display(
                self._in_view(end), degrees, head, brush
            )

    def markers(
        self,
        pixels: Any,
        radius: float | Floats,
        outline: Pen | None,
        fill: Role | None = None,
        alpha: float = 1,
        shape: QPainterPath | None = None,
    ) -> None:
        """Draw a disc, or another shape, at each pixel."""
        if len(pixels := np.reshape(pixels, (-1, 2))):
            size = 2 * radius * self.scale
            pen = _pen(self.theme, outline, 1 / float(np.mean(size)) if self.vector else None)
            item = self._target.pool.take(MarkersItem, self.owner)
            item.setExportMode(self.vector, {"antialias": True})
            item.display(self._in_view(pixels), shape or symbol(), size, pen, _brush(self.theme, fill, alpha))

    def bars(self, corners: Floats, opposite: Floats, role: Role, alpha: float = 1) -> None:
        """Fill the rectangles from some pixels to those opposite."""
        if len(corners):
            item = self._target.pool.take(BarsItem, self.owner)
            item.display(self._in_view(corners), self._in_view(opposite), _brush(self.theme, role, alpha))

    def raster(self, cells: Any, colours: list[QColor], corners: Any) -> None:
        """Stretch a grid of colour numbers from a top left pixel to a bottom right one."""
        first, last = (QPointF(*place) for place in self._in_view(corners).tolist())
        self._target.pool.take(RasterItem, self.owner).display(cells, colours, QRectF(first, last))

    # Text

    def measure(self, text: str, style: Style) -> tuple[float, float]:
        """The width and height that a text would take."""
        return text_size(text, self.theme.font(style.size, style.bold, style.maths))

    def occupy(self, centre: Pixel, radius: float) -> None:
        """Mark a square round a pixel as taken, so that labels keep off it."""
        size = radius * self.scale
        self.crowding.take(centre[0] - size, centre[1] - size, 2 * size, 2 * size)

    def text(
        self,
        at: Pixel,
        text: str,
        style: Style,
        align: tuple[float, float] = (0.5, 0.5),
        room: float | None = None,
        degrees: float = 0,
    ) -> QRectF:
        """Plain text, with that share of its width and height before `at`, cut short to fit `room`."""
        font, text = self.theme.font(style.size, style.bold, style.maths), " ".join(text.splitlines())
        if text_size(text, font)[0] > (room := self.view.width - 20 if room is None else room):
            text = QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideRight, room)
        size = text_size(text, font)
        if not text:
            return QRectF(at[0], at[1], 0, 0)
        item = self._target.pool.take(LabelItem, self.owner)
        colour, backing = _brush(self.theme, style.role, 1), _brush(self.theme, style.backing, 0.88)
        item.display(text, font, colour, backing, size)
        before = align[0] * size[0], align[1] * size[1]
        left, top = round(at[0] - before[0]), round(at[1] - before[1])
        item.place(left, top, degrees, before)
        if not degrees:
            self.crowding.take(left, top, *size)
        return QRectF(left, top, *size)

    def label(
        self,
        spots: Any,
        text: str,
        style: Style,
        gap: float = 8,
        first: bool = False,
        tip: Callable[[], str] | None = None,
    ) -> None:
        """Text beside a pixel, or one of several, in whichever place is clearest once all else is drawn."""
        pixels = np.reshape(spots, (-1, 2)).tolist()
        gaps = [
            (gap + more) * self.scale
            for more in ((0,) if first else (0, 12, 26, 40) if len(text) > 8 else (0, 8))
        ]

        def place() -> None:
            if shown := [p for p in pixels if not any(rect.contains(*p) for rect in self.crowding.covered)]:
                width, height = self.measure(text, style)
                middle = self.crowding.beside(shown, gaps, width, 0.8 * height)
                rect = self.text(middle, text, style)
                self.tips += [(rect, tip)] if tip else []

        self.later(place, first)

    def later(self, draw: Callable[[], None], first: bool = False, optional: bool = False) -> None:
        """Put off drawing a text until all that it must keep clear of is known.

        An `optional` one waits for every other, and gets what room they leave.
        """
        owner = self.owner

        def owned() -> None:
            self.owner = owner
            draw()

        queue = self._optional if optional else self._waiting
        queue.insert(0 if first else len(queue), owned)

    def finish(self) -> None:
        """Draw the texts that were put off."""
        for draw in itertools.chain(self._waiting, self._optional):
            draw()
