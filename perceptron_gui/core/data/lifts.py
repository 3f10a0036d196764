"""Lifts append features made from the old ones, so that a flat boundary up there is a curve down here."""

import functools
import itertools
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from perceptron_gui.core.errors import InputError
from perceptron_gui.core.limits import check_size

type Feature = tuple[tuple[int, int], ...]
"""A sum of products of two columns. The trainer's error bound needs sums that cannot cancel."""


@dataclass(frozen=True)
class Lift:
    """One way to add features. `features` gives the new ones for a number of old ones."""

    title: str
    """A template for `Notation.fill`."""
    features: Callable[[int], list[Feature]]
    fewest_features: int = 1


LIFTS = {
    "product": Lift("Add {x1}·{x2}", lambda d: [((0, 1),)], fewest_features=2),
    "squares": Lift("Add each square", lambda d: [((j, j),) for j in range(d)]),
    "radius": Lift("Add {x1}² + {x2}²", lambda d: [tuple((j, j) for j in range(d))]),
    "quadratic": Lift(
        "Add squares and products",
        lambda d: [(pair,) for pair in itertools.combinations_with_replacement(range(d), 2)],
    ),
}


def added_features(lift: str | None, dimension: int) -> list[Feature]:
    """The features that a lift adds to points of this dimension; none if there is no lift."""
    if lift is None:
        return []
    if not isinstance(lift, str) or lift not in LIFTS:
        raise InputError(f"The lift must be one of {', '.join(LIFTS)}, not “{lift}”.")
    return _added_features(lift, dimension)


@functools.lru_cache(maxsize=16)
def _added_features(lift: str, dimension: int) -> list[Feature]:
    if dimension < LIFTS[lift].fewest_features:
        raise InputError(f"The {lift} lift needs at least {LIFTS[lift].fewest_features} features.")
    added = LIFTS[lift].features(dimension)
    check_size(0, dimension + len(added))
    return added


def lifted(columns: Sequence[Any], lift: str | None) -> list[Any]:
    """The columns and those that the lift adds. A column is a whole array or one exact number."""
    added = added_features(lift, len(columns))
    return [*columns, *(sum(columns[i] * columns[j] for i, j in feature) for feature in added)]
