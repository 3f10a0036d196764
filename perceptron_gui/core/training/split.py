"""Holding some points out of training."""

import functools

import numpy as np

from perceptron_gui.core.data.dataset import Dataset
from perceptron_gui.core.errors import InputError
from perceptron_gui.core.numbers.arrays import Ints
from perceptron_gui.core.settings.settings import Settings


class Split:
    """The points that are trained on, and those held out for testing."""

    def __init__(self, data: Dataset, settings: Settings, earlier: Split | None = None) -> None:
        """After an edit in mid-run, the points of the `earlier` split stay on their sides."""
        self.data, self.settings, self.trained = data, settings, data
        self.given = settings
        """As the user set them. In `settings`, a listed order counts only the rows that are trained on."""
        self.held_rows: Ints = np.empty(0, dtype=np.intp)
        if not settings.holdout or not len(data):
            return
        # Lots are drawn by id, so that an edit to one point leaves nearly all the others where they were.
        lots = np.random.RandomState([settings.seed, 0, 0]).random_sample(int(data.ids.max()) + 1)[data.ids]
        if earlier:
            new = ~np.isin(data.ids, earlier.data.ids)
            self.held_rows = np.flatnonzero(
                np.isin(data.ids, earlier.held.ids) | new & (lots < settings.holdout)
            )
        else:
            count = min(round(settings.holdout * len(data)), len(data) - 1)
            self.held_rows = np.sort(np.argpartition(lots, count)[:count])
        self.trained = data.taken(self.trained_rows)
        if not isinstance(settings.order, str):
            order = np.array(settings.order)
            if not len(order := order[~np.isin(order, self.held_rows)]):
                raise InputError(
                    "Every row in the listed order is held out. Hold out less, or change the seed."
                )
            self.settings = settings.changed(order=np.searchsorted(self.trained_rows, order).tolist())

    @functools.cached_property
    def trained_rows(self) -> Ints:
        """The rows of the points that are trained on."""
        return np.delete(np.arange(len(self.data)), self.held_rows)

    @functools.cached_property
    def held(self) -> Dataset:
        """The points that are held out for testing."""
        return self.data.taken(self.held_rows)

    def row(self, trained_row: int) -> int:
        """A trained point's row among all the points."""
        return int(self.trained_rows[trained_row]) if len(self.held_rows) else trained_row
