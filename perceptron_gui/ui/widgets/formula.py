"""A formula that a user has typed in TeX, set as outlines."""

import functools
import re
import warnings
from dataclasses import dataclass

from PySide6.QtCore import QByteArray, QPointF, QRectF
from PySide6.QtGui import QPainter
from PySide6.QtSvg import QSvgRenderer
lazy import ziamath

_LONGEST, _LARGEST = 500, 200  # characters; and ems a side
_SET_AT = 100  # pixels to the em
_DEFINES = re.compile(
    r"\\(def|let|newcommand|renewcommand|newenvironment|Declare)"
)  # could expand without end
_OUTLINES = {"svg", "g", "path", "rect", "ellipse"}


@dataclass(frozen=True)
class Formula:
    """A drawing, and its box in ems about the start of its baseline."""

    drawing: QSvgRenderer
    box: QRectF

    def draw(self, painter: QPainter, start: QPointF, size: float) -> None:
        """Paint it from the start of its baseline, at so many pixels to the em."""
        self.drawing.render(painter, QRectF(start + self.box.topLeft() * size, self.box.size() * size))


@functools.lru_cache(maxsize=512)
def typeset(tex: str, colour: str, displayed: bool) -> Formula | None:
    """None if the formula is broken, or is anything more than a formula."""
    if len(tex) > _LONGEST or _DEFINES.search(tex) or not _balanced(tex):
        return None
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):  # about its own font files
        ziamath.config.svg2 = False  # Qt reads SVG 1.2. This first use is what loads the library
    try:
        maths = ziamath.Latex(tex, size=_SET_AT, color=colour, inline=not displayed)
        svg, markup = maths.svgxml(), maths.svg()
    except Exception:  # each stage of the library has errors of its own
        return None
    _, top, width, height = (float(number) / _SET_AT for number in svg.attrib["viewBox"].split())
    unknown = any(re.match(r"\\[A-Za-z]", each.text or "") for each in maths.mathml.iter())
    if unknown or {each.tag for each in svg.iter()} - _OUTLINES or not 0.03 < max(width, height) < _LARGEST:
        return None
    return Formula(QSvgRenderer(QByteArray(markup.encode())), QRectF(0, top, width, height))


def _balanced(tex: str) -> bool:
    plain = re.sub(r"\\.", "", tex)
    return plain.count("{") == plain.count("}")
