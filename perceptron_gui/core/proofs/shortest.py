"""The shortest weights with z·w ≥ 1 for every point, by the dual method of Goldfarb and Idnani.

The method only adds, multiplies and divides, so the same code runs in floats and in decimals of any
length. That makes it the widest line, Novikoff's γ, and the way out when HiGHS's proposal fails: with
enough digits it makes every choice as exact arithmetic would.
"""

import decimal
import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from perceptron_gui.core.exact import ZERO, Vector, as_vector
from perceptron_gui.core.jobs import Job
from perceptron_gui.core.proofs.constraints import Constraints

T = TypeVar("T")
Numbers: TypeAlias = NDArray[Any]
"""Floats or Decimals."""

FLOAT_DIGITS = 16


@dataclass(frozen=True)
class Search:
    """How a search ended: with weights that pass every point, with rows in conflict, or with neither."""

    weights: Vector | None
    rows: list[int]
    """The rows that the weights rest on, or that conflict."""
    excess: float = 1.0
    """The share by which ‖w‖² may be above the least, as the multipliers show."""


def more_digits() -> Iterator[int]:
    return (50 * 2**doublings for doublings in itertools.count())


def shortest(
    constraints: Constraints, rows: list[int], digits: int, enough: Decimal, *, free_bias: bool = False
) -> Job[Search]:
    """Search from a working set of rows until every z·w is above `enough`, which is below 1.

    A free bias does not count towards the length; then the rows must hold both classes.
    """
    try:
        return (yield from _rounding_to(digits, _search(constraints, rows, digits, enough, free_bias)))
    except ArithmeticError:
        return Search(None, [])


def _rounding_to(digits: int, job: Job[T]) -> Job[T]:
    """Set the arithmetic slice by slice, so that it does not leak to whatever runs in between."""
    context = decimal.Context(prec=digits, Emax=decimal.MAX_EMAX, Emin=decimal.MIN_EMIN)
    while True:
        with decimal.localcontext(context), np.errstate(all="raise", under="ignore"):
            try:
                next(job)
            except StopIteration as done:
                result: T = done.value
                return result
        yield None


def _search(
    constraints: Constraints, rows: list[int], digits: int, enough: Decimal, free_bias: bool
) -> Job[Search]:
    in_floats = digits == FLOAT_DIGITS
    number: Any = float if in_floats else Decimal
    active = _ActiveSet(np.full(constraints.width, number(0)), number(10) ** (-3 * digits // 4))
    z = active.normals
    fresh, rows = list(dict.fromkeys(rows)), []
    steps = 2 * digits * (constraints.width + 4)  # rounding can send the method round in circles
    while fresh:
        joining = constraints.floats(fresh) if in_floats else np.array((yield from constraints.exact(fresh)))
        z = np.concatenate([z, joining])
        rows += fresh
        positive = np.flatnonzero(z[:, 0] > 0)
        negative = np.flatnonzero(z[:, 0] < 0)
        while True:
            scores = yield from _product(z, active.weights)
            # The bias cancels in the mean of a row of each class, so such pairs stand in for the rows.
            if free_bias:
                worst = [int(side[scores[side].argmin()]) for side in (positive, negative)]
                normal = (z[worst[0]] + z[worst[1]]) / 2
            else:
                worst = [int(scores.argmin())]
                normal = z[worst[0]]
            if normal @ active.weights > (1 + number(enough)) / 2:
                break
            if (steps := steps - 1) < 0:
                return Search(None, [])
            conflict = yield from active.meet(normal, [rows[index] for index in worst])
            if conflict:
                return Search(None, conflict)
        found = active.weights.copy()
        if free_bias:
            found[0] = (scores[worst[1]] - scores[worst[0]]) / 2
        weights = as_vector(found) if in_floats else tuple(value or ZERO for value in found)
        broken = yield from constraints.at_most(enough, weights)
        if not broken:
            return Search(weights, list(dict.fromkeys(itertools.chain(*active.rows))), active.excess())
        fresh = sorted(set(broken) - set(rows))
    return Search(None, [])


def _product(matrix: Numbers, vector: Numbers) -> Job[Numbers]:
    """matrix @ vector, in slices if it is in decimals."""
    if matrix.dtype != object or not matrix.size:
        product: Numbers = matrix @ vector
        return product
    parts = []
    for part in _slices(matrix):
        parts.append(matrix[part] @ vector)
        yield None
    return np.concatenate(parts)


def _subtract_outer(matrix: Numbers, column: Numbers, row: Numbers) -> Job[None]:
    for part in _slices(matrix):
        matrix[part] -= column[part, None] * row
        yield None


def _slices(matrix: Numbers) -> Iterator[slice]:
    values = 200_000 // decimal.getcontext().prec if matrix.dtype == object else 500_000
    step = 1 + values // matrix.shape[1]
    return (slice(begin, begin + step) for begin in range(0, len(matrix), step))


class _ActiveSet:
    """Independent constraints normal·w = 1, and the shortest weights that meet them.

    The weights are pulls @ normals with no pull negative. `duals` is the pseudo-inverse of the normals,
    kept up to date as they come and go.
    """

    def __init__(self, zeros: Numbers, tolerance: Any) -> None:
        self.weights = zeros
        self.normals = self.duals = np.empty((0, len(zeros)), dtype=zeros.dtype)
        self.pulls = self.sizes = zeros[:0]
        self.rows: list[list[int]] = []
        self._tolerance = tolerance

    def meet(self, normal: Numbers, rows: list[int]) -> Job[list[int]]:
        """Take in a constraint, and drop those that go slack. Returns the rows in conflict, if any."""
        size = np.abs(normal).max()
        noise = self._tolerance * size
        pull = 0 * size
        while True:
            shares, across = yield from self._split(normal)
            leaning = shares * self.sizes
            blocking = np.flatnonzero(leaning > noise)
            room = self.pulls[blocking] / shares[blocking]
            free = len(self.rows) < len(normal) and np.abs(across).max() > noise
            if not free and not len(blocking):
                return rows + [row for index in np.flatnonzero(leaning < -noise) for row in self.rows[index]]
            needed = (1 - normal @ self.weights) / (across @ across) if free else None
            arrived = needed is not None and (not len(blocking) or needed <= room.min())
            step = needed if arrived else room.min()
            if free:
                self.weights = self.weights + step * across
            self.pulls = np.maximum(self.pulls - step * shares, 0 * size)
            pull += step
            if arrived:
                break
            yield from self._drop(int(blocking[room.argmin()]))
        dual = across / (across @ across)
        yield from _subtract_outer(self.duals, shares, dual)
        self.duals = np.concatenate([self.duals, [dual]])
        self.normals = np.concatenate([self.normals, [normal]])
        self.pulls = np.concatenate([self.pulls, [pull]])
        self.sizes = np.concatenate([self.sizes, [size]])
        self.rows.append(rows)
        # Put the weights back on the constraints, or rounding errors would pile up from step to step.
        misses = 1 - (yield from _product(self.normals, self.weights))
        self.weights = self.weights + (yield from _product(self.duals.T, misses))
        yield None
        return []

    def _split(self, normal: Numbers) -> Job[tuple[Numbers, Numbers]]:
        """A normal as shares of the active ones and a part across them all. A second pass mends the first."""
        shares, across = 0 * self.pulls, normal
        for _ in range(2 if self.rows else 0):
            more = yield from _product(self.duals, across)
            across = across - (yield from _product(self.normals.T, more))
            shares = shares + more
        return shares, across

    def _drop(self, index: int) -> Job[None]:
        dual = self.duals[index]
        kept = np.arange(len(self.rows)) != index
        self.duals, self.normals = self.duals[kept], self.normals[kept]
        self.pulls, self.sizes = self.pulls[kept], self.sizes[kept]
        del self.rows[index]
        overlaps = yield from _product(self.duals, dual / (dual @ dual))
        yield from _subtract_outer(self.duals, overlaps, dual)

    def excess(self) -> float:
        """No weights that pass are shorter than 1 over the length of an average of the normals."""
        average = (self.pulls / self.pulls.sum()) @ self.normals
        return float((average @ average) * (self.weights @ self.weights) - 1)
