"""The 16 truth tables of two inputs."""

import functools
from dataclasses import dataclass

from perceptron_gui.core.dataset import Dataset
from perceptron_gui.core.proofs.verdict import separability

_INPUTS = ((0, 0), (0, 1), (1, 0), (1, 1))
# In the order of their outputs, read as a binary number.
_NAMES = (
    *("FALSE", "AND", "x₁ AND NOT x₂", "x₁", "x₂ AND NOT x₁", "x₂", "XOR", "OR"),
    *("NOR", "XNOR", "NOT x₂", "x₁ OR NOT x₂", "NOT x₁", "x₂ OR NOT x₁", "NAND", "TRUE"),
)


@dataclass(frozen=True)
class TruthTable:
    name: str
    data: Dataset

    @functools.cached_property
    def separable(self) -> bool:
        return separability(self.data).separable


def truth_tables() -> list[TruthTable]:
    return [
        TruthTable(name, Dataset(_INPUTS, [int(bit) for bit in f"{number:04b}"]))
        for number, name in enumerate(_NAMES)
    ]
