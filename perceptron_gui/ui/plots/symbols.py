"""The shapes of markers, as paths one unit across."""

import functools

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainterPath


@functools.cache
def symbol(square: bool = False, glyph: str = "") -> QPainterPath:
    """A disc or a square. Its outline's pen also writes the glyph on it: +, −, 1, 0 or none."""
    path, arm = QPainterPath(), 0.23
    path.setFillRule(Qt.FillRule.WindingFill)
    if square:
        path.addRect(QRectF(-0.46, -0.46, 0.92, 0.92))
    else:
        path.addEllipse(QPointF(), 0.5, 0.5)
    if glyph == "0":
        path.addEllipse(QPointF(), 0.15, arm)
    for across, up in [(arm, 0.0)] * (glyph in ("+", "−")) + [(0.0, arm)] * (glyph in ("+", "1")):
        path.moveTo(-across, -up)
        path.lineTo(across, up)
    return path
