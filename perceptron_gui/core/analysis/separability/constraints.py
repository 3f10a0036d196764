"""What separating asks of the weights: z·w > 0 for every signed point z = y·(1, x₁, …, x_d).

A bias held at 0 blanks the leading entry. A bias held elsewhere only asks for its own sign, since
weights can be scaled, and that is one more constraint: the row `HELD`.
"""

import dataclasses
import math
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

import numpy as np

from perceptron_gui.core.data.dataset import Dataset
from perceptron_gui.core.data.lifts import added_features
from perceptron_gui.core.data.signed_points import SignedPoints, signed_points
from perceptron_gui.core.jobs import Job
from perceptron_gui.core.limits import check_size
from perceptron_gui.core.numbers.arrays import Floats, Ints
from perceptron_gui.core.numbers.exact import ZERO, Vector, dot, exactly, sign

HELD = -1

_BLOCK_VALUES = 200_000  # about a millisecond of float work
_EXACT_VALUES = 1_500  # about as much in decimals


@dataclass(frozen=True, eq=False)
class Constraints:
    """The inequalities z·w > 0 of one dataset, with its lift and any held bias."""

    data: Dataset
    lift: str | None
    fixed_bias: float | None
    blocks: list[tuple[int, SignedPoints]]
    """The points in pieces small enough for one slice of a job, each with its first row."""
    reach: Floats
    """The largest size in each column."""
    sample: list[int]
    """A few rows of each class, evenly spread: where a search begins."""

    @property
    def width(self) -> int:
        """How many weights there are, with the bias and any lifted features."""
        return len(self.reach)

    @property
    def working_set_size(self) -> int:
        """How many rows join a search's working set at a time."""
        return _batch(self.width)

    @property
    def held(self) -> list[int]:
        """The row `HELD` in a list if the bias is held away from 0; else an empty list."""
        return [HELD] if self.fixed_bias else []

    @property
    def labels(self) -> set[int]:
        """The labels that occur among the points."""
        return set(self.data.y[self.sample].tolist())

    def holding(self, fixed_bias: float | None) -> Constraints:
        """The same points with the bias held at this value, or learned if it is None."""
        return dataclasses.replace(self, fixed_bias=fixed_bias)

    def known(self, rows: Sequence[int]) -> list[int]:
        """Those of some remembered rows that still exist."""
        count = len(self.data)
        return [row for row in rows if 0 <= row < count]

    def floats(self, rows: Sequence[int]) -> Floats:
        """The z of these rows as floats, allowing for a held bias."""
        points, places = self._points(rows)
        z = points.floats[places]
        if self.fixed_bias == 0:
            z[:, 0] = 0
        elif self.fixed_bias:
            z[np.equal(rows, HELD)] = self._held_row()
        return z

    def exact(self, rows: Sequence[int]) -> Job[list[Vector]]:
        """The z of these rows, unrounded, allowing for a held bias."""
        found: list[Vector] = []
        step = 1 + _EXACT_VALUES // self.width
        for begin in range(0, len(rows), step):
            points, places = self._points(rows[begin : begin + step])
            found += points.exact_rows(places)
            yield None
        if self.fixed_bias == 0:
            return [(ZERO, *z[1:]) for z in found]
        held = tuple(map(Decimal, self._held_row()))
        return [held if row == HELD else z for row, z in zip(rows, found, strict=True)]

    def _held_row(self) -> list[int]:
        return [sign(self.fixed_bias or 0)] + [0] * (self.width - 1)

    def _points(self, rows: Sequence[int]) -> tuple[SignedPoints, list[int]]:
        if len(self.blocks) == 1:
            return self.blocks[0][1], list(rows)
        return SignedPoints(self.data.taken(rows), self.lift), list(range(len(rows)))

    def at_most(self, level: Decimal, weights: Vector, *, every: bool = False) -> Job[list[int]]:
        """A batch of the worst rows with z·w ≤ level, or every one. Empty only if there is none, exactly.

        With the bias held at 0, the first weight must be 0.
        """
        *rounded, limit = near_one([*weights, level]).tolist()
        floats = np.array(rounded)
        sizes = np.abs(floats)
        found = self.held if sign(weights[0]) != sign(self.fixed_bias or 0) else []
        worst: list[tuple[float, int]] = []
        unsure: list[Ints] = []
        for first, block in self.blocks:
            scores = block.floats @ floats
            error_bound = block.error_bound(sizes) + math.ulp(limit)
            rows = np.flatnonzero(scores <= limit + error_bound)
            clear = scores[rows] < limit - error_bound
            if len(rows) - np.count_nonzero(clear) > self.working_set_size:
                errors = _own_error_bounds(block, rows, sizes) + math.ulp(limit)
                kept = scores[rows] <= limit + errors
                rows, clear = rows[kept], (scores[rows] < limit - errors)[kept]
            unsure.append(rows[~clear] + first)
            rows = rows[clear]
            if every:
                found += (rows + first).tolist()
            else:
                if len(rows) > self.working_set_size:
                    rows = rows[np.argpartition(scores[rows], self.working_set_size)[: self.working_set_size]]
                worst += zip(scores[rows].tolist(), (rows + first).tolist(), strict=True)
                worst = sorted(worst)[: self.working_set_size]
            yield None
        found += [row for _, row in worst]
        step = 1 + _EXACT_VALUES // self.width
        for close in unsure:
            for begin in range(0, len(close), step):
                if found and not every:
                    return found[: self.working_set_size]
                some = close[begin : begin + step].tolist()
                exact = yield from self.exact(some)
                found += [row for row, z in zip(some, exact, strict=True) if dot(z, weights) <= level]
        return found if every else found[: self.working_set_size]

    def broken_by(self, weights: Vector) -> Job[list[int]]:
        """Some of the constraints that these weights do not meet."""
        return self.at_most(ZERO, weights)


def constraints_of(data: Dataset, lift: str | None, fixed_bias: float | None) -> Job[Constraints]:
    """The constraints of a dataset, built a block of points at a time."""
    width = 1 + data.dimension + len(added_features(lift, data.dimension))
    check_size(len(data), width - 1)
    size = _BLOCK_VALUES // width
    blocks = []
    reach = np.zeros(width)
    samples: dict[int, list[int]] = {-1: [], 1: []}
    for first in range(0, len(data), size):
        part = data if len(data) <= size else data.taken(np.arange(first, min(first + size, len(data))))
        block = signed_points(part, lift)
        blocks.append((first, block))
        reach = np.maximum(reach, block.reach)
        for label, rows in samples.items():
            rows += (_spread(np.flatnonzero(part.y == label), _batch(width)) + first).tolist()
        yield None
    sample = [row for rows in samples.values() for row in _spread(np.array(rows), _batch(width)).tolist()]
    return Constraints(data, lift, fixed_bias, blocks, reach, sample)


def _own_error_bounds(block: SignedPoints, rows: Ints, sizes: Floats) -> Floats:
    """A block's error bound is that of its largest values. Beside an outlier, most rows deserve far less."""
    underflow = block.error_bound(0 * sizes)
    shares = np.abs(block.floats[rows]) @ sizes / (block.reach @ sizes + underflow)
    return 2 * (shares * block.error_bound(sizes) + underflow)


def _batch(width: int) -> int:
    """How many rows join a working set at a time."""
    return 12 + width


def _spread(rows: Ints, most: int) -> Ints:
    return rows[:: max(1, math.ceil(len(rows) / most))]


@exactly
def _scaled_down(values: Sequence[Decimal]) -> Vector:
    shift = max((value.adjusted() for value in values if value), default=0)
    return tuple(value.scaleb(-shift) for value in values)


def near_one(values: Sequence[Decimal]) -> Floats:
    """As floats, scaled by the power of ten that brings the largest near 1, so that none overflows."""
    return np.array(_scaled_down(values), dtype=np.float64)


def exact_multiple(values: Sequence[Decimal | Fraction]) -> Vector:
    """A positive multiple of the values that is exact in decimals, with the largest near 1."""
    return _scaled_down([Decimal(number) for number in as_integers(values)[0]])


def as_integers(values: Sequence[Decimal | Fraction | int]) -> tuple[list[int], int]:
    """Numerators over one common denominator, and that denominator."""
    ratios = [value.as_integer_ratio() for value in values]
    common = math.lcm(*{below for _, below in ratios})
    return [above * (common // below) for above, below in ratios], common
