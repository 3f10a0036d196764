"""Finding the table among the first rows: titles and comments above it, its header, its width."""

import itertools
import re
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from perceptron_gui.core.errors import InputError
from perceptron_gui.core.notation import counted
from perceptron_gui.files.tables.cells import (
    filled_width,
    is_figure,
    is_gap,
    is_spreadsheet_error,
    is_word,
    read_number,
    tidy,
)
from perceptron_gui.files.tables.escaping import explicit_classes
from perceptron_gui.files.tables.headings import is_unit, label_rank
from perceptron_gui.files.tables.splitting import SPACES

COMMENT_MARKS = ("#", "%", "//", "```")
_MARK = re.compile(r"^(#+|%+|//)\s*")


class Line(NamedTuple):
    number: int
    cells: list[str]


@dataclass(frozen=True)
class Layout:
    width: int
    start: int  # the number of the first row of data
    header: Line | None = None
    explicit: bool = False  # see `escaping`
    words_first: bool = False  # the first column holds text, so #7 there is a name and no comment
    doubt: str | None = None


def is_comment(cells: list[str], words_first: bool) -> bool:
    first = cells[0].strip()
    if not first.startswith(COMMENT_MARKS) or is_spreadsheet_error(first):
        return False
    return not (words_first and re.match(r"#\w", first) and any(map(is_figure, cells[1:])))


def find_layout(lines: list[Line], separator: str) -> Layout:
    """The layout that the first rows show. None of them is blank."""
    if not lines:
        raise InputError("The table is empty.")
    for line in lines:
        if len(line.cells) > 1 and any(map(explicit_classes, line.cells)):
            return Layout(filled_width(line.cells), line.number + 1, line, explicit=True)
    body = _Body(lines)
    plain = [line for line in lines if not is_comment(line.cells, body.words_first)]
    first = next((k for k, line in enumerate(plain) if body.is_typical(line.cells)), len(plain))
    above, doubt = plain[:first], None
    headers = [line for line in above if body.is_header(line.cells)]
    header = max(headers, key=body.merit, default=None)
    if header and sum(body.merit(line)[:3] == body.merit(header)[:3] for line in headers) > 1:
        doubt = f"Row {header.number} is taken as the header, though a row above could be it too."
    for line in plain[: first + 1]:
        if (not header or _named(line.cells) > _named(header.cells) + 1) and body.is_numbered(line.cells):
            header, doubt = line, f"Row {line.number} is taken as the header, though it holds numbers."
    below = [line for line in plain if not header or line.number > header.number]
    data = list(itertools.dropwhile(lambda line: body.is_aside(line.cells, header is not None), below))
    if not data:
        raise InputError("The table has no rows of data.")
    if header and data[0] is not below[0]:
        doubt = f"Row {below[0].number} is taken as part of the header."
    if header:
        header = _fitted(header, data, body, separator)
    header = header or _commented_header(lines, data[0], body)
    width = max(body.width, filled_width(header.cells) if header else 0)
    return Layout(width, data[0].number, header, words_first=body.words_first, doubt=doubt)


def _filled(cells: list[str]) -> int:
    return sum(not is_gap(cell) for cell in cells)


def _named(cells: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


class _Body:
    """What the rows of data have in common. The later rows tell, since titles come first."""

    def __init__(self, lines: list[Line]) -> None:
        rows = [cells for _, cells in lines if not is_comment(cells, words_first=True)]
        if all(filled_width(cells) < 2 for cells in rows):
            raise InputError(
                "A table needs at least two columns, a feature and a label, parted by commas, semicolons, "
                "tabs or spaces."
            )
        self.rows = [cells for cells in rows if len(cells) > 1 and any(map(is_figure, cells))]
        if not self.rows:
            raise InputError("The table has no rows of data with numbers in them.")
        fullest = max(map(_filled, self.rows))
        full = [cells for cells in self.rows if 2 * _filled(cells) > fullest]
        late = full[(len(full) - 1) // 3 :]
        self.width = _most_common([len(cells) for cells in late])
        self.reach = _most_common([filled_width(cells) for cells in late])
        self.filled = _most_common([_filled(cells) for cells in late])
        columns = list(itertools.zip_longest(*late, fillvalue=""))[: self.width]
        self.numeric = [j for j, cells in enumerate(columns) if _mostly_figures(cells)]
        self.words_first = 0 not in self.numeric
        self._seen = [Counter(map(tidy, cells)) for cells in itertools.zip_longest(*self.rows, fillvalue="")][
            : self.width
        ]

    def _numeric_cells(self, cells: list[str]) -> list[str]:
        return [cells[j] for j in self.numeric if j < len(cells)]

    def _others(self, cells: list[str], column: int) -> Counter[str]:
        """What the column holds in the other rows."""
        own = [tidy(cells[column])] if any(cells is row for row in self.rows) else []
        return self._seen[column] - Counter(own)

    def _has_known_word(self, cells: list[str]) -> bool:
        """Whether a word of this row, such as a class, comes again in its column."""
        return any(
            is_word(cell) and j not in self.numeric and tidy(cell) in self._others(cells, j)
            for j, cell in enumerate(cells[: self.width])
        )

    def is_typical(self, cells: list[str]) -> bool:
        values = self._numeric_cells(cells)
        return _filled(cells) >= self.filled and any(map(is_figure, values)) and not any(map(is_word, values))

    def is_header(self, cells: list[str]) -> bool:
        shifted = len(cells) > self.width and any(map(is_figure, cells))
        if shifted or any(map(is_figure, self._numeric_cells(cells))):
            return False
        return _named(cells) > 1 and any(map(is_word, cells)) and not self._has_known_word(cells)

    def merit(self, line: Line) -> tuple[bool, int, int, int]:
        """Of several rows of words, the header fits the data and has the most names, else it is the last."""
        names = {tidy(cell) for cell in line.cells if is_word(cell) and not is_unit(cell)}
        fits = self.reach - 1 <= filled_width(line.cells) <= self.width
        return fits, min(len(names), self.width), max(map(label_rank, line.cells)), line.number

    def is_numbered(self, cells: list[str]) -> bool:
        """Whether this is a header with numbers for names, such as years or the 0, 1, 2 of pandas."""
        numbers = [read_number(cell) for cell in cells if is_figure(cell)]
        if not numbers or filled_width(cells) != self.reach or self._has_known_word(cells):
            return False
        if any(label_rank(cell) > 1 for cell in cells):
            return True
        last = self._others(cells, self.reach - 1)
        odd_class = 1 < len(last) <= max(last.total() / 2, 2) and tidy(cells[self.reach - 1]) not in last
        counting = [cell.strip() for cell in cells if cell.strip()] == list(map(str, range(len(numbers))))
        rising = all(a < b for a, b in itertools.pairwise(numbers)) and all(n % 1 == 0 for n in numbers)
        if counting:
            return odd_class or (not cells[0].strip() and len(numbers) > 1)
        return odd_class and rising and is_word(cells[self.reach - 1])

    def is_aside(self, cells: list[str], under_header: bool) -> bool:
        """Whether a row before the data is a title, a detail of the export, units or a ruled line."""
        values = self._numeric_cells(cells)
        if self._has_known_word(cells):
            return False
        if not any(map(is_figure, cells)):
            return any(map(is_word, values if under_header else cells)) or "--" in "".join(cells)
        damaged = filled_width(cells) == self.reach and any(map(is_figure, values))
        return not under_header and not damaged and any(map(is_word, values))


def _most_common(counts: list[int]) -> int:
    """The smaller wins a draw, so that in a short table it is the row with a cell too many that is named."""
    return max(sorted(set(counts)), key=counts.count)


def _mostly_figures(cells: tuple[str, ...]) -> bool:
    figures = sum(map(is_figure, cells))
    return figures > 0 and 2 * figures >= _filled(list(cells))


def _fitted(header: Line, data: list[Line], body: _Body, separator: str) -> Line | None:
    """The header with a name over each column, or None if it is a title after all."""
    cells = [_MARK.sub("", header.cells[0]) or header.cells[0], *header.cells[1:]]
    if len(cells) == body.reach - 1 and _are_row_names([line.cells[0] for line in data], separator):
        return Line(header.number, ["", *cells])  # R and pandas print no name over the row names
    if len(cells) == body.reach or (len(cells) > body.reach and separator != SPACES):
        return Line(header.number, cells)
    if separator == SPACES or header.number + 1 < data[0].number:
        return None
    if any(map(label_rank, cells)) or not any(" " in cell.strip() for cell in cells) or len(cells) > 2:
        row = next(line for line in data if filled_width(line.cells) > len(cells))
        raise wrong_width(row, len(cells), separator)
    return None


def _are_row_names(cells: list[str], separator: str) -> bool:
    if len(set(cells)) < len(cells):
        return False
    if all(map(is_word, cells)):
        return True
    counting = any(cells == [str(k + first) for k in range(len(cells))] for first in (0, 1))
    # Before a comma, other whole numbers may be the first halves of numbers with decimal commas.
    return counting or (separator != "," and len(cells) > 20 and all(map(str.isdigit, cells)))


def _commented_header(lines: list[Line], first: Line, body: _Body) -> Line | None:
    """The names in a comment just above the data, as `numpy.savetxt` writes them."""
    above = [line for line in lines if line.number < first.number]
    if not above or not _MARK.match(above[-1].cells[0]):
        return None
    number, (mark, *rest) = above[-1]
    name = _MARK.sub("", mark)
    cells = [name, *rest] if name else rest if len(rest) >= body.reach else [mark, *rest]
    return Line(number, cells) if filled_width(cells) == body.reach and body.is_header(cells) else None


def wrong_width(line: Line, width: int, separator: str) -> InputError:
    hint = {
        ",": " Numbers with decimal commas need semicolons between them, and text with a comma needs quotes.",
        SPACES: " Text with a space in it needs quotes.",
    }.get(separator, "")
    return InputError(
        f"Row {line.number} has {counted(filled_width(line.cells), 'cell')}, "
        f"but the table has {counted(width, 'column')}.{hint}"
    )
