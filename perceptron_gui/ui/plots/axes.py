"""The numbers and titles along a plot's edges."""

import html
import itertools
from collections.abc import Sequence
from dataclasses import dataclass

import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetricsF

from perceptron_gui.core.numbers.formatting import MINUS, in_full
from perceptron_gui.ui.plots.grid import grid_step, spacing, ticks
from perceptron_gui.ui.plots.plotter import Plotter, Style, text_size
from perceptron_gui.ui.plots.viewport import Viewport
from perceptron_gui.ui.theme import Theme

_SIZE = 12


@dataclass(frozen=True)
class Axis:
    """What runs along one edge of a plot."""

    title: str = ""
    whole: bool = False
    """Whether it counts something, and so has no ticks between whole numbers."""
    ticks: Sequence[tuple[float, str]] | None = None
    """Values and their texts, in place of round numbers."""


@dataclass(frozen=True)
class Axes:
    """The two axes of a plot. A plane has its numbers inside its edges, and a chart has them outside."""

    across: Axis
    up: Axis
    chart: bool = False

    def draw(self, plot: Plotter) -> None:
        """Write a plane's titles at the ends of its axes, and keep labels off its numbers."""
        if self.chart:
            return
        view, unit = plot.view, plot.scale
        for axis, at, align in (
            (self.across, (view.width - 8 * unit, view.height - 2 * unit), (1, 1)),
            (self.up, (7 * unit, max(view.margins[1], 4 * unit)), (0, 0)),
        ):
            symbol = len(axis.title) <= 3
            style = Style("muted", 15 if symbol else _SIZE, maths=symbol, backing=None if symbol else "paper")
            plot.text(at, axis.title, style, align, room=0.45 * view.width)
        plot.crowding.take(0, 0, 22 * unit, view.height)
        plot.crowding.take(0, view.height - 18 * unit, view.width, 18 * unit)


def tick_text(value: float) -> str:
    """A round number, with an exponent if that is shorter by far."""
    plain, short = in_full(value), f"{value:.3e}".replace("e+", "e")
    mantissa, exponent = short.split("e")
    brief = f"{mantissa.rstrip('0').rstrip('.')}e{int(exponent)}"
    return (brief if len(plain) > 7 and float(brief) == value else plain).replace("-", MINUS)


def _chart_ticks(axis: Axis, low: float, high: float, count: float) -> Sequence[tuple[float, str]]:
    if axis.ticks is not None:
        return axis.ticks
    step = grid_step(max((high - low) / max(1.5, count), float(axis.whole)))
    return [(value, tick_text(value)) for value in ticks(low, high, step)]


def _style_axis(item: pg.AxisItem, title: str, rect: QRectF, theme: Theme, ruled: bool) -> None:
    """Give an axis its place, colours and title, which is too slow to do on every frame of a pan."""
    upright, font = item.orientation in ("left", "right"), theme.font(_SIZE)
    item.setPen(theme.colour("edge") if ruled else None)
    item.setTextPen(theme.colour("muted"))
    item.setStyle(tickFont=font, tickTextOffset=round((5 if upright else 3) * theme.scale))
    room = rect.height() if upright else rect.width()
    title = QFontMetricsF(font).elidedText(title, Qt.TextElideMode.ElideRight, room)
    item.setLabel(html.escape(title), color=theme.muted, **{"font-size": f"{font.pixelSize()}px"})
    item.setWidth(rect.width()) if upright else item.setHeight(rect.height())
    item.setGeometry(rect)
    item.resizeEvent()  # centres the title
    item.label.moveBy(0, -4 * (item.orientation == "bottom"))  # which it lets hang over the edge


class AxisItems:
    """The pyqtgraph axes of one canvas."""

    def __init__(self, scene: pg.GraphicsScene) -> None:
        self._scene = scene
        self._items: dict[str, pg.AxisItem] = {}
        self._styled: dict[str, object] = {}

    @staticmethod
    def gutters(axes: Axes | None, low: float, high: float, height: float, theme: Theme) -> tuple[int, int]:
        """The room that a chart needs on its left and below it, for values up from `low` to `high`."""
        if not (axes and axes.chart):
            return 0, 0
        font, line = theme.font(_SIZE), 18 * theme.scale
        texts = [text for _, text in _chart_ticks(axes.up, low, high, height / (50 * theme.scale))]
        widest = max((text_size(text, font)[0] for text in texts), default=0)
        left = min(widest, 150 * theme.scale) + 9 * theme.scale + line * bool(axes.up.title)
        return round(left), round(
            line * (1 + bool(axes.across.title)) + 2 + 5 * theme.scale * bool(axes.across.title)
        )

    def arrange(self, axes: Axes | None, view: Viewport, area: QRectF, theme: Theme) -> None:
        """Put the axes round a plot's area, or just inside it."""
        for item in self._items.values():
            item.hide()
        if axes is None:
            return
        x, y, width, height, line = area.x(), area.y(), area.width(), area.height(), 20 * theme.scale
        if axes.chart:
            rects = {
                "bottom": QRectF(x, y + height, width, self._scene.height() - height),
                "left": QRectF(0, y, x, height),
            }
        else:
            rects = {
                "top": QRectF(x, y + height - line, width, line),
                "right": QRectF(x, y, 7 * line, height),
            }
        for index, (axis, (side, rect)) in enumerate(zip((axes.across, axes.up), rects.items(), strict=True)):
            item, (low, high), length = self._item(side), view.box[index::2], (width, height)[index]
            count = length / ((70, 50)[index] * theme.scale)
            shown = (
                _chart_ticks(axis, low, high, count) if axes.chart else self._plane_ticks(axes, index, view)
            )
            if not index:  # a number that the right edge cut short would read as another
                ends = (
                    view.pixels((value, 0))[0] + text_size(text, theme.font(_SIZE))[0] / 2
                    for value, text in shown
                )
                shown = list(itertools.compress(shown, (end <= width for end in ends)))
            if self._styled.get(side) != (style := (axis.title * axes.chart, rect, theme)):
                self._styled[side] = style
                _style_axis(item, *style, axes.chart)
            item.setTicks([list(shown)])
            item.setRange(low, high)
            item.show()

    @staticmethod
    def _plane_ticks(axes: Axes, index: int, view: Viewport) -> Sequence[tuple[float, str]]:
        """The grid's numbers, less those that would run into a title, a corner or the counters."""
        axis, unit = (axes.across, axes.up)[index], view.scale
        if axis.ticks is not None:
            return axis.ticks
        title = min(7 * len(axis.title) * unit, 0.45 * view.width)
        first = view.places((26 * unit, view.height - 28 * unit))
        last = view.places((view.width - title - 34 * unit, view.margins[1] + 32 * unit))
        return [(value, tick_text(value)) for value in ticks(first[index], last[index], spacing(view)[index])]

    def _item(self, side: str) -> pg.AxisItem:
        if side not in self._items:
            self._items[side] = item = pg.AxisItem(side, maxTickLength=0)
            item.enableAutoSIPrefix(False)
            item.setStyle(textFillLimits=[(0, 1)], autoExpandTextSpace=False, hideOverlappingLabels=40)
            item.setZValue(1)
            self._scene.addItem(item)
        return self._items[side]
