"""Novikoff's bound on the number of updates.

Let u be the unit weights whose least y·s is greatest, γ that least y·s, and R the longest (1, x). Each
update adds at least ηγ to w·u and at most η²R² to ‖w‖². As w·u ≤ ‖w‖, k updates from w₀ need

    w₀·u + kηγ ≤ √(‖w₀‖² + kη²R²)

and from zero that is k ≤ (R/γ)². A rule with a margin m also updates when y·s is as high as m, which puts
η²R² + 2ηm in place of η²R². Any other unit weights that separate can stand in for u, with their own γ.
"""

import decimal
import enum
import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

import numpy as np

from perceptron_gui.core.analysis.max_margin import WORKING, least_weights, measured, without_last_digits
from perceptron_gui.core.analysis.separability.constraints import Constraints
from perceptron_gui.core.analysis.separability.verdict import Verdict
from perceptron_gui.core.errors import InputError
from perceptron_gui.core.jobs import Job
from perceptron_gui.core.limits import MAX_MAGNITUDE
from perceptron_gui.core.numbers.exact import ONE, ZERO, Vector, as_decimal, as_vector, dot
from perceptron_gui.core.numbers.parsing import check_number
from perceptron_gui.core.rules.perceptron import Perceptron
from perceptron_gui.core.training.frame import Frame


class Obstacle(enum.Enum):
    """Why the theorem does not apply."""

    NOT_SEPARABLE = enum.auto()
    NO_MARGIN = enum.auto()
    HELD_BIAS = enum.auto()
    OTHER_MODEL = enum.auto()
    OTHER_RULE = enum.auto()
    HUGE_START = enum.auto()
    GIVEN_FAILS = enum.auto()
    """The weights that were to stand in for u do not separate the points."""


@dataclass(frozen=True)
class Floor:
    """The least that w·u can be."""

    along: Decimal
    """w₀·u"""
    gain: Decimal
    """ηγ"""

    def at(self, updates: Any) -> Any:
        """Its height after so many updates."""
        return float(self.along) + float(self.gain) * updates


@dataclass(frozen=True)
class Ceiling:
    """The most that ‖w‖ can be. It holds whether or not the points are separable."""

    radius: float
    squared: Decimal
    """‖w₀‖²"""
    growth: Decimal
    """η²R², plus 2ηm with a margin"""

    def at(self, updates: Any) -> Any:
        """Its height after so many updates."""
        return (float(self.squared) + float(self.growth) * updates) ** 0.5


@dataclass(frozen=True)
class Bound:
    """The floor and the ceiling, and the most updates that a run can take before they meet."""

    gamma: float
    direction: tuple[float, ...]
    """u"""
    floor: Floor
    ceiling: Ceiling
    updates: Decimal
    tight: list[int] = field(default_factory=list, repr=False, compare=False)
    """Rows that γ rests on: a head start for the next search."""


def obstacle_in(frame: Frame) -> Obstacle | None:
    """What, in a run's settings, keeps the theorem from applying to it."""
    if not frame.model.linear:
        return Obstacle.OTHER_MODEL
    if type(frame.rule) is not Perceptron or frame.settings.active("batch"):
        return Obstacle.OTHER_RULE
    return Obstacle.HUGE_START if np.abs(frame.stage_start.weights).max() > MAX_MAGNITUDE else None


def novikoff(
    verdict: Verdict,
    *,
    eta: float = 1,
    start: Sequence[float] | None = None,
    margin: float = 0,
    given: Sequence[float] | None = None,
    previous: Bound | None = None,
) -> Job[Bound | Obstacle | None]:
    """The bound for a run from `start`, or the reason why there is none. None if there are no points.

    u is the best unit vector, or else the one along the `given` weights.
    """
    constraints = verdict.constraints
    if not 0 < eta < math.inf:
        raise InputError(f"The learning rate must be a finite number above 0, not {eta}.")
    begin = as_vector(
        check_number(value, "Each start weight")
        for value in ([0] * constraints.width if start is None else start)
    )
    if len(begin) != constraints.width:
        raise InputError(f"The start needs {constraints.width} weights, not {len(begin)}.")
    if not len(verdict.data):
        return None
    if verdict.fixed_bias:
        return Obstacle.HELD_BIAS
    if not verdict.separable:
        return Obstacle.NOT_SEPARABLE
    if verdict.needs_ties:
        return Obstacle.NO_MARGIN
    begin = (ZERO, *begin[1:]) if verdict.fixed_bias == 0 else begin
    if given is None:
        hints = previous.tight if previous is not None and previous.tight else verdict.tight
        (weights, tight), least = (yield from least_weights(constraints, hints)), ONE
    else:
        weights, tight = as_vector(given), []
        if (least := (yield from _least_score(constraints, weights))) <= 0:
            return Obstacle.GIVEN_FAILS
    radius = yield from _radius(constraints)
    with decimal.localcontext(WORKING):
        length = dot(weights, weights).sqrt()
        gamma, growth = least / length, _growth(radius, eta, margin)
        floor = Floor(dot(begin, weights) / length, as_decimal(eta) * gamma)
        updates = _meeting(begin, weights, floor, growth)
        direction = tuple(float(weight / length) for weight in weights)
    floor = Floor(without_last_digits(floor.along), without_last_digits(floor.gain))
    return Bound(
        measured(gamma),
        direction,
        floor,
        _ceiling(radius, begin, growth),
        without_last_digits(updates),
        tight,
    )


def length_ceiling(verdict: Verdict, *, eta: float, start: Sequence[float], margin: float) -> Job[Ceiling]:
    """The half of the argument that is left for points with no u. The bias must be learned, or 0."""
    radius = yield from _radius(verdict.constraints)
    with decimal.localcontext(WORKING):
        return _ceiling(radius, as_vector(start), _growth(radius, eta, margin))


def _growth(radius: Decimal, eta: float, margin: float) -> Decimal:
    return (as_decimal(eta) * radius) ** 2 + 2 * as_decimal(eta) * as_decimal(margin)


def _ceiling(radius: Decimal, start: Vector, growth: Decimal) -> Ceiling:
    return Ceiling(measured(radius), without_last_digits(dot(start, start)), without_last_digits(growth))


def _least_score(constraints: Constraints, weights: Vector) -> Job[Decimal]:
    """The least y·s of any point, or 0 if that is not above 0."""
    if (yield from constraints.at_most(ZERO, weights)):
        return ZERO
    least, rows = Decimal("Infinity"), constraints.sample[:1]
    while (lowest := min(dot(z, weights) for z in (yield from constraints.exact(rows)))) < least:
        least = lowest
        rows = yield from constraints.at_most(least, weights)
    return least


def _radius(constraints: Constraints) -> Job[Decimal]:
    first = int(constraints.fixed_bias == 0)
    scale = float(constraints.reach[first:].max())
    longest, row = -1.0, 0
    for offset, block in constraints.blocks:
        scaled = block.floats[:, first:] / scale
        lengths = np.einsum("ij,ij->i", scaled, scaled)
        longest, row = max((longest, row), (float(lengths.max()), offset + int(lengths.argmax())))
        yield None
    (z,) = yield from constraints.exact([row])
    return WORKING.sqrt(dot(z, z))


def _meeting(start: Vector, weights: Vector, floor: Floor, growth: Decimal) -> Decimal:
    """The larger root of the inequality above, squared."""
    squared, product, length = dot(start, start), dot(start, weights), dot(weights, weights)
    # ‖w₀‖² − (w₀·u)², by exact products: the two nearly cancel for a good start.
    aside = dot((squared, product), (length, product.copy_negate())) / length
    middle = growth - 2 * floor.along * floor.gain
    root = (middle**2 + 4 * floor.gain**2 * aside).sqrt()
    return (middle + root) / (2 * floor.gain**2) if middle >= 0 else 2 * aside / (root - middle)
