"""The points that are selected, and the one under the pointer."""

from collections.abc import Callable

import numpy as np

from perceptron_gui.core.data.dataset import Dataset
from perceptron_gui.core.numbers.arrays import Ints

NO_ROWS: Ints = np.empty(0, dtype=np.intp)


class Selection:
    """Rows of the points on screen. It stays with the same points through edits."""

    def __init__(self, data: Dataset, on_change: Callable[[], object]) -> None:
        self._data, self._on_change = data, on_change
        self.rows = NO_ROWS
        self.hovered: int | None = None
        """The row under the pointer, for views that light it up."""

    def select(self, rows: Ints) -> None:
        """Select these rows, and no others."""
        self.rows = rows
        self._on_change()

    def hover(self, row: int | None) -> None:
        """Note which row the pointer is on."""
        if row != self.hovered:
            self.hovered = row
            self._on_change()

    def follow(self, data: Dataset) -> None:
        """Find the selected points among those that are now on screen."""
        old, self._data = self._data, data
        if old is not data:
            self.hovered = None
        if len(self.rows) and old.ids is not data.ids:
            self.rows = np.flatnonzero(np.isin(data.ids, old.ids[self.rows]))
