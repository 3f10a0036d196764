"""One column, kept both as numbers and, while it has few different cells, as classes."""

import functools
from array import array
from collections.abc import Sequence

import numpy as np

from perceptron_gui.core.arrays import Floats, Ints
from perceptron_gui.files.tables.cells import BAD, is_figure, read_numbers
from perceptron_gui.files.tables.classes import name_classes, order
from perceptron_gui.files.tables.marks import Cell, Marks

MAX_CLASSES = 250  # so that a cell's code fits in a byte
_ENOUGH = 5_000  # rows to judge the kind of a column by


class Column:
    """Grows by `add` while the table is read. The cells themselves are not kept."""

    def __init__(self, heading: str) -> None:
        self.heading = heading
        self.numbers = 0
        self.bad = 0
        self.blank = 0
        self.first_bad: Cell | None = None
        self.marks = Marks()
        self._values = array("d")
        self._codes = bytearray()
        self._known: dict[str, int] | None = {}

    def add(self, cells: Sequence[str]) -> None:
        start = len(self._values)
        values = self._read(cells)
        self._values.frombytes(values.tobytes())
        numbers = int(np.count_nonzero(np.isfinite(values)))
        self.numbers += numbers
        if numbers:
            self.marks.add(cells, start)
        if numbers < len(cells):
            self.blank += cells.count("")
            bad = np.flatnonzero(values == BAD)
            self.bad += len(bad)
            if len(bad) and not self.first_bad:
                self.first_bad = Cell(start + int(bad[0]), cells[bad[0]].strip())

    def _read(self, cells: Sequence[str]) -> Floats:
        if self._known is not None:
            for cell in dict.fromkeys(cells):
                self._known.setdefault(cell, len(self._known))
            if len(self._known) <= MAX_CLASSES:
                codes = bytes(map(self._known.__getitem__, cells))
                self._codes += codes
                if len(self._known) < len(cells):
                    return read_numbers(list(self._known))[np.frombuffer(codes, np.uint8)]
            else:
                self._known, self._codes = None, bytearray()
        return read_numbers(cells)

    @property
    def values(self) -> Floats:
        """NaN where a value is missing."""
        return np.frombuffer(self._values, np.float64)

    @property
    def filled(self) -> int:
        return self.numbers + self.bad

    @property
    def numeric(self) -> bool:
        """Whether numbers were meant. If so, a cell that is none is an error, and no reason to ignore all."""
        return 0 < self.numbers >= self.bad / 3 or bool(self.first_bad and is_figure(self.first_bad.text))

    @functools.cached_property
    def whole(self) -> bool:
        values = self.values[:_ENOUGH]
        return self.numeric and not np.any(values[np.isfinite(values)] % 1)

    @property
    def counts_rows(self) -> bool:
        values = self.values[:_ENOUGH]
        return values[0] in (0, 1) and np.array_equal(values, values[0] + np.arange(len(values)))

    @property
    def varied(self) -> bool:
        """Whether there are too many different cells for classes."""
        return self._known is None

    @functools.cached_property
    def _class_of_code(self) -> list[str | None]:
        return name_classes(list(self._known or ()))

    @functools.cached_property
    def classes(self) -> list[str]:
        return sorted({name for name in self._class_of_code if name is not None}, key=order)

    def signs(self, meanings: dict[str | None, int], otherwise: int) -> Ints:
        """For each row, what its class means. The class of a gap is None."""
        table = bytes(meanings.get(name, otherwise) % 256 for name in self._class_of_code)
        return np.frombuffer(self._codes.translate(table.ljust(256)), np.int8)
