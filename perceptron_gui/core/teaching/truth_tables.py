"""Truth tables as labelled points, and the 16 of two inputs."""

import functools
import itertools
from collections.abc import Sequence
from dataclasses import dataclass

from perceptron_gui.core.analysis.separability.verdict import decide
from perceptron_gui.core.data.dataset import Dataset
from perceptron_gui.core.jobs import finish

MOST_INPUTS = 4
# In the order of their outputs, read as a binary number.
_NAMES = (
    *("FALSE", "AND", "A AND NOT B", "A", "B AND NOT A", "B", "XOR", "OR"),
    *("NOR", "XNOR", "NOT B", "A OR NOT B", "NOT A", "B OR NOT A", "NAND", "TRUE"),
)


@dataclass(frozen=True)
class TruthTable:
    """A Boolean function of two inputs, as four labelled points."""

    name: str
    data: Dataset

    @functools.cached_property
    def separable(self) -> bool:
        """Whether a line can separate its true points from its false ones."""
        return finish(decide(self.data)).separable


def truth_table(outputs: Sequence[int]) -> Dataset:
    """Every row of 0s and 1s, in counting order, with these outputs as their labels."""
    return Dataset(list(itertools.product((0, 1), repeat=len(outputs).bit_length() - 1)), outputs)


def is_truth_table(data: Dataset) -> bool:
    """Whether the points are every row of 0s and 1s for a few inputs, each once."""
    if data.dimension > MOST_INPUTS or len(data) != 2**data.dimension:
        return False
    return set(map(tuple, data.X.tolist())) == set(itertools.product((0, 1), repeat=data.dimension))


def truth_tables() -> list[TruthTable]:
    """All 16, from FALSE to TRUE."""
    return [
        TruthTable(name, truth_table([int(bit) for bit in f"{number:04b}"]))
        for number, name in enumerate(_NAMES)
    ]
