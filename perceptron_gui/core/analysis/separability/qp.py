"""The shortest weights with z·w ≥ 1 for every point, by the dual method of Goldfarb and Idnani.

The method needs no library, so the same code runs in floats and in decimals of any length.
That makes it the widest line, Novikoff's γ, and the way out when HiGHS's proposal fails: with
enough digits it makes every choice as exact arithmetic would.
"""

import decimal
import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

import numpy as np
from numpy.typing import NDArray

from perceptron_gui.core.analysis.separability.constraints import Constraints
from perceptron_gui.core.jobs import Job
from perceptron_gui.core.numbers.arrays import Floats
from perceptron_gui.core.numbers.exact import ZERO, Vector, as_vector

type Numbers = NDArray[Any]
"""Floats or Decimals."""
type Basis = Sequence[list[int]]
"""The active constraints. Each is the mean of some rows: of one, or with a free bias of one of each class."""

FLOAT_DIGITS = 16


@dataclass(frozen=True)
class Search:
    """How a search ended: with weights that pass every point, with rows in conflict, or with neither."""

    weights: Vector | None
    rows: list[int]
    """The rows that the weights rest on, or that conflict."""
    excess: float = 1.0
    """The share by which ‖w‖² may be above the least, as the multipliers show."""
    basis: Basis = ()
    """Where the search got to, even if rounding stopped it: a head start for a more precise one."""


def more_digits() -> Iterator[int]:
    """The precisions to try in turn when floats fail: 50 digits, 100, 200 and so on without end."""
    return (50 * 2**doublings for doublings in itertools.count())


def shortest(
    constraints: Constraints,
    rows: list[int],
    digits: int,
    enough: Decimal,
    *,
    free_bias: bool = False,
    guess: Basis = (),
    scales: Floats | None = None,
) -> Job[Search]:
    """Search from a working set of rows until every z·w is above `enough`, which is below 1.

    A free bias does not count towards the length; then the rows must hold both classes. A `guess` at the
    final basis saves steps if it is good, and does no harm if it is not. In floats, `scales` makes it a
    search for the weights with the shortest w / scales.
    """
    search = _search(constraints, rows, digits, enough, free_bias, guess, scales)
    try:
        return (yield from _rounding_to(digits, search))
    except ArithmeticError:
        return Search(None, [])


def _rounding_to[T](digits: int, job: Job[T]) -> Job[T]:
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
    constraints: Constraints,
    rows: list[int],
    digits: int,
    enough: Decimal,
    free_bias: bool,
    guess: Basis,
    scales: Floats | None,
) -> Job[Search]:
    in_floats = digits == FLOAT_DIGITS
    number: Any = float if in_floats else Decimal
    active = _ActiveSet(np.full(constraints.width, number(0)), number(10) ** (-3 * digits // 4))
    z = active.normals
    fresh, rows = list(dict.fromkeys(itertools.chain(rows, *guess))), []
    # Every step lengthens the weights, if perhaps by less than shows. Else rounding has taken over.
    longest, stalls = number(0), 0
    while fresh:
        joining = constraints.floats(fresh) if in_floats else np.array((yield from constraints.exact(fresh)))
        z = np.concatenate([z, joining if scales is None else joining * scales])
        rows += fresh
        if guess:
            normals = [z[[rows.index(row) for row in group]].sum(axis=0) / len(group) for group in guess]
            yield from active.begin_with(normals, guess)
            guess = ()
        steps = (16 + digits // 16) * (constraints.width + 4)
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
            length = active.weights @ active.weights
            longest, stalls = (length, 0) if length > longest else (longest, stalls + 1)
            if stalls > digits // 4 + constraints.width or (steps := steps - 1) < 0:
                return Search(None, [], basis=active.rows)
            conflict = yield from active.meet(normal, [rows[index] for index in worst])
            if conflict:
                return Search(None, conflict)
        found = active.weights.copy()
        if free_bias:
            found[0] = (scores[worst[1]] - scores[worst[0]]) / 2
        if scales is not None:
            found *= scales
        weights = as_vector(found) if in_floats else tuple(value or ZERO for value in found)
        broken = yield from constraints.at_most(enough, weights)
        if not broken:
            support = list(dict.fromkeys(itertools.chain(*active.rows)))
            return Search(weights, support, active.excess(), active.rows)
        fresh = sorted(set(broken) - set(rows))
    return Search(None, [], basis=active.rows)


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

    The weights are pulls @ normals with no pull negative. The rows of `axes` are an orthonormal basis of
    the normals' span, and `inverse` turns coordinates on those axes into shares of the normals.
    """

    def __init__(self, zeros: Numbers, tolerance: Any) -> None:
        self.weights = zeros
        self.normals = self.axes = np.empty((0, len(zeros)), dtype=zeros.dtype)
        self.inverse = self.axes[:, :0]
        self.pulls = self.sizes = zeros[:0]
        self.rows: list[list[int]] = []
        self._tolerance = tolerance

    def begin_with(self, normals: list[Numbers], basis: Basis) -> Job[None]:
        """Take in these constraints all at once, less any that depend on others or need a negative pull."""
        for normal, rows in zip(normals, basis, strict=True):
            shares, across = yield from self._split(normal)
            if self._is_independent(normal, across):
                self._append(normal, rows, shares, across, 0 * normal[0])
        while self.rows:
            along = self.inverse.sum(axis=0)
            self.pulls = yield from _product(self.inverse, along)
            if self.pulls.min() >= 0:
                self.weights = yield from _product(self.axes.T, along)
                return
            yield from self._drop(int(self.pulls.argmin()))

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
            free = self._is_independent(normal, across)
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
        self._append(normal, rows, shares, across, pull)
        # Put the weights back on the constraints, or rounding errors would pile up from step to step.
        misses = 1 - (yield from _product(self.normals, self.weights))
        along = yield from _product(self.inverse.T, misses)
        self.weights = self.weights + (yield from _product(self.axes.T, along))
        yield None
        return []

    def _is_independent(self, normal: Numbers, across: Numbers) -> bool:
        """Whether the part of a normal that lies across the active ones is more than noise."""
        return len(self.rows) < len(normal) and np.abs(across).max() > self._tolerance * np.abs(normal).max()

    def _append(self, normal: Numbers, rows: list[int], shares: Numbers, across: Numbers, pull: Any) -> None:
        size, length = np.abs(normal).max(), np.sqrt(across @ across)
        grown = np.full((len(shares) + 1,) * 2, 0 * size)
        grown[:-1, :-1], grown[:-1, -1], grown[-1, -1] = self.inverse, -shares / length, 1 / length
        self.inverse = grown
        self.axes = np.concatenate([self.axes, [across / length]])
        self.normals = np.concatenate([self.normals, [normal]])
        self.pulls = np.concatenate([self.pulls, [pull]])
        self.sizes = np.concatenate([self.sizes, [size]])
        self.rows.append(rows)

    def _split(self, normal: Numbers) -> Job[tuple[Numbers, Numbers]]:
        """A normal as shares of the active ones and a part across them all. A second pass mends the first."""
        along, across = 0 * self.pulls, normal
        for _ in range(2 if self.rows else 0):
            more = yield from _product(self.axes, across)
            across = across - (yield from _product(self.axes.T, more))
            along = along + more
        return (yield from _product(self.inverse, along)), across

    def _drop(self, index: int) -> Job[None]:
        """Reflect the axes so that only this normal has a part on one of them, then drop that one too."""
        mirror = self.inverse[index] / np.sqrt(self.inverse[index] @ self.inverse[index])
        axis = int(np.abs(mirror).argmax())
        mirror[axis] += 1 if mirror[axis] > 0 else -1
        scaled = mirror / abs(mirror[axis])
        yield from _subtract_outer(self.axes, scaled, (yield from _product(self.axes.T, mirror)))
        yield from _subtract_outer(self.inverse, (yield from _product(self.inverse, mirror)), scaled)
        kept, kept_axes = (np.arange(len(self.rows)) != gone for gone in (index, axis))
        self.axes, self.inverse = self.axes[kept_axes], self.inverse[kept][:, kept_axes]
        self.normals, self.pulls, self.sizes = self.normals[kept], self.pulls[kept], self.sizes[kept]
        del self.rows[index]

    def excess(self) -> float:
        """No weights that pass are shorter than 1 over the length of an average of the normals."""
        average = (self.pulls / self.pulls.sum()) @ self.normals
        return float((average @ average) * (self.weights @ self.weights) - 1)
