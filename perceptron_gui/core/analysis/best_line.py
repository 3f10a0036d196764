"""The most points that any line gets right, in the plane.

A line can be turned a little and slid until it all but touches one place, and no point changes sides.
So it is enough to turn a line about each place in turn, and count as the others pass through it.
"""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from perceptron_gui.core.analysis.separability.constraints import as_integers, exact_multiple
from perceptron_gui.core.analysis.separability.verdict import decide
from perceptron_gui.core.data.dataset import Dataset
from perceptron_gui.core.data.signed_points import signed_points
from perceptron_gui.core.jobs import Job
from perceptron_gui.core.numbers.arrays import Floats, Ints
from perceptron_gui.core.numbers.exact import as_vector, sign
from perceptron_gui.core.rules.ties import is_right, predicted

MAX_BEST_LINE_POINTS = 2_000


@dataclass(frozen=True)
class BestLine:
    """A line that gets the most points right: how many, and its exact weights, bias first."""

    right: int
    weights: tuple[Fraction, ...]

    @property
    def line(self) -> Floats:
        """The same line in floats, scaled so that no weight overflows."""
        return np.array(exact_multiple(self.weights), dtype=np.float64)


def best_line(
    data: Dataset, *, fixed_bias: float | None = None, tie: str = "mistake"
) -> Job[BestLine | None]:
    """None unless there are two features and at most MAX_BEST_LINE_POINTS points."""
    if data.dimension != 2 or len(data) > MAX_BEST_LINE_POINTS:
        return None
    verdict = yield from decide(data, fixed_bias=fixed_bias)
    if not verdict.separable:
        sides = yield from _best_sides(data, fixed_bias)
        verdict = yield from decide(data.taken(np.flatnonzero(sides == data.y)), fixed_bias=fixed_bias)
    assert verdict.weights is not None, "a line has put these points on their own sides"
    if fixed_bias == 0 and predicted(0, tie):
        return (yield from _counting_ties(data, verdict.weights, tie))
    return BestLine(len(verdict.data), verdict.weights)


def _counting_ties(data: Dataset, strict: tuple[Fraction, ...], tie: str) -> Job[BestLine]:
    """A line through the origin cannot slide off a point, so the lines through points are tried too."""
    points, best = signed_points(data, None), BestLine(-1, strict)
    through = [(0, side * x2, -side * x1) for x1, x2 in data.X.tolist() for side in (1, -1)]
    for weights in [exact_multiple(strict), *map(as_vector, [(0, 0, 0), *through])]:
        if (right := int(np.count_nonzero(is_right(points.margin_signs(weights), data.y, tie)))) > best.right:
            best = BestLine(right, tuple(map(Fraction, weights)))
        yield None
    return best


def _best_sides(data: Dataset, fixed_bias: float | None) -> Job[Ints]:
    """The side of the best line that each point is on."""
    points, labels = data.X, data.y
    if fixed_bias is not None:
        # The origin outvotes all the points together, so it ends up on the side of the held bias.
        points = np.concatenate([points, [[0, 0]]])
        labels = np.append(labels, sign(fixed_bias) * 2 * (len(data) + 1))
    places, place_of = np.unique(points + 0.0, axis=0, return_inverse=True)
    votes: Ints = np.bincount(place_of, labels).astype(np.int64)
    yield None
    x = yield from _integer_points(places[:, 0])
    y = yield from _integer_points(places[:, 1])

    if fixed_bias == 0:
        _, sides = _turn_about(int(place_of[-1]), x, y, votes)
        return sides[place_of[: len(data)]]
    # A line's lead is how many more points it gets right than wrong.
    best, best_sides = -1, votes
    ceilings = np.empty(len(places))
    for pivot in range(len(places)):
        ceilings[pivot] = _ceiling(pivot, places, votes)
        yield pivot / len(places)
    for pivot in np.argsort(-ceilings, kind="stable").tolist():
        if ceilings[pivot] + abs(votes[pivot]) > best:
            lead, sides = _turn_about(pivot, x, y, votes)
            if lead + abs(votes[pivot]) > best:
                best, best_sides = lead + abs(votes[pivot]), sides
                sides[pivot] = sign(votes[pivot]) or 1
            yield None
    return best_sides[place_of[: len(data)]]


def _integer_points(column: Floats) -> Job[Ints]:
    """Scaling an axis moves no point across a line. Machine integers serve while slopes will fit them."""
    numbers, _ = as_integers(as_vector(column))
    yield None
    return np.array(numbers, dtype=np.int64 if max(map(abs, numbers)) < 2**18 else object)


def _turn_about(pivot: int, x: Ints, y: Ints, votes: Ints) -> tuple[int, Ints]:
    """The greatest lead of a line through this place and no other, and its sides. Places are in x order."""
    others = np.delete(np.arange(len(x)), pivot)
    across, up = x[others] - x[pivot], y[others] - y[pivot]
    if object in (x.dtype, y.dtype):
        across, up = across.astype(object), up.astype(object)
    # Slopes that differ do so by at least 1 / span², so these whole numbers keep their order and ties.
    span = int(x[-1] - x[0]) + 1
    upright = across == 0
    across[upright], up[upright] = 1, np.abs(up).max(initial=0) + 1
    slopes = up * span**2 // across
    order = np.argsort(slopes)
    slopes, passing = slopes[order], others[order]
    sides = np.sign(np.arange(len(x)) - pivot)
    leads = sides @ votes - 2 * np.concatenate([[0], np.cumsum((sides * votes)[passing])])
    stops = np.flatnonzero(np.concatenate([[True], slopes[1:] != slopes[:-1]]))
    stop = stops[np.abs(leads[stops]).argmax()]
    sides[passing[:stop]] *= -1
    return abs(int(leads[stop])), sides * (sign(leads[stop]) or 1)


def _ceiling(pivot: int, places: Floats, votes: Ints) -> int:
    """At least the lead that `_turn_about` finds, from floats alone, so that most pivots can be skipped.

    Each place passes through the line somewhere within a range of angles. Giving every one the benefit
    of the rounding error can only overstate the lead.
    """
    sides = np.sign(np.arange(len(places)) - pivot)
    across, up = (np.subtract(column, column[pivot]) * sides for column in places.T)
    sizes = np.abs(places[:, 0]) + np.abs(places[:, 1])
    slip = (sizes + sizes[pivot]) * 2.0**-48 + 1e-300
    error_bound = slip / np.maximum(np.abs(across) + np.abs(up), slip / 8)
    angles = np.arctan2(up, np.abs(across))
    changes = -2 * sides * votes
    most = 0
    for way in (1, -1):
        order = np.argsort(angles - way * np.sign(changes) * error_bound)
        most = max(most, way * int(sides @ votes) + int(np.cumsum(way * changes[order]).max(initial=0)))
    return most
