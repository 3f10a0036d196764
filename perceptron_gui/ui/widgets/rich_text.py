"""Text with emphasis, lists and formulas, broken into lines. It can refer to nothing outside itself."""

import functools
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import cast

from PySide6.QtCore import QPointF
from PySide6.QtGui import (
    QFont,
    QFontMetricsF,
    QPainter,
    QTextBlock,
    QTextCharFormat,
    QTextDocument,
    QTextLayout,
    QTextListFormat,
    QTextOption,
)

from perceptron_gui.core.text.scene_text import FORMULA
from perceptron_gui.ui.theme import Theme
from perceptron_gui.ui.widgets.formula import Formula, typeset

_MARK = "\ue000"  # stands for a formula while Qt reads the Markdown
_ROOM = "\u202f"  # a space that no line breaks at, widened to hold a formula
_SPECIAL = re.compile(rf"`[^`\n]+`|\\.|(?P<formula>{FORMULA})|(?P<literal>[\[<&])|(?P<star>(?<=\w)\*(?=\w))")
_FEATURES = QTextDocument.MarkdownFeature.MarkdownNoHTML
_FORMULA_SIZE, _LEADING, _GAP, _INDENT = 1.16, 1.28, 0.4, 1.25  # in ems of the text


@dataclass
class SetText:
    """A text that is ready to paint: its paragraphs, its formulas with their sizes, and its height."""

    paragraphs: list[tuple[QTextLayout, QPointF]] = field(default_factory=list)
    formulas: list[tuple[Formula, QPointF, float]] = field(default_factory=list)
    height: float = 0

    def draw(self, painter: QPainter, corner: QPointF) -> None:
        """Paint it, with the words in the painter's pen."""
        for layout, at in self.paragraphs:
            layout.draw(painter, corner + at)
        for formula, at, size in self.formulas:
            formula.draw(painter, corner + at, size)


@functools.lru_cache(maxsize=256)
def set_text(source: str, theme: Theme, size: float, width: int) -> SetText:
    """Each line of the source is a paragraph. Links, pictures, HTML and broken formulas stay as typed."""
    typed: list[str] = []

    def protect(match: re.Match[str]) -> str:
        if match["formula"]:
            typed.append(match[0])
            return _MARK
        return "\\" * bool(match["literal"] or match["star"]) + match[0]

    document = QTextDocument()
    document.setMarkdown(_SPECIAL.sub(protect, source.replace(_MARK, "")).replace("\n", "\n\n"), _FEATURES)
    result, formulas, block = SetText(), iter(typed), document.begin()
    while block.isValid():
        if block.text().strip():
            font = theme.font(size * (1.15 if block.blockFormat().headingLevel() else 1))
            result.height += _GAP * font.pixelSize() * bool(result.paragraphs)
            _add_paragraph(result, block, formulas, font, theme, width)
        block = block.next()
    return result


def _add_paragraph(
    result: SetText, block: QTextBlock, typed: Iterator[str], font: QFont, theme: Theme, width: int
) -> None:
    items, em, metrics = block.textList(), font.pixelSize(), QFontMetricsF(font)
    left = _INDENT * em * min(4, items.format().indent()) if items else 0
    text, ranges, formulas, centred = "", [], {}, False
    for piece, look in _pieces(block):
        if piece == _MARK:
            piece = next(typed, "")
            displayed = piece.startswith("$$")
            centred = displayed and block.text().strip() == _MARK
            if formula := typeset(piece.strip("$").strip(), theme.ink, displayed):
                size = min(_FORMULA_SIZE * em, (width - left - em / 2) / formula.box.width())
                formulas[_length(text)], piece, look = (formula, size), _ROOM, QTextCharFormat()
                look.setFontLetterSpacingType(QFont.SpacingType.AbsoluteSpacing)
                look.setFontLetterSpacing(formula.box.width() * size - metrics.horizontalAdvance(_ROOM))
        ranges.append(span := QTextLayout.FormatRange())
        span.start, span.length, span.format = _length(text), _length(piece), look
        text += piece
    layout = _new_layout(text, font)
    layout.setFormats(ranges)
    top, baselines = result.height, []
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(max(em, width - left))
        inside = {at: each for at, each in formulas.items() if 0 <= at - line.textStart() < line.textLength()}
        above = max([em, *(0.1 * em - each.box.top() * size for each, size in inside.values())])
        below = max([(_LEADING - 1) * em, *(each.box.bottom() * size for each, size in inside.values())])
        x, y = left + centred * (width - left - line.naturalTextWidth()) / 2, result.height + above
        line.setPosition(QPointF(x, y - top - line.ascent()))
        result.formulas += [
            (each, QPointF(cast(tuple[float, int], line.cursorToX(at))[0], y), size)
            for at, (each, size) in inside.items()
        ]
        baselines.append(y)
        result.height = y + below
    layout.endLayout()
    result.paragraphs.append((layout, QPointF(0, top)))
    if items:
        numbered = items.format().style() == QTextListFormat.Style.ListDecimal
        bullet = _new_layout(items.itemText(block) if numbered else "•", font)
        bullet.beginLayout()
        line = bullet.createLine()
        bullet.endLayout()
        result.paragraphs.append((bullet, QPointF(left - _INDENT * em, baselines[0] - line.ascent())))


def _pieces(block: QTextBlock) -> Iterator[tuple[str, QTextCharFormat]]:
    """The runs of a paragraph with their emphasis, each formula's mark on its own."""
    for each in block.begin():  # type: ignore[attr-defined]
        given, look = each.fragment().charFormat(), QTextCharFormat()
        look.setFontItalic(given.fontItalic())
        if given.fontWeight() > QFont.Weight.Normal.value:
            look.setFontWeight(QFont.Weight.Bold)
        yield from ((piece, look) for piece in re.split(f"({_MARK})", each.fragment().text()) if piece)


def _new_layout(text: str, font: QFont) -> QTextLayout:
    layout, option = QTextLayout(text, font), QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    option.setFlags(QTextOption.Flag.IncludeTrailingSpaces)
    layout.setTextOption(option)
    layout.setCacheEnabled(True)
    return layout


def _length(text: str) -> int:
    """As Qt counts it."""
    return len(text.encode("utf-16-le", "replace")) // 2
