"""The grid: where its lines fall, and how clicks become tidy decimals."""

import math
from dataclasses import dataclass

import numpy as np

from perceptron_gui.core.limits import MAX_MAGNITUDE
from perceptron_gui.core.numbers.arrays import Floats
from perceptron_gui.ui.plots.plotter import Pen, Plotter
from perceptron_gui.ui.plots.viewport import Viewport

MAGNET_PIXELS = 7


def grid_step(least: float) -> float:
    """The smallest of 1, 2, 5, 10, 20… that is at least this."""
    power = math.floor(math.log10(least))
    return next(step for digit in (1, 2, 5, 10) if (step := float(f"{digit}e{power}")) >= least)


def multiple(values: Floats, step: float | Floats) -> Floats:
    """The nearest multiples of a step, as short decimals and not as float products."""
    return np.array(
        [float(f"{value:.15g}") + 0.0 for value in (np.rint(values / step) * step).ravel()]
    ).reshape(values.shape)


def ticks(low: float, high: float, step: float) -> list[float]:
    """The multiples of a step from `low` to `high`."""
    return multiple(
        np.arange(math.ceil(low / step), math.floor(high / step) + 1, dtype=np.float64) * step, step
    ).tolist()


def spacing(view: Viewport) -> Floats:
    """The distances between grid lines, across and up, wide enough for their numbers."""
    steps = []
    for axis, zoom in enumerate(np.abs(view.zoom).tolist()):
        far = max(map(abs, view.box if view.equal_scales else view.box[axis::2]))
        digits = math.log10(max(1.0, far * zoom / 50)) + min(5, abs(math.log10(50 / zoom)))
        step = grid_step(max(50 * view.scale**0.7, 11 * min(digits, 14) * view.scale) / zoom)
        steps.append(0.5 if step == 0.2 else step)  # at the scale of a truth table, one aims at halves
    return np.array(steps[:1] * 2 if view.equal_scales else steps)


@dataclass(frozen=True)
class Snap:
    """Rounds places on the plot to tidy decimals, in one of the modes of `View.snap`."""

    mode: str
    view: Viewport

    @property
    def unit(self) -> Floats:
        """What each coordinate is rounded to multiples of: 1, 0.5, or a power of ten that suits the zoom."""
        if self.mode in ("1", "0.5"):
            return np.full(2, float(self.mode))
        spans = (1 if self.mode == "off" else 32 * self.view.scale) / np.abs(self.view.zoom)
        return np.array([float(f"1e{math.floor(math.log10(span) + 1e-9)}") for span in spans.tolist()])

    def __call__(self, place: Floats) -> Floats:
        """The place, rounded to the unit. In "auto" mode, a grid crossing nearby is taken instead."""
        crossing = multiple(place, spacing(self.view))
        near = self.mode == "auto" and np.abs((crossing - place) * self.view.zoom).max() <= MAGNET_PIXELS
        return (crossing if near else multiple(place, self.unit)).clip(-MAX_MAGNITUDE, MAX_MAGNITUDE)


@dataclass(frozen=True)
class Grid:
    """A mark for the grid behind a plot."""

    upright_only: bool = False
    """For points with one feature, where height means nothing."""

    def draw(self, plot: Plotter) -> None:
        """Draw the faint grid lines, and darker ones through the origin."""
        for lines, alpha in zip(
            plot.remember("grid", self, lambda: self._lines(plot.view)), (0.08, 0.3), strict=True
        ):
            plot.segments(lines, Pen("ink", max(1, plot.scale // 2) / plot.scale, alpha=alpha), smooth=False)

    def _lines(self, view: Viewport) -> list[Floats]:
        (left, bottom, right, top), (across, up) = view.box, spacing(view).tolist()
        lines: tuple[list[object], list[object]] = [], []
        for x in ticks(left, right, across):
            lines[x == 0].extend([(x, bottom), (x, top)])
        for y in [0] if self.upright_only else ticks(bottom, top, up):
            lines[y == 0].extend([(left, y), (right, y)])
        return [view.pixels(np.array(each, dtype=np.float64).reshape(-1, 2)) for each in lines]
