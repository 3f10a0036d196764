"""Each point as z = y·(1, x₁, …, x_d), and the exact sign of y·s = z·w.

In this form a point is right when z·w > 0. The number y·s is the point's (functional) margin. Floats
settle every sign that their error bound allows; decimals settle the rest.
"""

import functools
import itertools
import weakref
from collections.abc import Mapping
from decimal import Decimal

import numpy as np

from perceptron_gui.core.data.dataset import Dataset
from perceptron_gui.core.data.lifts import added_features, lifted
from perceptron_gui.core.limits import check_size
from perceptron_gui.core.numbers.arrays import Floats, Ints
from perceptron_gui.core.numbers.exact import (
    ONE,
    ZERO,
    Vector,
    as_decimal,
    as_vectors,
    dot,
    exactly,
    places,
    sign,
)

_EPSILON = 2.0**-52  # twice the largest relative error of one float operation
_UNDERFLOW = 1e-250  # more than underflow can lose with numbers inside the limits
_REMEMBERED_VALUES = 600_000
_LARGEST_WHOLE = 2**40  # a z this small, even a lifted one, is within 1/4 of its float
_FEW_VALUES = 100  # decimals add up this many before numpy has begun
_CACHED_VALUES = 65_536  # this many floats stay in the processor's cache

_in_use: weakref.WeakValueDictionary[tuple[int, str | None], SignedPoints] = weakref.WeakValueDictionary()


def signed_points(data: Dataset, lift: str | None) -> SignedPoints:
    """The signed form of a dataset, shared by all who use it at the same time."""
    points = _in_use.get((id(data), lift))
    if points is None:
        points = _in_use[id(data), lift] = SignedPoints(data, lift)
    return points


class SignedPoints:
    """The z = y·(1, x) of every point, lifted if there is a lift: as floats, and exact on demand."""

    def __init__(self, data: Dataset, lift: str | None) -> None:
        self.data, self.lift = data, lift
        self.width = 1 + data.dimension + len(added_features(lift, data.dimension))
        check_size(len(data), self.width - 1)
        self.floats: Floats = np.empty((len(data), self.width))
        self.reach: Floats = np.zeros(self.width)  # the largest size in each column
        rows = max(64, _CACHED_VALUES // self.width)
        for first in range(0, len(data), rows):
            X, y = data.X[first : first + rows], data.y[first : first + rows]
            columns = np.empty((self.width, len(X)))
            columns[0] = y
            np.multiply(lifted(list(X.T), lift) if lift else X.T, columns[0], out=columns[1:])
            self.floats[first : first + rows] = columns.T
            np.maximum(self.reach, np.abs(columns, out=columns).max(axis=1), out=self.reach)
        self._exact: dict[int, Vector] = {}

    def exact(self, row: int) -> Vector:
        """One z, unrounded."""
        return self._exact.get(row) or self.exact_rows([row])[0]

    @exactly
    def exact_rows(self, rows: list[int]) -> list[Vector]:
        """The z of these rows, unrounded. Recent ones are kept."""
        known = self._exact
        if len(known) * self.width > _REMEMBERED_VALUES:
            known.clear()
        if missing := [row for row in rows if row not in known]:
            if self.lift is None:
                known.update(zip(missing, as_vectors(self.floats.take(missing, axis=0)), strict=True))
            else:
                for row, x in zip(missing, as_vectors(self.data.X[missing]), strict=True):
                    label, values = int(self.data.y[row]), lifted(x, self.lift)
                    known[row] = tuple(label * value for value in (ONE, *values))
        return [known[row] for row in rows]

    @functools.cached_property
    def places(self) -> int | None:
        """How many decimal places hold every z, if few do."""
        X = self.data.X
        parts = [X[:16], *np.array_split(X, 1 + X.size // _CACHED_VALUES)]
        for count in range(7):
            if all(np.array_equal(part.round(count), part) for part in parts):
                short = float(max(X.max(initial=0), -X.min(initial=0))) * 10**count < 1e15
                return count * (2 if self.lift else 1) if short else None
        return None

    @functools.cached_property
    def whole_scale(self) -> int | None:
        """The power of ten that makes every z a small whole number, if there is one."""
        scale = None if self.places is None else 10**self.places
        return scale if scale and self.reach.max() * scale < _LARGEST_WHOLE else None

    @exactly
    def total(self, times: Mapping[int, Decimal | int]) -> list[Decimal]:
        """The sum of some rows' z, each taken so many times, unrounded. There must be at least one row.

        Short decimals are added up as whole numbers, where those cannot overflow.
        """
        rows, counts = list(times), list(times.values())
        if len(rows) * self.width > _FEW_VALUES and (scale := self.whole_scale):
            size = len(counts) * max(max(counts), -min(counts))
            if isinstance(sum(counts), int) and size * _LARGEST_WHOLE < 2**63:
                whole = np.rint(self.floats.take(rows, axis=0) * scale).astype(np.int64)
                unit = as_decimal(1 / scale)
                return [unit * total for total in np.einsum("i,ij->j", np.array(counts), whole).tolist()]
        once, values = (
            counts.count(1) == len(counts),
            list(itertools.chain.from_iterable(self.exact_rows(rows))),
        )
        # Transposing with zip would hold an iterator for each row, which sets off the garbage collector.
        columns = (values[column :: self.width] for column in range(self.width))
        return [sum(column, ZERO) if once else dot(column, counts) for column in columns]

    def error_bound(self, sizes: Floats, additions: int = 0) -> float:
        """A bound on the error of a float z·w, for weights that have stayed within `sizes` and have
        had at most `additions` float updates since they were rounded from the exact ones."""
        roundings = 2 * self.width + 16 + 2 * additions + (2 * self.width + 8) * bool(additions)
        return float(self.reach.dot(sizes)) * roundings * _EPSILON + _UNDERFLOW

    def unclear_means_tie(self, error_bound: float, weight_places: int) -> bool:
        """Whether a score within the error bound of a short decimal must equal it.

        Short decimals give scores on a coarse grid, with no other value that near.
        """
        return (
            weight_places < 16
            and self.places is not None
            and 4 * error_bound < 10.0 ** -(self.places + weight_places)
        )

    @functools.cached_property
    def features(self) -> Floats:
        """The points without their labels, lifted if there is a lift."""
        return self.floats[:, 1:] * self.floats[:, :1] if self.lift else self.data.X

    def margin_signs(self, weights: Vector, level: Decimal = ZERO) -> Ints:
        """The exact sign of y·s − level for every point."""
        if not any(weights[1:]) and not level:
            return (self.data.y * sign(weights[0])).astype(np.int8)
        rounded = np.array(weights, dtype=np.float64)
        margins, error = self.floats @ rounded, self.error_bound(np.abs(rounded))
        if level:
            margins, error = margins - float(level), error + float(level) * _EPSILON
        signs = clear_signs(margins, error)
        if not signs.all() and not self.unclear_means_tie(error, places([*weights, level])):
            rows = np.flatnonzero(signs == 0).tolist()
            signs[rows] = [int(dot(z, weights).compare(level)) for z in self.exact_rows(rows)]
        return signs


def clear_signs(values: Floats, error_bound: float) -> Ints:
    """The signs that floats can vouch for, and 0 for the others."""
    return (values > error_bound).view(np.int8) - (values < -error_bound).view(np.int8)
