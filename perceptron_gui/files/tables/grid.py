"""Reading text into columns, within the limits."""

import itertools
import operator
import re
from array import array
from collections.abc import Iterator

from perceptron_gui.core.errors import InputError
from perceptron_gui.core.jobs import Job
from perceptron_gui.core.limits import MAX_FEATURES, MAX_POINTS, MAX_VALUES, check_size
from perceptron_gui.files.tables.cells import filled_width
from perceptron_gui.files.tables.columns import Column
from perceptron_gui.files.tables.escaping import explicit_classes, explicit_name
from perceptron_gui.files.tables.layout import (
    COMMENT_MARKS,
    Layout,
    Line,
    find_layout,
    is_comment,
    wrong_width,
)
from perceptron_gui.files.tables.splitting import BATCH_CELLS, Batch, batches, pieces

_PREVIEW_ROWS = 30
_SPARE_COLUMNS = 5  # for the label, an index and notes, beside as many features as the limits allow
_MAX_LINES = 4 * MAX_POINTS  # blank ones too
_LEAST_BLOCK = 100  # rows at a time, or a wide table spends its time going from column to column
_SAMPLE_ROWS = 60
_SAMPLE_CELLS = 1_500
_LINE_WITH_DIGIT = re.compile(r"[0-9][^\r\n]*")
_ODD_STARTS = frozenset(["", " ", "\t", "\xa0", *(mark[0] for mark in COMMENT_MARKS)])


class Grid:
    """The rows of data of a table, column by column."""

    def __init__(self, layout: Layout, separator: str) -> None:
        self.layout = layout
        self.separator = separator
        cells = layout.header.cells[: layout.width] if layout.header else []
        names = [explicit_name(cell) if layout.explicit else " ".join(cell.split()) for cell in cells]
        self.columns = [Column(name) for name in names + [""] * (layout.width - len(names))]
        self.explicit = next(
            ((j, classes) for j, cell in enumerate(cells) if (classes := explicit_classes(cell))), None
        )
        self.numbers = array("i")  # of each row of data, as the user sees it
        self.lengths = array("i")  # how many cells each came with
        self.aside: list[int] = []  # the numbers of titles and comments
        self.preview: list[list[str]] = []
        self._waiting: list[list[str]] = []

    def add(self, batch: Batch) -> None:
        rows, width = batch.rows, self.layout.width
        if (
            batch.first >= self.layout.start
            and set(map(len, rows)) == {width}
            and _ODD_STARTS.isdisjoint({cell[:1] for cell in map(operator.itemgetter(0), rows)})
        ):
            self.numbers.extend(range(batch.first, batch.first + len(rows)))
            self.lengths.extend(array("i", [width]) * len(rows))
            self._waiting += rows
        else:
            for number, cells in enumerate(rows, batch.first):
                self._add_row(number, cells)
        _check_size(len(self.numbers), width)

    def _add_row(self, number: int, cells: list[str]) -> None:
        layout = self.layout
        if not "".join(cells).strip() or (layout.header and number == layout.header.number):
            return
        if number < layout.start or is_comment(cells, layout.words_first):
            self.aside.append(number)
            return
        extra = "".join(cells[layout.width :]).strip()
        if extra and not extra.startswith("#"):
            raise wrong_width(Line(number, cells), layout.width, self.separator)
        self.numbers.append(number)
        self.lengths.append(len(cells))
        self._waiting.append(cells[: layout.width] + [""] * (layout.width - len(cells)))

    def store(self, least: int) -> Iterator[None]:
        """Move the waiting rows into the columns, if there are enough, with pauses in a wide table."""
        if len(self._waiting) < least:
            return
        rows, self._waiting = self._waiting, []
        self.preview += rows[: _PREVIEW_ROWS - len(self.preview)]
        pause = max(BATCH_CELLS // max(len(rows), _LEAST_BLOCK), 1)
        for j, (column, cells) in enumerate(zip(self.columns, zip(*rows, strict=True), strict=True), 1):
            column.add(cells)
            if j % pause == 0:
                yield

    def trim(self) -> None:
        """Drop the columns that trailing separators made."""
        while len(self.columns) > 2 and not (self.columns[-1].heading or self.columns[-1].classes):
            if self.columns[-1].filled:
                break
            self.columns.pop()
        self.preview = [row[: len(self.columns)] for row in self.preview]


def read_grid(text: str, separator: str) -> Job[Grid]:
    line_count = 0
    for piece in pieces(text):
        line_count += max(piece.count("\n"), piece.count("\r"))
        if line_count > _MAX_LINES:
            _check_size(line_count, 1)
        yield 0.0
    layout = find_layout((yield from _first_lines(text, separator)), separator)
    yield from _check_size_early(text, line_count, layout)
    grid = Grid(layout, separator)
    for batch in batches(text, separator):
        grid.add(batch)
        for _ in grid.store(_LEAST_BLOCK):
            yield batch.share
        yield batch.share
    yield from grid.store(1)
    if not grid.numbers:
        raise InputError("The table has no rows of data.")
    grid.trim()
    return grid


def _first_lines(text: str, separator: str) -> Job[list[Line]]:
    found: list[Line] = []
    rows = cell_count = 0
    for batch in batches(text, separator):
        for number, cells in enumerate(batch.rows, batch.first):
            if not (width := filled_width(cells)):
                continue
            if is_comment(cells, words_first=True):
                if found and is_comment(found[-1].cells, words_first=True):
                    found.pop()  # of a long comment only the last line matters: it may be the header
            else:
                _check_size(0, width)
                rows, cell_count = rows + 1, cell_count + width
            found.append(Line(number, cells[: MAX_FEATURES + _SPARE_COLUMNS]))
            if rows >= _SAMPLE_ROWS or (cell_count >= _SAMPLE_CELLS and rows > 3):
                return found
        yield 0.0
    return found


def _check_size_early(text: str, line_count: int, layout: Layout) -> Job[None]:
    """Counting lines is much quicker than reading them, so a table far past a limit is refused at once."""
    yield 0.0
    if line_count > MAX_POINTS or line_count * layout.width > MAX_VALUES:
        counts = (len(_LINE_WITH_DIGIT.findall(piece)) for piece in pieces(text))
        for rows in itertools.accumulate(counts, initial=-layout.start):
            _check_size(rows * 99 // 100, layout.width)  # a few of the lines may be comments
            yield 0.0


def _check_size(rows: int, width: int) -> None:
    """Refuse what is past a limit whichever columns are chosen. `Dataset` has the last word."""
    check_size(rows, width - _SPARE_COLUMNS, estimated=True)
