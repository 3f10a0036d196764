"""The grid: where its lines fall, and how clicks become tidy decimals."""

import math
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QLineF

from perceptron_gui.core.document.view import Box
from perceptron_gui.core.limits import MAX_MAGNITUDE
from perceptron_gui.core.numbers.arrays import Floats
from perceptron_gui.ui.plots.ink import Ink

MAGNET_PIXELS = 7


def grid_step(least: float) -> float:
    """The smallest of 1, 2, 5, 10, 20… that is at least this."""
    power = math.floor(math.log10(least))
    return next(step for digit in (1, 2, 5, 10) if (step := float(f"{digit}e{power}")) >= least)


def multiple(values: Floats, step: float) -> Floats:
    """The nearest multiples of a step, as short decimals and not as float products."""
    return np.array(
        [float(f"{value:.15g}") + 0.0 for value in (np.rint(values / step) * step).ravel()]
    ).reshape(values.shape)


def ticks(low: float, high: float, step: float) -> list[float]:
    """The multiples of a step from `low` to `high`."""
    return multiple(
        np.arange(math.ceil(low / step), math.floor(high / step) + 1, dtype=np.float64) * step, step
    ).tolist()


def spacing(pixels_a_unit: float, far: float, scale: float) -> float:
    """The distance between grid lines, wide enough for their numbers."""
    digits = math.log10(max(1.0, far * pixels_a_unit / 50)) + abs(math.log10(50 / pixels_a_unit))
    step = grid_step(max(58 * scale**0.5, 12 * min(digits, 14) * scale) / pixels_a_unit)
    return 0.5 if step == 0.2 else step  # at the scale of a truth table, halves are what one aims at


@dataclass(frozen=True)
class Snap:
    """Rounds places on the canvas to tidy decimals, in one of the modes of `View.snap`."""

    mode: str
    camera: Box
    pixels_a_unit: float
    step: float

    @property
    def unit(self) -> float:
        """What coordinates are rounded to multiples of: 1, 0.5, or a power of ten that suits the zoom."""
        if self.mode in ("1", "0.5"):
            return float(self.mode)
        left, bottom, right, top = self.camera
        span = 1 / self.pixels_a_unit if self.mode == "off" else min(right - left, top - bottom) / 15
        return float(f"1e{math.floor(math.log10(span))}")

    def __call__(self, place: Floats) -> Floats:
        """The place, rounded to the unit. In "auto" mode, a grid crossing nearby is taken instead."""
        crossing = multiple(place, self.step)
        near = self.mode == "auto" and np.abs(crossing - place).max() * self.pixels_a_unit <= MAGNET_PIXELS
        return (crossing if near else multiple(place, self.unit)).clip(-MAX_MAGNITUDE, MAX_MAGNITUDE)


class Grid:
    """A mark for the grid behind a plot."""

    def draw(self, ink: Ink) -> None:
        """Draw the faint grid lines, and darker ones through the origin."""
        plain, zero = ink.remember("grid", None, lambda: self._lines(ink))
        ink.smooth(False)
        ink.style("ink", 1 / ink.scale, alpha=0.09).drawLines(plain)
        ink.style("ink", 1 / ink.scale, alpha=0.32).drawLines(zero)
        ink.smooth(True)

    @staticmethod
    def _lines(ink: Ink) -> tuple[list[QLineF], list[QLineF]]:
        left, bottom, right, top = ink.box
        step = spacing(ink.zoom[0], max(map(abs, ink.box)), ink.scale)
        lines: tuple[list[QLineF], list[QLineF]] = [], []
        for value in ticks(left, right, step):
            x = (value - left) * ink.zoom[0]
            lines[value == 0].append(QLineF(x, 0, x, ink.height))
        for value in ticks(bottom, top, step):
            y = (value - top) * ink.zoom[1]
            lines[value == 0].append(QLineF(0, y, ink.width, y))
        return lines
