"""Novikoff's bound on the number of updates.

Let u be the unit weights whose least y·s is greatest, γ that least y·s, and R the longest (1, x). Each
update adds at least ηγ to w·u and at most η²R² to ‖w‖². As w·u ≤ ‖w‖, k updates from w₀ need

    w₀·u + kηγ ≤ √(‖w₀‖² + kη²R²)

and from zero that is k ≤ (R/γ)².
"""

from __future__ import annotations

import decimal
import enum
import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal

import numpy as np

from perceptron_gui.core.analysis.max_margin import WORKING, least_weights, measured, without_last_digits
from perceptron_gui.core.analysis.separability.constraints import Constraints
from perceptron_gui.core.analysis.separability.verdict import Verdict
from perceptron_gui.core.errors import InputError
from perceptron_gui.core.jobs import Job
from perceptron_gui.core.limits import MAX_MAGNITUDE
from perceptron_gui.core.numbers.exact import ZERO, Vector, as_decimal, as_vector, dot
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


@dataclass(frozen=True)
class StartTerms:
    """The numbers in the inequality above, for a start other than zero."""

    along: Decimal
    """w₀·u"""
    gain: Decimal
    """ηγ"""
    squared: Decimal
    """‖w₀‖²"""
    growth: Decimal
    """η²R²"""


@dataclass(frozen=True)
class Bound:
    """R, γ, and the most updates that a run can take."""

    radius: float
    gamma: float
    updates: Decimal
    start: StartTerms | None
    tight: list[int] = field(default_factory=list, repr=False, compare=False)
    """Rows that γ rests on: a head start for the next search."""


def obstacle_in(frame: Frame) -> Obstacle | None:
    """What, in a run's settings, keeps the theorem from applying to it."""
    if not frame.model.linear:
        return Obstacle.OTHER_MODEL
    if type(frame.rule) is not Perceptron or frame.rule.margin or frame.settings.active("batch"):
        return Obstacle.OTHER_RULE
    return Obstacle.HUGE_START if np.abs(frame.stage_start.weights).max() > MAX_MAGNITUDE else None


def novikoff(
    verdict: Verdict, *, eta: float = 1, start: Sequence[float] | None = None, previous: Bound | None = None
) -> Job[Bound | Obstacle | None]:
    """The bound for a run from `start`, or the reason why there is none. None if there are no points."""
    constraints = verdict.constraints
    if not 0 < eta < math.inf:
        raise InputError(f"The learning rate must be a finite number above 0, not {eta}.")
    begin = as_vector(check_number(value, "Each start weight") for value in (() if start is None else start))
    if start is not None and len(begin) != constraints.width:
        raise InputError(f"The start needs {constraints.width} weights, not {len(begin)}.")
    if not len(verdict.data):
        return None
    if not verdict.separable:
        return Obstacle.NOT_SEPARABLE
    if verdict.needs_ties:
        return Obstacle.NO_MARGIN
    if verdict.fixed_bias:
        return Obstacle.HELD_BIAS
    if verdict.fixed_bias == 0:
        begin = (ZERO, *begin[1:])
    hints = previous.tight if previous is not None and previous.tight else verdict.tight
    weights, tight = yield from least_weights(constraints, hints)
    radius = yield from _radius(constraints)
    with decimal.localcontext(WORKING):
        gamma = 1 / dot(weights, weights).sqrt()
        updates, terms = (radius / gamma) ** 2, None
        if any(begin):
            updates, terms = _from_start(begin, as_decimal(eta), weights, radius, gamma)
    return Bound(measured(radius), measured(gamma), without_last_digits(updates), terms, tight)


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


def _from_start(
    start: Vector, eta: Decimal, weights: Vector, radius: Decimal, gamma: Decimal
) -> tuple[Decimal, StartTerms]:
    """The larger root of the inequality above, squared."""
    squared, product = dot(start, start), dot(start, weights)
    along = product * gamma
    # ‖w₀‖² − (w₀·u)², by exact products: the two nearly cancel for a good start.
    aside = dot((squared, product), (dot(weights, weights), product.copy_negate())) * gamma**2
    gain, growth = eta * gamma, (eta * radius) ** 2
    middle = growth - 2 * along * gain
    root = (middle**2 + 4 * gain**2 * aside).sqrt()
    updates = (middle + root) / (2 * gain**2) if middle >= 0 else 2 * aside / (root - middle)
    return updates, StartTerms(*map(without_last_digits, (along, gain, squared, growth)))
