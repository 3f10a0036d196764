"""Labelled points. A dataset never changes: every edit returns a new one."""

import functools
import string
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from perceptron_gui.core.errors import InputError
from perceptron_gui.core.limits import MAX_MAGNITUDE, MAX_POINTS, check_size
from perceptron_gui.core.numbers.arrays import Floats, Ints
from perceptron_gui.core.numbers.formatting import counted

PLAIN_CLASSES = ("-1", "+1")
_ROWS = ("X", "y", "ids")


class Dataset:
    """Points `X`, one a row, with labels `y` given as ±1 or 0/1 and kept as ±1.

    `features` names the columns and `classes` the labels, −1 first. `ids` are numbers that stay with
    the points through edits, and give them their names.

    >>> Dataset([[0, 1], [2, 0], [1, 1]], [0, 0, 1]).y
    array([-1, -1,  1])
    """

    def __init__(
        self,
        X: ArrayLike,
        y: ArrayLike,
        *,
        features: Sequence[str] | None = None,
        classes: Sequence[str] = PLAIN_CLASSES,
        ids: ArrayLike | None = None,
    ) -> None:
        names = () if features is None else tuple(map(str, features))
        self.X: Floats = as_points(X, len(names) or 2)
        self.y: Ints = _as_labels(y, len(self.X))
        self.ids: Ints = np.arange(len(self.X)) if ids is None else _as_ids(ids, len(self.X))
        self.features = names or plain_features(self.X.shape[1])
        self.classes = tuple(map(str, classes))
        if len(self.features) != self.X.shape[1]:
            raise InputError(f"There are {len(self.features)} names for {self.X.shape[1]} features.")
        if len(self.classes) != 2:
            raise InputError("There must be two class names: the one for −1, then the one for +1.")
        self._freeze()

    def _freeze(self) -> None:
        for array in (self.X, self.y, self.ids):
            array.flags.writeable = False

    def _but(self, **parts: Any) -> Dataset:
        """A copy with some parts replaced. Only what an edit brings in needs checking."""
        new = object.__new__(Dataset)
        kept = {name: getattr(self, name) for name in ("X", "y", "ids", "features", "classes")}
        vars(new).update(kept | parts)
        new._freeze()
        return new

    def __len__(self) -> int:
        return len(self.X)

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, Dataset)
            and (self.features, self.classes) == (other.features, other.classes)
            and all(np.array_equal(getattr(self, name), getattr(other, name)) for name in _ROWS)
        )

    def __repr__(self) -> str:
        return f"<Dataset of {counted(len(self), 'point')} with {counted(self.dimension, 'feature')}>"

    @property
    def dimension(self) -> int:
        """How many features each point has."""
        return len(self.features)

    @functools.cached_property
    def lettered(self) -> bool:
        """Whether the points are few enough to go by a, b, c…"""
        return len(self) <= 26 and bool(self.ids.max(initial=0) < 26)

    def name(self, row: int) -> str:
        """A point's name, from its id: a letter if the points are few, else a number such as #27."""
        number = int(self.ids[row])
        return string.ascii_lowercase[number] if self.lettered else f"#{number + 1}"

    @functools.cached_property
    def letters(self) -> tuple[str, ...]:
        """The names of all the points, if they go by letters."""
        return tuple(map(self.name, range(len(self)))) if self.lettered else ()

    @functools.cached_property
    def has_plain_features(self) -> bool:
        """Whether the features go by x1, x2…, and not by names that the user gave."""
        return self.features == plain_features(self.dimension)

    def added(self, X: ArrayLike, y: ArrayLike) -> Dataset:
        """With these points at the end. They take the lowest ids that are free."""
        points = as_points(X, self.dimension)
        if points.shape[1] != self.dimension:
            raise InputError(f"New points need {counted(self.dimension, 'feature')}, not {points.shape[1]}.")
        check_size(len(self) + len(points), self.dimension)
        free = np.ones(len(self) + len(points), dtype=bool)
        free[self.ids[self.ids < len(free)]] = False
        ids = np.flatnonzero(free)[: len(points)]
        return self.followed_by(self._but(X=points, y=_as_labels(y, len(points)), ids=ids))

    def followed_by(self, other: Dataset) -> Dataset:
        """These points and then the other's, with their ids as they are. Nothing is checked."""
        return self._but(
            **{name: np.concatenate([getattr(self, name), getattr(other, name)]) for name in _ROWS}
        )

    def moved(self, rows: Ints | Sequence[int], to: ArrayLike) -> Dataset:
        """With the points in these rows at new coordinates."""
        X = self.X.copy()
        X[rows] = as_points(to, self.dimension)
        return self._but(X=X)

    def flipped(self, rows: Ints | Sequence[int]) -> Dataset:
        """With the points in these rows given the other label."""
        y = self.y.copy()
        y[rows] *= -1
        return self._but(y=y)

    def renamed(self, features: Sequence[str], classes: Sequence[str]) -> Dataset:
        """The same points under other names."""
        for names, what in ((features, "feature"), (classes, "class")):
            if not all(names) or len(set(names)) < len(names):
                raise InputError(f"Each {what} needs a name of its own.")
        return self._but(features=tuple(features), classes=tuple(classes))

    def taken(self, rows: Ints | Sequence[int]) -> Dataset:
        """Only these rows, in this order."""
        index = np.asarray(rows, dtype=np.intp)
        return self._but(X=self.X.take(index, axis=0), y=self.y[index], ids=self.ids[index])

    def without(self, rows: Ints | Sequence[int]) -> Dataset:
        """All but these rows."""
        return self.taken(np.delete(np.arange(len(self)), np.asarray(rows, dtype=np.intp)))


def plain_features(count: int) -> tuple[str, ...]:
    """The names of features that the user has not named: x1, x2 and so on."""
    return tuple(f"x{j + 1}" for j in range(count))


def _as_floats(values: ArrayLike, complaint: str) -> Floats:
    try:
        masked = hasattr(values, "mask") and np.ma.is_masked(values)  # np.ma is slow to load
        if masked or np.iscomplexobj(values):
            raise InputError(complaint)
        return np.array(values, dtype=np.float64, order="C")
    except TypeError, ValueError, OverflowError:
        raise InputError(complaint) from None


def as_points(X: ArrayLike, features_if_empty: int = 2) -> Floats:
    """A checked copy of a table of points."""
    if isinstance(X, np.ndarray) and X.ndim == 2:
        check_size(*X.shape)
    points = _as_floats(X, "The points must be rows of real numbers, all of the same length.")
    if points.shape == (0,):
        points = points.reshape(0, features_if_empty)
    if points.ndim != 2 or not points.shape[1]:
        raise InputError("The points must be a table with one row a point, such as [[0, 1], [2, 0]].")
    check_size(*points.shape)
    if not (points.min(initial=0) >= -MAX_MAGNITUDE and points.max(initial=0) <= MAX_MAGNITUDE):
        row, column = np.argwhere(~(np.abs(points) <= MAX_MAGNITUDE))[0]
        raise InputError(
            f"Point {row + 1}, feature {column + 1} is {points[row, column]}; "
            "every number must be finite and at most 1e12 in size."
        )
    return points


def _as_labels(y: ArrayLike, count: int) -> Ints:
    labels = _as_floats(y, "The labels must be ±1 or 0/1.")
    if labels.shape not in ((count,), (count, 1)):
        raise InputError(
            f"There must be one label a point: {counted(count, 'point')}, {labels.size:,} given."
        )
    positive = labels.ravel() == 1
    others = count - np.count_nonzero(positive)
    if others not in (np.count_nonzero(labels == -1), np.count_nonzero(labels == 0)):
        found = ", ".join(f"{label:g}" for label in np.unique(labels)[:6])
        raise InputError(f"The labels must be ±1 or 0/1; found {found}.")
    return np.array(positive.view(np.int8) * 2 - 1, dtype=np.int64)


def _as_ids(ids: ArrayLike, count: int) -> Ints:
    numbers = _as_floats(ids, "Point ids must be whole numbers.")
    if numbers.shape == (count,) and np.all((numbers >= 0) & (numbers < MAX_POINTS) & (numbers % 1 == 0)):
        whole = numbers.astype(np.int64)
        if np.bincount(whole).max(initial=0) <= 1:
            return whole
    raise InputError(f"Every point needs an id of its own, a whole number below {MAX_POINTS:,}.")
