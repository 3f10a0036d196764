"""Which row each step looks at. Steps count from 0 here."""

from collections.abc import Callable
from typing import Any

import numpy as np

from perceptron_gui.core.models.catalogue import weight_count
from perceptron_gui.core.numbers.arrays import Ints
from perceptron_gui.core.settings.settings import Settings
lazy from perceptron_gui.core.training.seeding import random_state


def order_generator(settings: Settings, dimension: int, stage: int = 0) -> np.random.RandomState:
    """The generator that one stage of a run draws its order from."""
    random = random_state([settings.seed, stage] if stage else settings.seed)
    random.random_sample(weight_count(settings, dimension))  # the start, used or not
    return random


class FixedOrder:
    """The same rows over and over."""

    def __init__(self, rows: range | Ints) -> None:
        self._rows = rows
        self.period = len(rows)

    def rows_from(self, step: int) -> range | Ints:
        """The rows of this step and of some that follow."""
        return self._rows[step % self.period :]


class DrawnOrder:
    """Rows drawn anew for each epoch. Past draws are repeated on demand, as they are too many to keep."""

    period = None

    def __init__(self, count: int, seeded: Callable[[], np.random.RandomState], shuffled: bool) -> None:
        self._count, self._seeded, self._shuffled = count, seeded, shuffled
        self._random = seeded()
        self._epochs_a_block = min(256, max(1, 65_536 // count))
        self._states: list[Any] = [None]  # of the generator, as each block begins
        self._blocks: dict[int, list[Ints]] = {0: []}  # the last few that were used
        self._drawing = 0  # the block that the generator is in the middle of

    def rows_from(self, step: int) -> Ints:
        """The rows of this step and of the rest of its epoch."""
        epoch, place = divmod(step, self._count)
        block, index = divmod(epoch, self._epochs_a_block)
        epochs = self._blocks.get(block, [])
        if len(epochs) <= index:
            if block != self._drawing or block not in self._blocks:
                self._random.set_state(self._states[block] or self._seeded().get_state())
                epochs = self._blocks[block] = []
                self._drawing = block
            while len(epochs) <= index:
                n = self._count
                epochs.append(
                    self._random.permutation(n) if self._shuffled else self._random.randint(n, size=n)
                )
            if len(epochs) == self._epochs_a_block and len(self._states) == block + 1:
                self._states.append(self._random.get_state())
            if len(self._blocks) > 3:
                del self._blocks[next(old for old in self._blocks if old != block)]
        return epochs[index][place:]
