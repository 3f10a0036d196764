"""The weight arrow, and the update that made it as a triangle: the old weights, the change, the new."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from perceptron_gui.core.numbers.arrays import Floats
from perceptron_gui.ui.plots.axes import tick_text
from perceptron_gui.ui.plots.cloud import MOST_RINGED
from perceptron_gui.ui.plots.grid import grid_step
from perceptron_gui.ui.plots.plotter import LegendEntry, Pen, Plotter, Style
from perceptron_gui.ui.plots.viewport import Viewport, nearest_on
from perceptron_gui.ui.theme import class_role

HANDLE_RADIUS = 15
_SHORTEST, _ENLARGED = (
    40,
    130,
)  # pixels: a run whose arrows all stay below the first is drawn up to the second
_KNOB = 110  # pixels along the line
_NEW, _OLD = Pen("weight", 3), Pen("weight", 1.8, alpha=0.45)


@dataclass(frozen=True)
class Update:
    """What a step did to the weights that the arrow shows."""

    before: Floats
    name: str
    """Of the change, such as −ηx."""
    label: int = 0
    """The class of the point behind it, or 0 for a batch."""
    point: Floats | None = None
    point_name: str = ""


@dataclass(frozen=True)
class Placement:
    """Where the arrows stand, and how long they are drawn."""

    foot: Floats
    """The origin; or, if that is out of sight, a place on the line."""
    factor: float
    """1 for true scale."""
    at_origin: bool


@dataclass(frozen=True)
class WeightArrow:
    """The features' weights, without the bias, as an arrow that points to the positive side."""

    line: Floats
    text: str
    in_full: Callable[[], str]
    reach: Floats
    """The tips of the whole run's arrows, which share one scale."""
    points: Floats
    """Markers, at whose edge an arrow stops so that its head shows."""
    update: Update | None = None
    other: tuple[Floats, str] | None = None
    """The tip of one more arrow to compare with, and its name."""
    from_origin: bool = True
    """False where the plot's origin is not that of the features."""
    handle: bool = False
    """Whether the tip can be dragged."""
    invitation: str = ""
    """Said at the handle, while there is no arrow."""
    held: Placement | None = None
    """During a drag, the placement that it began with."""

    def placement(self, view: Viewport) -> Placement:
        """At the origin and at true scale, if that fits. Else one round scale that fits the whole run."""
        if self.held:
            return self.held
        tips = (
            np.vstack(
                [
                    self.reach,
                    self.line[1:],
                    *([self.update.before] if self.update else []),
                    *(self.other or ())[:1],
                ]
            )
            * view.zoom
        )
        (_, top), (right, _) = view.clear
        low, high = np.array([8 * view.scale, top]), np.array([right, view.height - 22 * view.scale])
        origin, longest = view.pixels((0, 0)), float(np.hypot(*tips.T).max())
        if (
            self.from_origin
            and view.equal_scales
            and min(*(origin - low), *(high - origin)) > 24 * view.scale
        ):
            excess = float(max(*(tips.max(axis=0) / (high - origin)), *(tips.min(axis=0) / (low - origin))))
            return Placement(np.zeros(2), _round_factor(excess, longest / view.scale), True)
        foot, ends = view.clear.mean(axis=0), view.crossing(self.line)
        excess = longest / (0.25 * min(view.width, view.height))
        return Placement(
            view.places(foot if ends is None else nearest_on(ends, foot)),
            _round_factor(excess, longest / view.scale),
            False,
        )

    def handle_at(self, view: Viewport, placement: Placement) -> Floats | None:
        """The pixel to drag: the tip, or just short of a marker that lies there. None if out of sight.

        On unequal axes the arrow would seem to lie along the line. It gives way to a knob on the line.
        """
        foot, ends = view.pixels(placement.foot), view.crossing(self.line)
        if not (placement.at_origin or self.held or ends is not None or not self.line.any()):
            return None
        if not view.equal_scales:
            along = view.in_pixels(self.line)[:0:-1] * (1, -1)
            return foot + along / (math.hypot(*along) or 1) * _KNOB * view.scale
        tip = view.pixels(placement.foot + placement.factor * self.line[1:])
        if self.held or not self._on_marker(view, tip):
            return tip
        back = foot - tip if math.dist(foot, tip) > 1 else np.array([-1.0, 1.0])
        return np.asarray(tip + back / math.hypot(*back) * 28 * view.scale)

    def draw(self, plot: Plotter) -> None:
        """Draw the arrow; and after an update, the point's own arrow, the old weights and the change."""
        view, placement = plot.view, self.placement(plot.view)
        if (handle := self.handle_at(view, placement)) is None:
            return
        if self.handle:
            plot.markers(handle, HANDLE_RADIUS, None, "weight", 0.18)
        if self.invitation or (self.handle and not view.equal_scales):
            plot.markers(handle, 3.5, None, "weight")
        if self.invitation:
            plot.label(handle, self.invitation, Style("weight", 13, backing="paper"), 15)
        elif view.equal_scales:
            self._draw_arrows(plot, placement)

    def _draw_arrows(self, plot: Plotter, placement: Placement) -> None:
        foot, tip = plot.view.pixels(placement.foot + np.outer([0, placement.factor], self.line[1:]))
        if (
            self.other
            and math.dist(end := plot.view.pixels(placement.foot + placement.factor * self.other[0]), tip) > 6
        ):
            plot.arrow(foot, end, Pen("muted", 5, alpha=0.35))
            plot.label(end, self.other[1], Style("muted", 12, backing="paper"), 8)
        if self.update:
            self._draw_update(plot, self.update, placement, tip)
        if math.dist(foot, tip) > 1:
            self._arrow(plot, foot, tip, _NEW)
            self._right_angle(plot, foot, tip)
        else:
            plot.markers(tip, 3.5, None, "weight")
        plot.occupy(tip, 8)
        style = Style(
            "weight",
            15 if len(self.text) < 26 else 13,
            maths=True,
            backing=None if 0 < len(self.points) <= MOST_RINGED else "paper",
        )
        plot.label([tip, tip + (foot - tip) / 5], self.text, style, 13, tip=self.in_full)
        if placement.factor != 1 and (self.line[1:].any() or self.update):
            plot.legend.append(LegendEntry(_scale_text(placement.factor), lambda at: _sample(plot, at)))

    def _on_marker(self, view: Viewport, pixel: Floats) -> bool:
        return bool((np.hypot(*(view.pixels(self.points) - pixel).T) < 9 * view.scale).any())

    def _arrow(self, plot: Plotter, start: Floats, end: Floats, pen: Pen) -> None:
        length, gap = math.dist(start, end), 11 * plot.scale
        on_marker = length > 2.5 * gap and self._on_marker(plot.view, end)
        plot.arrow(start, end - (end - start) / length * gap if on_marker else end, pen)

    def _draw_update(self, plot: Plotter, update: Update, placement: Placement, tip: Floats) -> None:
        view, role = plot.view, class_role(update.label)
        foot, old = (
            view.pixels(placement.foot),
            view.pixels(placement.foot + placement.factor * update.before),
        )
        change, length = tip - old, math.dist(tip, old)
        if (
            placement.at_origin
            and update.point is not None
            and view.inside(point := view.pixels(update.point))
        ):
            self._arrow(plot, foot, point, Pen(role, 1.4, (3, 2)))
            if math.dist(foot, point) > 40 * plot.scale:
                plot.label(_between(foot, point), update.point_name, Style(role, 16, maths=True), 4)
        if length < 4:
            return
        self._arrow(plot, foot, old, _OLD)
        if math.dist(foot, old) > 30 * plot.scale:
            plot.label([old, *_between(foot, old)], "before", Style("weight", 12), 8)
        aside = np.array([-change[1], change[0]]) / length
        flat = abs((old - foot) @ aside) < 8 * plot.scale  # the three arrows would lie on one another
        shift = aside * 16 * plot.scale * flat
        end = old + change * (1 - (1 - plot.progress) ** 2)
        if flat:
            plot.segments([old, old + shift, tip, tip + shift], Pen(role, 1, alpha=0.35))
        self._arrow(plot, old + shift, end + shift, Pen(role, 2.2))
        if length > 24 * plot.scale:
            plot.label(_between(old, tip) + shift, update.name, Style(role, 16, maths=True), 5)

    def _right_angle(self, plot: Plotter, foot: Floats, tip: Floats) -> None:
        """Where the arrow crosses the line, unless unequal scales skew the angle."""
        ends, size = plot.view.crossing(self.line), 9 * plot.scale
        if ends is not None and plot.view.equal_scales:
            corner, length = nearest_on(ends, foot), math.dist(foot, tip)
            along = (tip - foot) / length
            if -1 < (corner - foot) @ along < length - 2.5 * size and plot.view.inside(corner, size):
                aside = np.array([-along[1], along[0]])
                plot.line(corner + size * np.array([aside, aside + along, along]), Pen("weight", 1.2))


def _between(start: Floats, end: Floats) -> Floats:
    return start + np.outer([0.5, 0.35, 0.65], end - start)


def _round_factor(excess: float, longest: float) -> float:
    """For arrows that are `excess` times as long as there is room for, the longest of so many pixels."""
    if excess > 1:
        return 1 / (math.ceil(excess) if excess <= 5 else grid_step(min(excess, 1e300)))
    if 1e-290 < longest < _SHORTEST:
        return float(f"{1 / grid_step(max(excess, longest / _ENLARGED)):.3g}")
    return 1


def _scale_text(factor: float) -> str:
    times = tick_text(float(f"{max(factor, 1 / factor):.3g}"))
    return f"at 1/{times} of true length" if factor < 1 else f"at {times} times true length"


def _sample(plot: Plotter, middle: Floats) -> None:
    reach = np.array([8 * plot.scale, 0])
    plot.arrow(middle - reach, middle + reach, Pen("weight", 1.5))
