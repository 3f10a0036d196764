"""The points: full markers while they are few, single stamps of pixels when they are many."""

import functools
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPen

from perceptron_gui.core.numbers.arrays import Floats, Ints, Mask
from perceptron_gui.ui.plots.ink import Ink, Same
from perceptron_gui.ui.plots.stamps import Stamps
from perceptron_gui.ui.theme import Theme, class_role

MOST_MARKERS = 1_200
MOST_VECTOR_MARKERS = 20_000
_MOST_COUNTED = 300  # stacks are counted among this many points


def marker_radius(count: int) -> float:
    """The radius of a marker in pixels, which is smaller the more points there are."""
    return 9 if count <= 30 else 6.5 if count <= 150 else 4.5 if count <= 500 else 3.5


def paint_marker(painter: QPainter, theme: Theme, x: float, y: float, kind: int, radius: float) -> None:
    """`kind` is the label, doubled for a hollow marker, or 0 for the ring on a wrong point."""
    radius *= theme.scale
    if not kind:
        painter.setPen(QPen(theme.colour("ink"), 0.7 + radius / 8))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawEllipse(QPointF(x, y), 1.55 * radius + 1.5, 1.55 * radius + 1.5)
        return
    colour, paper, hollow = theme.colour(class_role(kind)), theme.colour("paper"), abs(kind) == 2
    painter.setPen(
        QPen(colour if hollow else paper, radius / (4 if hollow else 7), j=Qt.PenJoinStyle.MiterJoin)
    )
    painter.setBrush(paper if hollow else colour)
    outer = radius * (0.9 if hollow else 1.05)
    if kind > 0:
        painter.drawEllipse(QPointF(x, y), outer, outer)
    else:
        painter.drawRect(QRectF(x - 0.9 * outer, y - 0.9 * outer, 1.8 * outer, 1.8 * outer))
    if radius > 6:
        painter.setPen(QPen(colour if hollow else paper, radius / 4.5, c=Qt.PenCapStyle.FlatCap))
        arm = radius / 2
        painter.drawLines([QLineF(x - arm, y, x + arm, y), *[QLineF(x, y - arm, x, y + arm)] * (kind > 0)])


@functools.lru_cache(maxsize=256)
def _sprite(theme: Theme, kind: int, radius: float, ratio: float) -> QImage:
    side = 2 * round((1.7 * radius * theme.scale + 3) * ratio)
    image = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(ratio)
    image.fill(0)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        paint_marker(painter, theme, side / ratio / 2, side / ratio / 2, kind, radius)
    return image


def markers(ink: Ink, pixels: Floats, kinds: Sequence[int], radii: Sequence[float]) -> None:
    """Draw a marker at each pixel, with its own radius and a kind as in `paint_marker`."""
    looks = list(zip(kinds, radii, strict=True))
    if ink.vector:
        for (x, y), look in zip(pixels.tolist(), looks, strict=True):
            paint_marker(ink.painter, ink.theme, x, y, *look)
        return
    sprites = {look: _sprite(ink.theme, *look, ink.ratio) for look in set(looks)}
    halves = {look: sprite.width() / ink.ratio / 2 for look, sprite in sprites.items()}
    corners, draw = pixels - np.array([halves[look] for look in looks])[:, None], ink.painter.drawImage
    for (x, y), look in zip(corners.tolist(), looks, strict=True):
        draw(QPointF(x, y), sprites[look])


@dataclass(frozen=True)
class Cloud:
    """A mark for labelled points. Wrong ones are ringed, and `emphasis` makes some larger."""

    places: Floats
    labels: Ints
    wrong: Mask | None = None
    hollow: Ints | None = None
    """Rows."""
    names: Sequence[str] = ()
    emphasis: Ints | None = None
    most_radius: float = 9

    def draw(self, ink: Ink) -> None:
        """Draw the points in sight as markers, with their names or counts; or as stamps if too many."""
        key = Same(self.places), Same(self.labels), Same(self.hollow)
        stamps = ink.remember("stamps", key, lambda: Stamps(ink, self.places, self.labels, self.hollow))
        if stamps.count > (MOST_VECTOR_MARKERS if ink.vector else MOST_MARKERS) and self.emphasis is None:
            stamps.draw(ink, self.wrong)
            return
        rows = stamps.rows
        pixels, kinds = ink.pixels(self.places[rows]), self.labels[rows]
        if self.hollow is not None and len(self.hollow):
            kinds = np.where(np.isin(rows, self.hollow), 2 * kinds, kinds)
        radii = np.full(len(rows), min(self.most_radius, marker_radius(len(rows))))
        if self.emphasis is not None and self.emphasis.any():
            most = max(4, int(self.emphasis.max()))
            radii = (2 * radii * (0.7 + 1.1 * np.sqrt(self.emphasis[rows] / most))).round() / 2
        stacks: dict[tuple[float, ...], list[int]] = defaultdict(list)
        for index, place in enumerate(self.places[rows].tolist() if len(rows) <= _MOST_COUNTED else ()):
            stacks[tuple(place)].append(index)
        drawn = pixels.copy()
        for stack in stacks.values():
            if len(stack) > 1:  # fanned a little, so that both classes show
                drawn[stack] += (np.linspace(-0.4, 0.4, len(stack)) * radii[stack] * ink.scale)[:, None] * (
                    1,
                    -1,
                )
        markers(ink, drawn, kinds.tolist(), radii.tolist())
        if self.wrong is not None:
            wrong = self.wrong[rows]
            markers(ink, pixels[wrong], [0] * int(wrong.sum()), radii[wrong].tolist())
        for stack in stacks.values():
            first, radius = stack[0], float(radii[stack[0]])
            if len(rows) <= 150:
                ink.occupy(pixels[first], 1.2 * radius)
            if self.names or (len(stack) > 1 and len(rows) <= 60):
                named = self.names and len(stack) <= 3
                text = ", ".join(self.names[rows[index]] for index in stack) if named else f"×{len(stack)}"
                ink.label(pixels[first], text, gap=1.3 * radius + 1, size=14, first=True)
