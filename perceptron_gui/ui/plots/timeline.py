"""The run from left to right, with the cursor on it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPolygonF

from perceptron_gui.core.analysis.curves import Curve
from perceptron_gui.ui.plots.ink import Ink, Role, Same, polygon

LEFT, RIGHT = 44, 12  # pixels beside the plotted steps


@dataclass(frozen=True)
class Series:
    """One curve on the timeline, with its colour, dashes and name."""

    curve: Curve
    role: Role
    dash: Sequence[float] = ()
    name: str = ""


@dataclass(frozen=True)
class Timeline:
    """A mark that plots curves over steps 0 to `span`, with values from 0 to `top`."""

    series: Sequence[Series]
    span: int
    seen: int
    """The curves stop here, so that they do not give away what is to come."""
    cursor: int
    top: float
    scale_names: tuple[str, str]
    title: str
    loop: tuple[int, int] | None = None
    edits: Sequence[int] = ()
    now: float | None = None
    """The value at the cursor."""

    def draw(self, ink: Ink) -> None:
        """Draw the scale, the loop, the edits, the curves with their names, and the cursor."""
        low, high = ink.height - 7, 20

        def x(step: Any) -> Any:
            return LEFT + step / self.span * (ink.width - LEFT - RIGHT)

        ink.smooth(False)
        ink.painter.fillRect(QRectF(0, 0, ink.width, ink.height), ink.theme.colour("panel"))
        ink.style("rule", fill="paper").drawRect(
            QRectF(LEFT - 4, 0, ink.width - LEFT - RIGHT + 8, ink.height - 1)
        )
        ink.text((LEFT - 8, low), self.scale_names[0], "muted", (1, 0.6), 11)
        ink.text((LEFT - 8, high), self.scale_names[1], "muted", (1, 0.5), 11)
        if self.loop:
            first, repeat = map(x, self.loop)
            ink.style(None, fill="halo", fill_alpha=0.1).drawRect(
                QRectF(first, 1, x(self.seen) - first, ink.height - 2)
            )
            ink.style(None, fill="halo", fill_alpha=0.3).drawRect(
                QRectF(first, 1, max(3, repeat - first), ink.height - 2)
            )
        for step in self.edits:
            ink.stroke((x(step), high - 4), (x(step), ink.height - 1), "muted", 1, (2, 2))
        ink.painter.save()
        ink.painter.setClipRect(QRectF(0, 0, x(self.seen) + 1.5, ink.height))
        for number, series in enumerate(self.series):
            curve = series.curve

            def make(curve: Curve = curve) -> QPolygonF:
                steps = np.append(np.repeat(curve.steps, 2)[1:], curve.end)
                heights = low + np.repeat(curve.values, 2) / self.top * (high - low)
                return polygon(np.column_stack([x(steps), heights]))

            if len(curve.steps):
                shape = ink.remember(("curve", number), (Same(curve), self.span, self.top), make)
                # Thick lines that double back are slow in Qt, and at this density they are a blur anyway.
                ink.style(series.role, 2 if len(curve.steps) < 100 else 1, series.dash).drawPolyline(shape)
        ink.painter.restore()
        right = ink.width - RIGHT - 2
        names = [(each.name, each.role) for each in self.series if each.name]
        for name, role in [(self.title, "muted"), *reversed(names)]:
            if right > LEFT + 100:
                right = ink.text((right, 2), name, role, (1, 0), 11, room=right - LEFT - 60).left() - 12
        if self.loop and x(self.loop[0]) + 50 < right:
            ink.text((x(self.loop[0]) + 3, 2), "the loop", "ink", (0, 0), 11)
        ink.stroke((x(self.cursor), high - 3), (x(self.cursor), ink.height - 1), "ink", 2)
        if self.now is not None:
            ink.smooth(True)
            ink.style("paper", 1, fill="plus")
            ink.circle((x(self.cursor), low + self.now / self.top * (high - low)), 4.5)


def step_at(pixel: float, width: float, span: int) -> int:
    """The step under a pixel of a timeline of this width, from 0 to `span`."""
    return round(min(1, max(0, (pixel - LEFT) / (width - LEFT - RIGHT))) * span)
