"""The 16 truth tables of two inputs."""

import functools
from dataclasses import dataclass

from perceptron_gui.core.analysis.separability.verdict import decide
from perceptron_gui.core.data.dataset import Dataset
from perceptron_gui.core.jobs import finish

_INPUTS = ((0, 0), (0, 1), (1, 0), (1, 1))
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


def truth_tables() -> list[TruthTable]:
    """All 16, from FALSE to TRUE."""
    return [
        TruthTable(name, Dataset(_INPUTS, [int(bit) for bit in f"{number:04b}"]))
        for number, name in enumerate(_NAMES)
    ]
