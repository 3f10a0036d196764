"""Paragraphs of plain text that change on every step, painted directly because labels are slow to lay out."""

import functools
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QFont,
    QHelpEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTextCharFormat,
    QTextLayout,
    QTextOption,
)
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from perceptron_gui.core.numbers.formatting import EVERY_DIGIT
from perceptron_gui.core.text.notation import Notation
from perceptron_gui.ui.plots.guard import guarded
from perceptron_gui.ui.theme import LIGHT, Role, Theme, plain_tip
from perceptron_gui.ui.widgets.layout import read_as

_KEPT_TOGETHER = re.compile(r"(?<= )([=≈+−a]) ")  # a line may break before these, but not after
_UNBROKEN = re.compile(
    r"\((?:[^()]|\(.\)){1,24}\)|(?<=\S) [=≈] [−\d.]{1,7}\b(?=[ .,:;]*[a-zA-Z]|\.?$)"
)  # never broken
_SYMBOL = re.compile(r"(?<![A-Za-z’])(?!a[ \xa0][a-z])[A-Za-zα-ωŷ](?![A-Za-z])")  # a letter that is no word
_MARGIN, _WIDE = 74, 420  # pixels for the labels, in a text at least this wide


@dataclass(frozen=True)
class Paragraph:
    """Some plain text, with its size, colour and spacing."""

    text: str
    size: float = 13
    role: Role = "ink"
    bold: bool = False
    gap: float = 6
    """Above it."""
    maths: bool = False
    centred: bool = False
    lit: bool = False
    """Whether it has a highlight behind it."""
    label: str | None = None
    """Goes in the margin; an empty one only keeps the margin."""
    stressed: tuple[tuple[str, Role], ...] = ()
    """Parts of the text that are bold, each in a colour."""
    in_full: Callable[[], str] | None = field(default=None, compare=False)
    """Gives the same text with no number rounded."""


def with_every_digit(
    write: Callable[[Notation], Iterable[Paragraph]], notation: Notation
) -> Iterator[Paragraph]:
    """Some paragraphs, each of which shows its numbers unrounded on hover."""

    def unrounded(index: int) -> str:
        return list(write(notation.at(EVERY_DIGIT)))[index].text

    for index, paragraph in enumerate(write(notation)):
        yield replace(paragraph, in_full=partial(unrounded, index))


@functools.lru_cache(maxsize=256)
def _set(paragraph: Paragraph, theme: Theme, width: int) -> tuple[QTextLayout, float]:
    """A paragraph broken into lines, and its height."""
    text = _UNBROKEN.sub(lambda match: match[0].replace(" ", "\u00a0"), paragraph.text)
    text = _KEPT_TOGETHER.sub("\\1\u00a0", text).replace("\n", "\u2028")
    text = (
        text.replace("/", "/\u2060") if paragraph.maths and not paragraph.stressed else text
    )  # no break there
    layout = QTextLayout(text, theme.font(paragraph.size, paragraph.bold, paragraph.maths))
    (option := QTextOption()).setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    option.setAlignment(Qt.AlignmentFlag.AlignHCenter if paragraph.centred else Qt.AlignmentFlag.AlignLeft)
    layout.setTextOption(option)
    layout.setCacheEnabled(True)
    (italic := QTextCharFormat()).setFontItalic(True)
    spans = [(match.start(), 1, italic) for match in _SYMBOL.finditer(text) if paragraph.maths]
    for part, role in paragraph.stressed:
        (stress := QTextCharFormat()).setFontWeight(QFont.Weight.DemiBold)
        stress.setForeground(theme.colour(role))
        spans += [(paragraph.text.rfind(part), len(part), stress)] * (part in paragraph.text)
    ranges = [QTextLayout.FormatRange() for _ in spans]
    for each, span in zip(ranges, spans, strict=True):
        each.start, each.length, each.format = span
    layout.setFormats(ranges)
    layout.beginLayout()
    height = 0.0
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        line.setPosition(QPointF(0, height))
        height += line.height() + theme.scale
    layout.endLayout()
    return layout, height


class Prose(QWidget):
    """A widget that shows paragraphs one below another, wrapped to its width."""

    def __init__(self, name: str, least_size: float | None = None) -> None:
        """It grows to hold its text; or, given a `least_size`, it shrinks the text to fit its room."""
        super().__init__()
        self.setAccessibleName(name)
        self.paragraphs: Sequence[Paragraph] = ()
        self._theme, self._least = LIGHT, least_size
        self._placed: list[tuple[QRectF, QTextLayout, Role, int]] = []
        self.overflows = False
        self.spare_height = 0
        """How much more height than its text needs it may keep, so that what is below it holds still."""
        self.centred = False
        """Stand in the middle of the height, and not at the top."""
        policy = QSizePolicy.Policy
        self.setSizePolicy(policy.Ignored, policy.Expanding if least_size else policy.Fixed)

    def reachable(self) -> Prose:
        """Let Tab stop here, so that a screen reader says the text. Returns the widget."""
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        return self

    @property
    def text(self) -> str:
        """The text of all the paragraphs, one a line."""
        return "\n".join(
            f"{each.label}: {each.text}" if each.label else each.text for each in self.paragraphs
        )

    def say(self, paragraphs: Sequence[Paragraph], theme: Theme) -> None:
        """Show these paragraphs in place of the last."""
        changed = (paragraphs, theme) != (self.paragraphs, self._theme)
        self.paragraphs, self._theme = paragraphs, theme  # even the same text may have other digits behind it
        if changed:
            read_as(self, self.text)
            self._lay_out()
            self.update()

    def _place(self, shrink: float, skip: int = 0) -> float:
        self._placed, top, unit = [], 0.0, self._theme.scale
        margin = round(_MARGIN * unit) * (self.width() >= _WIDE * unit)

        def put(paragraph: Paragraph, index: int, left: int, top: float) -> float:
            sized = replace(paragraph, size=max(self._least or 0, paragraph.size * shrink), in_full=None)
            layout, height = _set(sized, self._theme, self.width() - left)
            self._placed.append(
                (QRectF(left, top, self.width() - left, height), layout, paragraph.role, index)
            )
            return height

        for index, paragraph in list(enumerate(self.paragraphs))[skip:]:
            top += paragraph.gap * unit * shrink**2 * bool(self._placed)
            if paragraph.label and margin:
                put(
                    Paragraph(paragraph.label, 12, "muted"),
                    index,
                    0,
                    top + 0.8 * (paragraph.size - 12) * unit,
                )
            elif paragraph.label and paragraph.role == "muted":
                paragraph = replace(paragraph, text=f"{paragraph.label}:  {paragraph.text}")
            elif paragraph.label:
                top += put(Paragraph(paragraph.label, 12, "muted"), index, 0, top)
            top += put(paragraph, index, margin * (paragraph.label is not None), top)
        return top

    def _lay_out(self) -> None:
        if self._least is None:
            height = round(self._place(1)) + 1
            if not 0 <= self.maximumHeight() - height <= self.spare_height:
                self.setFixedHeight(height)
        else:
            self.overflows = all(
                self._place(shrink) > self.height() for shrink in (1, 0.9, 0.8, 0.72, 0.64, 0.5)
            )
            for skip in range(1, len(self.paragraphs)) if self.overflows else ():  # the last is the newest
                if self._place(0.5, skip) <= self.height():
                    break

    @guarded
    def event(self, event: QEvent) -> bool:
        """Pointing at a paragraph shows every digit of its rounded numbers."""
        if event.type() != QEvent.Type.ToolTip or not isinstance(event, QHelpEvent):
            return super().event(event)
        under = (index for rect, *_, index in self._placed if self.centred or rect.contains(event.pos()))
        paragraph = next((self.paragraphs[index] for index in under), None)
        text = paragraph.in_full() if paragraph and paragraph.in_full else ""
        QToolTip.showText(
            event.globalPos(), "" if paragraph and text == paragraph.text else plain_tip(text), self
        )
        return True

    @guarded
    def resizeEvent(self, event: QResizeEvent) -> None:
        """Wrap the paragraphs again for the new size."""
        if self._least is None and event.oldSize().width() != event.size().width():
            self.setFixedHeight(round(self._place(1)) + 1)
        self._lay_out()

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        """Paint each paragraph where it was laid out."""
        with QPainter(self) as painter:
            self.render_to(painter, QPointF())
            if self.hasFocus():
                painter.setPen(self._theme.colour("plus"))
                painter.drawRect(self.rect().adjusted(0, 0, -1, -1))

    def render_to(self, painter: QPainter, corner: QPointF) -> None:
        """Paint the paragraphs on any device."""
        spare = max(0, self.height() - self._placed[-1][0].bottom()) if self._placed else 0
        corner = corner + QPointF(0, spare // 2 * self.centred)
        for rect, layout, role, index in self._placed:
            if self.paragraphs[index].lit:
                painter.fillRect(rect.translated(corner), self._theme.colour("halo", 0.3))
            painter.setPen(self._theme.colour(role))
            layout.draw(painter, corner + rect.topLeft())
