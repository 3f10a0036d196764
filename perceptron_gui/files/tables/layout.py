"""Finding the table among the first rows: titles and comments above it, its header, its width.

The later rows show what each column holds. The data start at the first row with a cell that fits its
column, and the header is the row above that which best names the columns.
"""

import itertools
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from perceptron_gui.core.errors import InputError
from perceptron_gui.core.jobs import Job
from perceptron_gui.core.limits import MAX_FEATURES
from perceptron_gui.files.tables.cells import filled_width, is_boolean, is_gap, is_number, is_word, tidy
from perceptron_gui.files.tables.escaping import explicit_classes
from perceptron_gui.files.tables.headings import is_unit, label_rank
from perceptron_gui.files.tables.messages import ReadingError
from perceptron_gui.files.tables.splitting import BRACKETS, SPACES, Row, is_comment, lines, split

SPARE_COLUMNS = 5  # for the label, an index and notes, beside as many features as the limits allow
_SAMPLE_ROWS = 60
_SAMPLE_CELLS = 1_000
_COMMENT_MARK = re.compile(r"^(#+|%+|//)\s*")


@dataclass(frozen=True)
class Layout:
    """Where the table is. `start` is the number of the first row of data."""

    width: int
    start: int
    header: Row | None = None
    doubtful: bool = False  # another row, or none, could be the header
    text_first: bool = False  # the first column holds no numbers


def first_rows(text: str, separator: str) -> Job[list[Row]]:
    """The first rows that are not blank. Of a long comment only the last line is kept."""
    found: list[Row] = []
    cell_count = 0
    source = lines(text)
    for number, line in enumerate(source, 1):
        (cells,) = split(itertools.chain([line], source), separator, number)
        yield 0.0
        if not filled_width(cells):
            continue
        if found and is_comment(cells) and is_comment(found[-1].cells):
            cell_count -= len(found.pop().cells)
        found.append(Row(number, cells[: MAX_FEATURES + SPARE_COLUMNS + 1]))
        cell_count += len(cells)
        if len(found) >= _SAMPLE_ROWS or (cell_count >= _SAMPLE_CELLS and len(found) > 4):
            break
    return found


def find_layout(rows: list[Row], separator: str, header_row: int | None) -> Job[Layout]:
    """The layout that the first rows show. `header_row` is as in `Reading.header`."""
    header = next(filter(_is_explicit, rows), None)
    if header and header_row in (None, header.number):
        return Layout(filled_width(header.cells), header.number + 1, header)
    body = _Body([row for row in rows if not is_comment(row.cells)], separator)
    yield 0.0
    if header_row is None:
        header, doubtful = _guess_header(rows, body)
    else:
        header, doubtful = _given_header(rows, header_row, body), False
    yield 0.0
    start, units = body.start(header)
    doubtful = doubtful or (units and header_row is None)
    return Layout(body.width_under(header), start, header, doubtful, body.text_first)


def _is_explicit(row: Row) -> bool:
    return len(row.cells) > 1 and any(map(explicit_classes, row.cells))


class _Body:
    """What the rows of data have in common. The later rows tell, since titles come first."""

    def __init__(self, rows: list[Row], separator: str) -> None:
        self.spaced = separator in (SPACES, BRACKETS)
        self.separator = separator
        late = _late_rows(rows)
        self.width = _commonest(map(len, late))
        self.reach = _commonest(map(filled_width, late))  # the width without trailing separators
        self.filled = _commonest(map(_filled, late))
        self._tests = [_kind(cells) for cells in itertools.zip_longest(*late, fillvalue="")][: self.width]
        self.text_first = self._tests[0] is not is_number
        self.rows = [row for row in rows if not is_comment(row.cells, self.text_first)]
        self._with_values = [row for row in self.rows if _has_values(row.cells)]

    def below(self, row: Row, j: int) -> list[str]:
        """What column `j` holds in the later rows that have values."""
        later = (other.cells for other in self._with_values if other.number > row.number)
        return [tidy(cells[j]) for cells in later if j < len(cells)]

    def misfits(self, row: Row) -> int:
        """How many words stand where numbers or booleans belong."""
        pairs = zip(self._tests, row.cells, strict=False)
        return sum(not test(cell) and is_word(cell) for test, cell in pairs if test)

    def _count(self, row: Row, test: Callable[[str], bool]) -> int:
        return sum(test(cell) for own, cell in zip(self._tests, row.cells, strict=False) if own is test)

    def has_known_word(self, row: Row) -> bool:
        """Whether a word of the row, such as a class, comes again in its column. F or y may be a name."""
        return any(
            is_word(cell) and (not test or len(tidy(cell)) > 1) and tidy(cell) in self.below(row, j)
            for j, (test, cell) in enumerate(zip(self._tests, row.cells, strict=False))
            if test is not is_number
        )

    def fits(self, row: Row) -> bool:
        """Whether the row has a cell that is like the rest of its column."""
        shifted = len(row.cells) > self.width and any(map(is_number, row.cells))
        booleans = self._count(row, is_boolean) > self.misfits(row)
        return bool(self._count(row, is_number)) or booleans or shifted or self.has_known_word(row)

    def is_typical(self, row: Row) -> bool:
        """Whether this is a whole row of data, with nothing wrong."""
        return _filled(row.cells) >= self.filled and not self.misfits(row) and self.fits(row)

    def _is_detail(self, row: Row) -> bool:
        """Whether this is a short row such as “Rows, 4”, rather than a damaged point."""
        return (
            filled_width(row.cells) != self.reach and self.misfits(row) > 0 and not self.has_known_word(row)
        )

    def start(self, header: Row | None) -> tuple[int, bool]:
        """The number of the first row of data, and whether other rows lie between it and the header."""
        below = [row for row in self.rows if not header or row.number > header.number]
        for row in below:
            if self.fits(row) and (header or not self._is_detail(row)):
                return row.number, header is not None and row is not below[0]
        raise InputError("The table has no rows of data.")

    def width_under(self, header: Row | None) -> int:
        """The table's width. Under a header that is too short, the rows are too long and will be refused."""
        if header is None:
            return self.width
        return (
            len(header.cells)
            if len(header.cells) < self.reach
            else max(self.width, filled_width(header.cells))
        )


def _filled(cells: Sequence[str]) -> int:
    return sum(not is_gap(cell) for cell in cells)


def _has_values(cells: list[str]) -> bool:
    return len(cells) > 1 and (any(map(is_number, cells)) or sum(map(is_boolean, cells)) > 1)


def _commonest(counts: Iterable[int]) -> int:
    """The smaller wins a draw, so that in a short table it is the row with a cell too many that is named."""
    return Counter(sorted(counts)).most_common(1)[0][0]


def _late_rows(rows: list[Row]) -> list[list[str]]:
    """The last two thirds of the well-filled rows that have values."""
    if not rows:
        raise InputError("The table is empty.")
    if all(filled_width(row.cells) < 2 for row in rows):
        raise ReadingError(
            "A table needs at least two columns, but with this separator each row is one cell.",
            "Name another with --separator.",
        )
    found = [row.cells for row in rows if _has_values(row.cells)]
    if not found:
        raise ReadingError(
            "The table has no rows of data with numbers in them, or the separator is wrong.",
            "--separator names another.",
        )
    fullest = max(map(_filled, found))
    full = [cells for cells in found if 2 * _filled(cells) > fullest]
    return full[(len(full) - 1) // 3 :]


def _kind(cells: Sequence[str]) -> Callable[[str], bool] | None:
    """The test that the cells of a column pass, or None for a column of text."""
    filled = max(_filled(cells), 1)
    if 2 * sum(map(is_number, cells)) >= filled:
        return is_number
    return is_boolean if sum(map(is_boolean, cells)) == filled else None


def _given_header(rows: list[Row], number: int, body: _Body) -> Row | None:
    row = next((row for row in rows if row.number == number), None)
    if number and row is None:
        raise InputError(f"The header cannot be row {number}, which is empty or not among the first rows.")
    return row and _aligned(row, body)


def _guess_header(rows: list[Row], body: _Body) -> tuple[Row | None, bool]:
    """The header, and whether it is in doubt."""
    first = next(filter(body.is_typical, body.rows), body.rows[-1])
    above = [_aligned(row, body) for row in body.rows if row.number < first.number]
    named = sorted((_merit(row, body), row) for row in above if _is_header(row, body))
    if named:
        merit, best = named.pop()
        return best, any(other == merit for other, _ in named) or (
            not best.cells[0] and _may_be_title(best, body)
        )
    if comment := _header_in_comment(rows, first, body):
        return comment, _may_be_title(comment, body)
    numbered = next((row for row in [*above, first] if _has_numbers_for_names(row, body)), None)
    return numbered, numbered is not None


def _header_in_comment(rows: list[Row], first: Row, body: _Body) -> Row | None:
    """The names in a comment just above the data, as `numpy.savetxt` writes them."""
    above = rows[: rows.index(first)]
    if not above or above[-1] in body.rows:
        return None
    row = _aligned(above[-1], body)
    return row if filled_width(row.cells) == body.reach and _is_header(row, body) else None


def _may_be_title(row: Row, body: _Body) -> bool:
    """Between spaces, a title with the right number of words looks like a header."""
    return body.spaced and not label_rank(row.cells[-1])


def _aligned(row: Row, body: _Body) -> Row:
    """A row as a header: with no comment mark, and with a blank over row names as R and pandas print them."""
    first, *rest = row.cells
    if _COMMENT_MARK.match(first) and not is_number(first):
        name = _COMMENT_MARK.sub("", first)
        if name or body.spaced or len(rest) >= body.reach:
            return Row(row.number, [name, *rest] if name else rest or [""])
    if len(row.cells) == body.reach - 1 and _are_row_names(body.below(row, 0), body.separator):
        return Row(row.number, ["", *row.cells])
    return row


def _are_row_names(cells: list[str], separator: str) -> bool:
    counting = any(cells == [str(k + first) for k in range(len(cells))] for first in (0, 1))
    # Before a comma, other whole numbers may be the first halves of numbers with decimal commas.
    numbers = separator != "," and len(cells) > 20 and all(map(str.isdigit, cells))
    return len(set(cells)) == len(cells) and (counting or numbers or all(map(is_word, cells)))


def _is_header(row: Row, body: _Body) -> bool:
    """Whether a row has names for the columns, and is neither data nor a title."""
    cells = row.cells
    if sum(bool(cell.strip()) for cell in cells) < 2 or not any(map(is_word, cells)) or body.fits(row):
        return False
    if body.spaced:
        return len(cells) == body.reach
    prose = len(cells) == 2 and any(" " in cell.strip() for cell in cells)
    apart = all(other.number != row.number + 1 for other in body.rows)
    return len(cells) >= body.reach or not (prose or apart)


def _merit(row: Row, body: _Body) -> tuple[bool, int, int]:
    """Of several rows of words, the header is as wide as the data and has the most names."""
    names = {tidy(cell) for cell in row.cells if is_word(cell) and not is_unit(cell)}
    as_wide = body.reach - 1 <= filled_width(row.cells) <= body.width
    return as_wide, min(len(names), body.width), max(map(label_rank, row.cells))


def _has_numbers_for_names(row: Row, body: _Body) -> bool:
    """Whether this is a header such as “2019, 2020, kind”, or the 0, 1, 2 of pandas."""
    if not filled_width(row.cells) == body.reach > 1 or body.has_known_word(row):
        return False
    *names, last = (tidy(cell) for cell in row.cells[: body.reach])
    classes = Counter(body.below(row, body.reach - 1))
    no_class = last not in classes and 1 < len(classes) <= classes.total() / 2
    counting = [*filter(None, names), last] == [str(k) for k in range(body.reach - (not names[0]))]
    if counting:
        return no_class or (not names[0] and body.reach > 2)
    years = all(map(str.isdecimal, names)) and names == sorted(set(names), key=float) and is_word(last)
    return any(label_rank(cell) > 1 for cell in row.cells) or (no_class and years)
