"""One column, kept both as numbers and, while it has few different cells, as classes."""

import math
from array import array
from collections.abc import Sequence

import numpy as np

from perceptron_gui.core.numbers.arrays import Floats, Ints
from perceptron_gui.files.tables.cells import BAD, BOOLEANS, is_number, is_spreadsheet_error, read_numbers
from perceptron_gui.files.tables.classes import name_classes, order
from perceptron_gui.files.tables.marks import Cell, Marks
from perceptron_gui.files.tables.messages import quoted

MAX_CLASSES = 250  # so that a cell's code fits in a byte
_JUDGED_ROWS = 5_000


class Column:
    """One column of a table, as numbers and as classes.

    It grows by `add` while the table is read, and is ready after `finish`. The cells are not kept.
    """

    def __init__(self, number: int, heading: str) -> None:
        self.number, self.heading = number, heading
        self.name = heading or f"column {number}"
        self.blank = 0
        self.first_bad: Cell | None = None
        self.marks = Marks()
        self._values = array("d")
        self._codes = bytearray()
        self._known: dict[str, int] | None = {}

    def __str__(self) -> str:
        return f"column {quoted(self.heading) if self.heading else self.number}"

    def add(self, cells: Floats | Sequence[str]) -> None:
        """Take in the next cells, as text or as finite numbers."""
        values = self._take_numbers(cells) if isinstance(cells, np.ndarray) else self._take_text(cells)
        self._values.frombytes(values.tobytes())

    def _take_numbers(self, values: Floats) -> Floats:
        if self._known is not None:
            distinct = np.unique(values)
            cells = [repr(value).removesuffix(".0") for value in distinct[: MAX_CLASSES + 1].tolist()]
            if known := self._learn(cells):
                codes = np.array([known[cell] for cell in cells], np.uint8)
                self._codes += codes[distinct.searchsorted(values)].tobytes()
        return values

    def _take_text(self, cells: Sequence[str]) -> Floats:
        if known := self._learn(cells):
            codes = bytes(map(known.__getitem__, cells))
            self._codes += codes
        if known and len(known) < len(cells):
            values = read_numbers(list(known))[np.frombuffer(codes, np.uint8)]
        else:
            values = read_numbers(cells)
        self.marks.add(cells, len(self._values))
        if not np.isfinite(values).all():
            self.blank += cells.count("")
            bad = np.flatnonzero(values == BAD)
            if len(bad) and not self.first_bad:
                self.first_bad = Cell(len(self._values) + bad.item(0), cells[bad.item(0)].strip())
        return values

    def _learn(self, cells: Sequence[str]) -> dict[str, int] | None:
        """The code of each different cell so far, or None once there are too many for classes."""
        if self._known is not None:
            for cell in dict.fromkeys(cells):
                self._known.setdefault(cell, len(self._known))
            if len(self._known) > MAX_CLASSES:
                self._known, self._codes = None, bytearray()
        return self._known

    def finish(self) -> None:
        """Work out what the column holds."""
        self.values: Floats = np.frombuffer(self._values, np.float64)
        """NaN where a value is missing, and `BAD` where a cell is no number."""
        self.varied = self._known is None
        """Whether there are too many different cells for classes."""
        self._class_of_code = name_classes(list(self._known or ()))
        self.classes = sorted({name for name in self._class_of_code if name is not None}, key=order)
        """In order, so that of two the second is +1."""
        self.boolean = self._read_booleans()
        known = np.isfinite(self.values)
        self.numbers = int(np.count_nonzero(known))
        self.filled = len(known) - int(np.count_nonzero(np.isnan(self.values)))
        self.numeric = self._is_numeric(len(known) - int(known[::-1].argmax()))
        self.whole = self.numeric and not np.any(self.values[:_JUDGED_ROWS][known[:_JUDGED_ROWS]] % 1)

    def _read_booleans(self) -> bool:
        """Read true as 1 and false as 0, if the column has both words of a pair, or one and nothing else."""
        words = {name.casefold() for name in self.classes}
        pair = next((pair for pair in BOOLEANS if words >= set(pair) or {*pair} > words > set()), None)
        if pair is None:
            return False
        cells, codes = list(self._known or ()), np.frombuffer(self._codes, np.uint8)
        truth = [
            pair.index(n.casefold()) if n and n.casefold() in pair else math.nan for n in self._class_of_code
        ]
        self.values = np.where(np.isnan(truth), read_numbers(cells), truth)[codes]
        bad = np.flatnonzero(self.values == BAD)
        self.first_bad = Cell(int(bad[0]), cells[codes[bad[0]]].strip()) if len(bad) else None
        return True

    def _is_numeric(self, end: int) -> bool:
        """A column that is partly text is text. But a rare word, or a cell like 12%, is a fault in numbers.

        Words from `end` on stand below the last number, where totals and sources do.
        """
        if self.first_bad is None:
            return self.numbers > 0
        if is_number(self.first_bad.text) or is_spreadsheet_error(self.first_bad.text):
            return True
        words = int(np.count_nonzero(self.values[:end] == BAD))
        return 2 * self.numbers >= self.filled and words < max(2, self.filled / 10)

    def signs(self, meanings: dict[str | None, int], otherwise: int) -> Ints:
        """For each row, what its class means. The class of a gap is None."""
        table = bytes(meanings.get(name, otherwise) % 256 for name in self._class_of_code)
        return np.frombuffer(self._codes.translate(table.ljust(256)), np.int8)
