"""Colours and type. Blue and orange stay apart for colour-blind eyes, and shapes repeat what they say."""

import functools
import html
import string
from dataclasses import asdict, dataclass, replace
from typing import Self

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QColor, QFont, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QWidget

from perceptron_gui.files.bundled import resource

SERIF_FONTS = ["Cambria", "STIX Two Text", "DejaVu Serif"]  # on Windows, macOS and Linux
type Role = str | int
"""The name of one of a theme's colours, or the number of a compared run."""


@dataclass(frozen=True)
class Theme:
    """A colour for each role in the window and the plots, and the scale to draw at."""

    paper: str
    panel: str
    pressed: str
    rule: str
    edge: str
    ink: str
    muted: str
    plus: str
    minus: str
    plus_tint: str
    minus_tint: str
    weight: str
    halo: str
    good: str
    good_tint: str
    bad: str
    bad_tint: str
    series: tuple[str, ...]
    scale: float = 1.0
    """How much larger than on a laptop everything is drawn."""

    def scaled(self, scale: float) -> Self:
        """The same colours at another scale."""
        return replace(self, scale=scale)

    def colour(self, role: Role, alpha: float = 1.0) -> QColor:
        """By the name of a field, or by the number of a compared run."""
        colour = QColor(
            self.series[role % len(self.series)] if isinstance(role, int) else getattr(self, role)
        )
        colour.setAlphaF(alpha)
        return colour

    def font(self, size: float = 13, bold: bool = False, maths: bool = False) -> QFont:
        """The font of this size in pixels, times the theme's scale. Mathematics is set with serifs."""
        return _font(round(size * self.scale), bold, maths)


@functools.cache
def _font(pixels: int, bold: bool, maths: bool) -> QFont:
    font = QFont()
    if maths:
        font.setFamilies(SERIF_FONTS)
        font.setStyleHint(QFont.StyleHint.Serif)
    font.setPixelSize(max(1, pixels))
    font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    font.setFeature(QFont.Tag("tnum"), 1)  # digits of equal width do not jump as they change
    return font


def class_role(label: int) -> str:
    """The name of a label's colour in a theme. 0, for neither class, gets the colour of text."""
    return "plus" if label > 0 else "minus" if label < 0 else "ink"


LIGHT = Theme(
    *("#ffffff", "#f4f5f7", "#dfe4ec", "#dde1e7", "#c3c9d4", "#1b2130", "#555f72"),
    *("#0a66ba", "#b84a06", "#e9f1fa", "#fcf1e9", "#7339c0", "#f5d02e"),
    *("#16653a", "#e2f4e9", "#9a3408", "#fdeadd"),
    series=("#08756a", "#ad2a76", "#716200", "#4553c9", "#8a4b2d", "#3f7314"),
)
DARK = Theme(
    *("#14171e", "#1d212b", "#394256", "#303645", "#4a5367", "#e9ecf2", "#a5aec0"),
    *("#5aadf7", "#f7954f", "#172333", "#2a1f1b", "#c3a0ff", "#d9b626"),
    *("#8ce0ae", "#173524", "#ffb48c", "#42240f"),
    series=("#4fd4c2", "#f58cc6", "#d9c94e", "#a3adff", "#dba584", "#9ad468"),
)


def apply_theme(window: QWidget, theme: Theme) -> None:
    """Give a window and all inside it the theme. Each window has its own."""
    images = {name: resource(f"icons/{name}.svg").as_posix() for name in ("chevron", "tick")}
    faded, highlight = (
        theme.colour(*each).name(QColor.NameFormat.HexArgb) for each in (("muted", 0.6), ("halo", 0.25))
    )
    palette = QPalette(theme.colour("panel"), theme.colour("paper"))
    palette.setColor(QPalette.ColorRole.PlaceholderText, theme.colour("muted"))
    palette.setColor(QPalette.ColorRole.Link, theme.colour("plus"))
    window.setPalette(palette)
    sheet = string.Template(resource("window.qss").read_text("utf-8"))
    window.setStyleSheet(sheet.substitute(asdict(theme) | images, faded=faded, highlight=highlight))


@functools.cache
def icon(name: str, colour: str = "", disabled: str = "") -> QIcon:
    """A bundled SVG icon in this colour, and perhaps in another while it is disabled."""
    drawing, made = resource(f"icons/{name}.svg").read_text("utf-8"), QIcon()
    for mode, tone in ((QIcon.Mode.Normal, colour), (QIcon.Mode.Disabled, disabled or colour)):
        pixmap = QPixmap(128, 128)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            QSvgRenderer(QByteArray(drawing.replace("currentColor", tone).encode())).render(painter)
        made.addPixmap(pixmap, mode)
    return made


def plain_tip(text: str) -> str:
    """A tooltip that Qt cannot mistake for markup."""
    return f"<qt>{html.escape(text)}</qt>" if text else ""
