"""The part of the plane that a plot shows, and how its places map to pixels."""

import functools
import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from perceptron_gui.core.numbers.arrays import Box, Floats

type Pixel = Sequence[float] | Floats
type Margins = tuple[float, float, float, float]
"""Pixels at the left, top, right and bottom."""
NO_MARGINS: Margins = (0, 0, 0, 0)
_FAR = 1e6  # Qt's painter overflows on coordinates far outside the window


@dataclass(frozen=True)
class Viewport:
    """A box of the plane, shown at some size. Places are in the plot's units; pixels run from top left."""

    box: Box
    width: float
    height: float
    scale: float = 1
    """How much larger than on a laptop everything is drawn."""
    margins: Margins = NO_MARGINS
    """The room along the edges that is left to whatever floats on the plot."""

    @classmethod
    def showing(
        cls, camera: Box, size: tuple[float, float], scale: float, margins: Margins, stretch: bool
    ) -> Viewport:
        """The viewport with a camera's box inside its margins: at equal scales, or stretched to fill."""
        before, after = np.multiply(margins[:2], scale), np.multiply(margins[2:], scale)
        shrink = np.minimum(1, 0.5 * np.array(size) / np.maximum(before + after, 1))  # on a tiny plot
        before, after = before * shrink, after * shrink
        low, high = np.array(camera[:2]), np.array(camera[2:])
        zoom = (size - before - after) / (high - low)
        zoom = zoom if stretch else np.full(2, zoom.min())
        centre = (low + high) / 2 + (after - before) / 2 * (1, -1) / zoom
        left, bottom, right, top = np.concatenate(
            [centre - size / zoom / 2, centre + size / zoom / 2]
        ).tolist()
        return cls((left, bottom, right, top), *size, scale, (*before.tolist(), *after.tolist()))

    @functools.cached_property
    def zoom(self) -> Floats:
        """Pixels a unit, across and up. The second is negative, since pixels run down."""
        left, bottom, right, top = self.box
        return np.array([self.width / (right - left), -self.height / (top - bottom)])

    @functools.cached_property
    def _corner(self) -> Floats:
        return np.array([self.box[0], self.box[3]])

    @property
    def equal_scales(self) -> bool:
        """Whether a unit is as long up as across, so that angles look true."""
        return math.isclose(self.zoom[0], -self.zoom[1], rel_tol=0.01)

    def pixels(self, places: Floats | Sequence[float]) -> Floats:
        """The pixels of some places, kept within the range that Qt can draw."""
        return np.minimum(np.maximum((places - self._corner) * self.zoom, -_FAR), _FAR)

    def places(self, pixels: Pixel) -> Floats:
        """The places of some pixels."""
        return pixels / self.zoom + self._corner

    def inside(self, pixels: Floats, margin: float = 0) -> Any:
        """Whether each pixel is in the plot, and at least `margin` from its edges."""
        x, y = pixels[..., 0], pixels[..., 1]
        return (x >= margin) & (x <= self.width - margin) & (y >= margin) & (y <= self.height - margin)

    @functools.cached_property
    def corners(self) -> Floats:
        """The four corners of the plot, in pixels."""
        return np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * np.array([self.width, self.height], dtype=float)

    @functools.cached_property
    def clear(self) -> Floats:
        """The top left and bottom right pixels of the part that nothing floats over."""
        left, top, right, bottom = self.margins
        return np.array([(left, top), (self.width - right, self.height - bottom)], dtype=np.float64)

    def in_pixels(self, line: Floats) -> Floats:
        """A line's (bias, across, up), for scores worked out from pixels, and scaled to a safe size."""
        line = line / (np.abs(line).max() or 1)
        return np.array([line[0] + line[1:] @ self._corner, *(line[1:] / self.zoom)])

    def crossing(self, line: Floats) -> Floats | None:
        """The two pixels where a line (bias, across, up) meets the edges, or None if it is out of sight."""
        bias, across, up = self.in_pixels(line).tolist()
        scored = [(x, y, bias + across * x + up * y) for x, y in self.corners.tolist()]
        ends = [
            (x0 + (x1 - x0) * s0 / (s0 - s1), y0 + (y1 - y0) * s0 / (s0 - s1))
            for (x0, y0, s0), (x1, y1, s1) in itertools.pairwise([*scored, scored[0]])
            if (s0 < 0) != (s1 < 0)
        ]
        return np.array(ends) if len(ends) == 2 and math.dist(*ends) > 1 else None


def nearest_on(ends: Floats, pixel: Floats, inset: float = 0) -> Floats:
    """The pixel of a segment that is nearest to another, leaving out that share at each of its ends."""
    along = ends[1] - ends[0]
    share = (pixel - ends[0]) @ along / (along @ along or 1)
    return np.asarray(ends[0] + np.clip(share, inset, 1 - inset) * along)
