"""The weight arrow, standing on the line, and the update that made it, drawn tip to tail."""

import math
from dataclasses import dataclass

import numpy as np

from perceptron_gui.core.numbers.arrays import Floats
from perceptron_gui.core.numbers.formatting import equals, measurement
from perceptron_gui.ui.plots.ink import Ink, polygon
from perceptron_gui.ui.theme import class_role

_SHORTEST = 20  # pixels; below this an arrow has no readable direction


@dataclass(frozen=True)
class WeightArrow:
    """The features' weights, without the bias, as an arrow at right angles to the line."""

    line: Floats
    name: str
    old_line: Floats | None = None
    """The line before this step, if the step was an update."""
    change_name: str = ""
    label: int = 0
    """The class of the point behind the update."""

    def _foot(self, ink: Ink) -> tuple[Floats, bool]:
        """Where the arrow stands: as near the origin as is on the line and well in view."""
        origin = ink.pixels((0, 0))
        for line in (self.line, self.old_line):
            if line is not None and (ends := ink.crossing(line)) is not None:
                along = ends[1] - ends[0]
                share = np.clip((origin - ends[0]) @ along / (along @ along), 0.2, 0.8)
                return ends[0] + share * along, line is self.line
        return origin if ink.inside(origin, 60) else ink.frame.mean(axis=0), False

    def geometry(self, ink: Ink) -> tuple[Floats, Floats, Floats, float, bool]:
        """The foot, the old tip and the new one in pixels; their scale; whether the foot is on the line."""
        foot, standing = self._foot(ink)
        new = self.line[1:] * ink.zoom
        old = new if self.old_line is None else self.old_line[1:] * ink.zoom
        longest = max(math.hypot(*new), math.hypot(*old))
        factor = 2 * _SHORTEST * ink.scale / longest if 1e-290 < longest < _SHORTEST * ink.scale else 1.0
        margin = 26 * ink.scale
        for tip in (new, old):
            for start, reach, side in zip(foot.tolist(), tip.tolist(), (ink.width, ink.height), strict=True):
                room = max((side - margin - start) if reach > 0 else start - margin, _SHORTEST)
                if abs(reach) * factor > room:
                    factor = room / abs(reach)
        return foot, foot + factor * old, foot + factor * new, factor, standing

    def draw(self, ink: Ink) -> None:
        """Draw the arrow, with its length if rescaled; and after an update, the old one and the change."""
        foot, old_tip, tip, factor, standing = self.geometry(ink)
        if math.dist(old_tip, tip) > 6:
            role = class_role(self.label)
            ink.arrow(foot, old_tip, "weight", 1.8, alpha=0.45)
            ink.arrow(old_tip, old_tip + (tip - old_tip) * (1 - (1 - ink.progress) ** 2), role, 1.8)
            if math.dist(old_tip, tip) > 40 * ink.scale:
                ink.label(
                    old_tip + np.outer([0.5, 0.3, 0.7], tip - old_tip),
                    self.change_name,
                    role,
                    4,
                    12,
                )
        length = math.dist(foot, tip)
        if length > 1:
            along = (tip - foot) / length
            aside = np.array([-along[1], along[0]])
            if standing and length > 25 * ink.scale:
                corner = foot + 10 * ink.scale * np.array([aside, aside + along, along])
                ink.style("weight", 1.3).drawPolyline(polygon(corner))
            ink.arrow(foot, tip, "weight")
            if factor < 1 and length > 40 * ink.scale:
                for offset in (-3, 3):
                    middle, slash = (
                        foot + (0.6 * length + offset * ink.scale) * along,
                        (7 * aside + 3 * along) * ink.scale,
                    )
                    ink.stroke(middle - slash, middle + slash, "weight", 1.8)
            text, true_length = self.name, measurement(math.hypot(*self.line[1:]), 3)
            if factor != 1:
                text = f"‖{self.name}‖ {equals(true_length)}{', enlarged' * (factor > 1)}"
            ink.occupy(tip - 6 * ink.scale * along, 5)
            spots = tip + np.outer([0, 0.5, 1], foot - tip)
            ink.label(
                spots,
                text,
                "weight",
                7,
                14 if len(text) == 1 else 12,
                backing=None if len(text) == 1 else "paper",
            )
