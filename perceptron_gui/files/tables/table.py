"""All the rows of data, read into columns within the limits."""

import itertools
import operator
import re
from array import array
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from perceptron_gui.core.errors import InputError
from perceptron_gui.core.jobs import Job
from perceptron_gui.core.limits import MAX_POINTS, MAX_VALUES, check_size
from perceptron_gui.core.numbers.arrays import Floats
from perceptron_gui.core.numbers.formatting import counted
from perceptron_gui.files.tables.cells import filled_width
from perceptron_gui.files.tables.columns import Column
from perceptron_gui.files.tables.escaping import explicit_classes, explicit_name
from perceptron_gui.files.tables.layout import SPARE_COLUMNS, Layout
from perceptron_gui.files.tables.messages import listed, quoted
from perceptron_gui.files.tables.plain_block import read_plain_block
from perceptron_gui.files.tables.reading import ColumnName
from perceptron_gui.files.tables.splitting import COMMENT_MARKS, SPACES, is_comment, lines, pieces, split

_BLOCK_ROWS, _BLOCK_CELLS = 2_500, 60_000
_FIRST_BLOCK_ROWS = 200  # they are read cell by cell, and show what is usual
_MAX_LINES = 4 * MAX_POINTS  # blank ones too
_LINE_WITH_DIGIT = re.compile(r"[0-9][^\r\n]*")
_ODD_STARTS = frozenset(["", " ", "\t", "\xa0", *(mark[0] for mark in COMMENT_MARKS)])
_WIDTH_HINTS = {
    ",": " Numbers with decimal commas need semicolons between them, and text with a comma needs quotes.",
    SPACES: " Text with a space in it needs quotes.",
}


class Table:
    """The columns of a table. `explicit` is the label column of the header that `escaping` describes."""

    def __init__(self, layout: Layout, separator: str) -> None:
        self.layout, self.separator = layout, separator
        cells = layout.header.cells[: layout.width] if layout.header else []
        stated = {j: classes for j, cell in enumerate(cells) if (classes := explicit_classes(cell))}
        names = [explicit_name(cell) if stated else " ".join(cell.split()) for cell in cells]
        names += [""] * (layout.width - len(names))
        self.columns = [Column(number, name) for number, name in enumerate(names, 1)]
        self.explicit = self.columns[min(stated)] if stated else None
        self._stated = stated[min(stated)] if stated else ()
        self.row_numbers = array("i")
        self.lengths = array("i")  # how many cells each row came with
        self.passed_over: list[int] = []  # the numbers of titles and comments
        self._next_row = 1

    def __len__(self) -> int:
        return len(self.row_numbers)

    def stated_classes(self, label: Column) -> dict[str, str]:
        """The names that an explicit header gives to −1 and +1, or to 0 and 1."""
        labels = ("0", "1") if "0" in label.classes else ("-1", "+1")
        return dict(zip(labels, self._stated, strict=True)) if label is self.explicit else {}

    def column(self, wanted: ColumnName, flag: str) -> Column:
        """The column of this name, or of this number from 1."""
        text = str(wanted).strip()
        found = [column for column in self.columns if column.name == wanted]
        if isinstance(wanted, str) and not found:
            found = [column for column in self.columns if column.name.casefold() == text.casefold()]
        if len(found) > 1:
            numbers = listed([column.number for column in found])
            raise InputError(f"Columns {numbers} are all named {quoted(text)}. Give {flag} a number.")
        if found or (text.isdecimal() and len(text) < 9 and 1 <= int(text) <= len(self.columns)):
            return found[0] if found else self.columns[int(text) - 1]
        names = f"{listed([column.name for column in self.columns])}, or " if self.layout.header else ""
        raise InputError(
            f"There is no column {quoted(text)}. {flag} takes {names}numbers from 1 to {len(self.columns)}."
        )

    def read_block(self, block: list[str], rest: Iterator[str]) -> Sequence[Floats | Sequence[str]]:
        """The rows of data in the next lines, column by column. A quoted cell may run on into `rest`."""
        first, width = self._next_row, self.layout.width
        if len(self) and (columns := read_plain_block(block, self.columns, self.separator)):
            self._record_all(len(block))
            return columns
        rows = split(itertools.chain(block, rest), self.separator, first, len(block))
        starts = map(operator.itemgetter(slice(1)), map(operator.itemgetter(0), rows))
        if first >= self.layout.start and set(map(len, rows)) == {width} and _ODD_STARTS.isdisjoint(starts):
            self._record_all(len(rows))
            return list(zip(*rows, strict=True))
        self._next_row += len(rows)
        kept = [cells for number, cells in enumerate(rows, first) if self._record(number, cells)]
        return list(zip(*(cells[:width] + [""] * (width - len(cells)) for cells in kept), strict=True))

    def _record_all(self, count: int) -> None:
        self.row_numbers.frombytes(np.arange(self._next_row, self._next_row + count, dtype=np.intc).tobytes())
        self.lengths.extend(array("i", [self.layout.width]) * count)
        self._next_row += count

    def _record(self, number: int, cells: list[str]) -> bool:
        """Keep account of a row, and return whether it is data."""
        layout = self.layout
        if not "".join(cells).strip() or (layout.header and number == layout.header.number):
            return False
        if number < layout.start or is_comment(cells, layout.text_first):
            self.passed_over.append(number)
            return False
        extra = "".join(cells[layout.width :]).strip()
        if extra and not extra.startswith("#"):
            raise InputError(
                f"Row {number} has {counted(filled_width(cells), 'cell')}, but the table has "
                f"{counted(layout.width, 'column')}.{_WIDTH_HINTS.get(self.separator, '')}"
            )
        self.row_numbers.append(number)
        self.lengths.append(len(cells))
        return True


def count_lines(text: str) -> Job[int]:
    """How many lines there are, which is much quicker than reading them."""
    count = 1
    for piece in pieces(text):
        count += piece.count("\n") or piece.count("\r")
        if count > _MAX_LINES:
            _check_size(count, 1)
        yield 0.0
    return count


def read_columns(text: str, line_count: int, layout: Layout, separator: str) -> Job[Table]:
    """Read every row of data. A table far past a limit is refused before that."""
    _check_size(0, layout.width)
    if 0.99 * line_count > min(MAX_POINTS, MAX_VALUES / layout.width):
        counts: Iterable[int] = (len(_LINE_WITH_DIGIT.findall(piece)) for piece in pieces(text))
        for count in itertools.accumulate(counts, initial=-layout.start):
            _check_size(count * 99 // 100, layout.width)  # a few of the lines may be comments
            yield 0.0
    table, source = Table(layout, separator), lines(text)
    size = min(_BLOCK_ROWS, _BLOCK_CELLS // layout.width)
    while block := list(itertools.islice(source, size if len(table) else min(size, _FIRST_BLOCK_ROWS))):
        columns = table.read_block(block, source)
        _check_size(len(table), layout.width)
        yield (share := len(table) / line_count)
        for column, cells in zip(table.columns, columns, strict=False):
            column.add(cells)
            yield share
    if not len(table):
        raise InputError("The table has no rows of data.")
    for column in table.columns:
        column.finish()
        yield 1.0
    while len(table.columns) > 2 and not ((last := table.columns[-1]).heading or last.filled or last.classes):
        table.columns.pop()  # trailing separators made it
    return table


def _check_size(rows: int, width: int) -> None:
    """Refuse what is past a limit whichever columns are chosen. `Dataset` has the last word."""
    check_size(rows, width - SPARE_COLUMNS, estimated=True)
