"""The run from left to right, with the cursor on it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from perceptron_gui.core.analysis.curves import Curve
from perceptron_gui.core.numbers.arrays import Floats
from perceptron_gui.ui.plots.plotter import Pen, Plotter, Same, Style
from perceptron_gui.ui.theme import Role


@dataclass(frozen=True)
class Series:
    """One curve on the timeline, with its colour, dashes and name."""

    curve: Curve
    role: Role
    dash: tuple[float, ...] = ()
    name: str = ""


@dataclass(frozen=True)
class Timeline:
    """A mark that plots curves against the steps of a run."""

    series: Sequence[Series]
    seen: int
    """The curves stop here, so that they do not give away what is to come."""
    cursor: int
    title: str
    loop: tuple[int, int] | None = None
    edits: Sequence[int] = ()
    now: float | None = None
    """The first curve's value at the cursor."""

    def draw(self, plot: Plotter) -> None:
        """Draw the loop, the edits, the curves with their names, and the cursor."""
        view, top = plot.view, plot.view.margins[1] - 3

        def x(step: float) -> float:
            return float(view.pixels((step, 0))[0])

        if self.loop:
            first, repeat = map(x, self.loop)
            for end, alpha in ((x(self.seen), 0.1), (max(repeat, first + 3), 0.3)):
                plot.bars(np.array([(first, top)]), np.array([(end, view.height)]), "halo", alpha)
        plot.segments(
            [(x(step), y) for step in self.edits for y in (top, view.height)], Pen("muted", 1, (2, 2)), False
        )
        for number, each in enumerate(self.series):
            pixels = plot.remember(
                ("curve", number), (Same(each.curve), self.seen), partial(self._stairs, plot, each.curve)
            )
            # Thick lines that double back are slow in Qt, and at this density they are a blur anyway.
            plot.line(pixels, Pen(each.role, 2 if len(pixels) < 200 else 1, each.dash), smooth=False)
        plot.line([(x(self.cursor), top), (x(self.cursor), view.height)], Pen("ink", 2), smooth=False)
        if self.now is not None:
            plot.markers(view.pixels((self.cursor, self.now)), 4, Pen("paper"), "plus")
        left, right = (
            plot.text((4, 1), f"Step {self.cursor:,}", Style(size=11, bold=True), (0, 0)).right(),
            view.width - 8,
        )
        for name, role in [
            (self.title, "muted"),
            *((each.name, each.role) for each in reversed(self.series)),
        ]:
            if name and right > left + 50:
                right = plot.text((right, 1), name, Style(role, 11), (1, 0), right - left - 10).left() - 12

    def _stairs(self, plot: Plotter, curve: Curve) -> Floats:
        count = np.searchsorted(curve.steps, self.seen, "right")
        steps = np.append(np.repeat(curve.steps[:count], 2)[1:], min(curve.end, self.seen))[: 2 * count]
        return plot.view.pixels(np.column_stack([steps, np.repeat(curve.values[:count], 2)]))
