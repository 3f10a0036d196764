"""Where things stand on a student's sheet, and in the class's key."""

from PySide6.QtCore import QLineF, QPointF, QRectF

from perceptron_gui.core.errors import InputError
from perceptron_gui.core.teaching.problem import Section
from perceptron_gui.core.teaching.sheet import Sheet
from perceptron_gui.core.text.notation import notation_of
from perceptron_gui.files.homework.names import Student
from perceptron_gui.ui.homework.grid import PaperGrid
from perceptron_gui.ui.homework.page import AREA, FAINT, INK, MUTED, Pages, column_widths, text_height

TITLE = "Perceptron homework"
_SHEET_GRID, _KEY_GRID, _UNDER_GRID = 224, 152, 34
_TOP = AREA.top() + 66
_LEAST_ROW, _TALLEST_ROW, _KEY_ROW = 18, 36, 14.5
_VECTOR_SHARE = 2.6  # of the room that a blank for one number gets


def _blank_widths(table: Section) -> list[float]:
    """What is given takes the room that it needs, and the blanks share the rest."""
    least = column_widths(table.headings, table.rows, 11)
    count = table.headings.index("Weights before")
    given = list(map(max, least[:count], (0, 0, 0, 62, 32), strict=False))
    shares = [_VECTOR_SHARE if name.startswith(("Weights", "Change")) else 1 for name in table.headings]
    spare = (AREA.width() - sum(given) - sum(least[count:])) / sum(shares[count:])
    return given + [width + spare * share for width, share in zip(least, shares, strict=True)][count:]


def sheet_pdf(sheet: Sheet, blanks: Section, student: Student) -> bytes:
    """One page: a name line, the problem beside its grid, and the table to fill in."""
    problem, start = sheet.problem(), sheet.run.frame(0)
    notation, width = notation_of(start.settings), AREA.width() - _SHEET_GRID - 34
    with Pages(f"{TITLE}: {student.stem}") as pages:
        pages.write(AREA.left(), AREA.top() + 10, TITLE, 21)
        pages.write(
            AREA.right() - _SHEET_GRID, AREA.top() + 12, student.stem, 10, colour=MUTED, width=_SHEET_GRID
        )
        pages.write(AREA.left(), AREA.top() + 43, "Name", 12)
        pages.write(AREA.left() + 52, AREA.top() + 42, student.name, 13, width=AREA.width() - 52)
        pages.lines([QLineF(AREA.left() + 48, AREA.top() + 52, AREA.right(), AREA.top() + 52)], MUTED, 0.7)

        grid = PaperGrid(pages, QRectF(AREA.right() - _SHEET_GRID, _TOP, _SHEET_GRID, _SHEET_GRID))
        grid.draw_axes(notation)
        grid.draw_points(start.data, notation)

        # The points have a column each. Many of them go below the grid, across the whole page.
        names, *rows = zip(problem.headings, *problem.rows, strict=True)
        widths = column_widths(names, rows, 11)
        fits = sum(widths) <= width
        size = next((s for s in (12, 11) if text_height("\n".join(problem.text), width, s) < 200), 10)
        y = _TOP - 3
        for sentence in problem.text:
            y = pages.paragraph(AREA.left(), y, width, sentence, size) + 3
        if not fits:
            y, widths = max(y, _TOP + _SHEET_GRID + _UNDER_GRID), column_widths(names, rows, 9)
            widths = [each * AREA.width() / sum(widths) for each in widths]
        y = pages.table(QPointF(AREA.left(), y + 5), names, rows, widths, 18, 11 if fits else 9)

        top = max(y + 14, _TOP + _SHEET_GRID + _UNDER_GRID + 4)
        height = min(_TALLEST_ROW, (AREA.bottom() - top) / (len(blanks.rows) + 1))
        if height < _LEAST_ROW:
            raise InputError("The problem and its table do not fit on one page. Use fewer points or updates.")
        pages.table(
            QPointF(AREA.left(), top), blanks.headings, blanks.rows, _blank_widths(blanks), height, 11
        )
    return pages.content


class Key:
    """The class's key: for each student, the final boundary beside the table filled in."""

    def __init__(self, pages: Pages, about: str) -> None:
        self._pages = pages
        pages.write(AREA.left(), AREA.top() + 10, f"{TITLE}: key", 21)
        self._y = pages.paragraph(AREA.left(), AREA.top() + 28, AREA.width(), about, 10) + 10

    def add(self, sheet: Sheet, student: Student) -> None:
        """One student's entry, on a new page if it does not fit on this one."""
        pages, key, last = self._pages, sheet.key(), sheet.run.last
        notation, left = notation_of(last.settings), AREA.left() + _KEY_GRID + 30
        room = AREA.right() - left
        text = " ".join(key.text)
        table_top = 26 + text_height(text, AREA.width(), 10) + 6
        height = table_top + max(_KEY_GRID + _UNDER_GRID, _KEY_ROW * (len(key.rows) + 1) + 10)
        if self._y + height > AREA.bottom():
            pages.turn()
            self._y = AREA.top()
        y, self._y = self._y, self._y + height
        pages.lines([QLineF(AREA.left(), y, AREA.right(), y)], FAINT, 1)
        pages.write(AREA.left(), y + 14, student.name or student.stem, 14, INK, 0.6 * AREA.width())
        if student.name not in ("", student.stem):
            pages.write(
                AREA.left() + 0.62 * AREA.width(), y + 14, student.stem, 10, MUTED, 0.38 * AREA.width()
            )
        pages.paragraph(AREA.left(), y + 25, AREA.width(), text, 10)

        grid = PaperGrid(pages, QRectF(AREA.left() + 16, y + table_top, _KEY_GRID, _KEY_GRID))
        grid.draw_axes(notation)
        grid.draw_boundary(last.classifier)
        grid.draw_points(last.data, notation, last.classifier)

        # The weights before a step are those after the one above, and the room is better spent on digits.
        kept = [j for j, heading in enumerate(key.headings) if heading != "Weights before"]
        headings, *rows = ([cells[j] for j in kept] for cells in (key.headings, *key.rows))
        size = next((s for s in range(9, 2, -1) if sum(column_widths(headings, rows, s)) <= room), 2)
        widths = column_widths(headings, rows, size)
        widths = [width + (room - sum(widths)) / len(widths) for width in widths]
        pages.table(QPointF(left, y + table_top), headings, rows, widths, _KEY_ROW, size)
