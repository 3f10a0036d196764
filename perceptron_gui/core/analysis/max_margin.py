"""The widest line: the hard-margin support vector machine."""

import decimal
import math
import operator
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction

import numpy as np

from perceptron_gui.core.analysis.separability.constraints import Constraints, exact_multiple
from perceptron_gui.core.analysis.separability.qp import FLOAT_DIGITS, Basis, more_digits, shortest
from perceptron_gui.core.analysis.separability.verdict import Verdict
from perceptron_gui.core.jobs import Job
from perceptron_gui.core.numbers.exact import Vector, dot, sign

_ACCURACY = 1e-9
_JUST_UNDER_ONE, _JUST_OVER_ONE = Decimal("0.999999999"), Decimal("1.00000001")
_NEARLY_ONE = Decimal("0.99999")  # near enough for a guess
_SHOWN_PLACES = 11
_FLOAT_RANGE = 1e5  # a search in floats copes with features this many times the margin
_TOO_SMALL = 1e-150  # its square would underflow
WORKING = decimal.Context(prec=34)
"""For figures made from the weights. Unlike floats, these cannot overflow on the way."""


@dataclass(frozen=True)
class MaxMargin:
    """The widest line: its weights, its distance to the nearest points, and which those are."""

    weights: tuple[float, ...]
    """Bias first, scaled so that the support points have y·s = 1."""
    margin: float
    support: list[int]
    """Every row on an edge of the margin."""
    lines: tuple[Vector, ...] = field(repr=False)
    """Where the score is −1, 0 and 1, each scaled so that it can be drawn in floats."""


def max_margin_line(verdict: Verdict, previous: MaxMargin | None = None) -> Job[MaxMargin | None]:
    """None if no line separates with room to spare, or if one class lets the line move away for ever.

    A bias held away from 0 only fixes which side the origin is on. If the widest line of all has it on
    the other side, the lines allowed get wider as they near the origin, and their limit is given.
    """
    if not verdict.separable or verdict.needs_ties or not len(verdict.data):
        return None
    constraints, held = verdict.constraints, verdict.fixed_bias
    hints = verdict.tight if previous is None else previous.support
    weights = None
    if held != 0:
        if len(constraints.labels) == 2:
            weights, _ = yield from least_weights(constraints.holding(None), hints, free_bias=True)
        elif held is None or sign(held) in constraints.labels:
            return None
    if weights is None or (held and sign(weights[0]) == -sign(held)):
        weights, _ = yield from least_weights(constraints.holding(0), hints)
    support = yield from constraints.holding(None).at_most(_JUST_OVER_ONE, weights, every=True)
    margin = WORKING.divide(1, WORKING.sqrt(dot(weights[1:], weights[1:])))
    shown = tuple(map(_without_noise, weights, constraints.reach.tolist(), strict=False))
    lines = tuple(exact_multiple([Fraction(weights[0]) - level, *weights[1:]]) for level in (-1, 0, 1))
    return MaxMargin(shown, measured(margin), sorted(support), lines)


def least_weights(
    constraints: Constraints, hints: Sequence[int], *, free_bias: bool = False
) -> Job[tuple[Vector, list[int]]]:
    """The shortest weights with every y·s ≥ 1, which must exist, and the rows that they rest on."""
    sample = constraints.sample
    known = constraints.known(hints[: 2 * constraints.working_set_size])
    rows = [*known, sample[0], sample[-1]] if known else sample
    search = yield from shortest(constraints, rows, FLOAT_DIGITS, _JUST_UNDER_ONE, free_bias=free_bias)
    if search.weights is not None and abs(search.excess) < _ACCURACY:
        # Where scores are small differences of large terms, floats cannot vouch for the excess either.
        sizes = np.abs(np.array(search.weights, dtype=np.float64))
        if math.ulp(float(constraints.reach @ sizes)) <= _ACCURACY:
            return search.weights, search.rows
    guess = (yield from _basis_with_features_capped(constraints, rows, free_bias)) or search.basis
    precisions = more_digits()
    while True:
        search = yield from shortest(
            constraints,
            [] if guess else rows,
            next(precisions),
            _JUST_UNDER_ONE,
            free_bias=free_bias,
            guess=guess,
        )
        if search.weights is not None and abs(search.excess) < _ACCURACY:
            return search.weights, search.rows
        guess = search.basis


def _basis_with_features_capped(constraints: Constraints, rows: list[int], free_bias: bool) -> Job[Basis]:
    """A guess at the basis, from floats, for features of very different sizes. Empty if there is none.

    A feature far larger than the margin has a weight too small to count in ‖w‖. Shrinking it to a cap that
    is still far above the margin hardly moves the answer, and brings the sizes within the range of floats.
    The margin is not known yet, so the cap starts low and rises with it.
    """
    basis: Basis = ()
    counted = constraints.reach[int(free_bias or constraints.fixed_bias == 0) :]
    cap = _FLOAT_RANGE * float(counted[counted > _TOO_SMALL].min(initial=math.inf))
    while cap < counted.max():
        scales = cap / np.maximum(constraints.reach, cap)
        if free_bias:
            scales[0] = 1
        search = yield from shortest(
            constraints, rows, FLOAT_DIGITS, _NEARLY_ONE, free_bias=free_bias, scales=scales
        )
        basis = search.basis or basis
        if search.weights is None:
            break
        scaled = list(map(operator.truediv, map(float, search.weights), scales.tolist(), strict=False))
        length = math.hypot(*scaled[free_bias:])
        if cap * length > _FLOAT_RANGE / 10:
            break
        cap = _FLOAT_RANGE / length
    return basis


def without_last_digits(value: Decimal) -> Decimal:
    """A figure without the last digits, where rounding would turn 225 into 224.99999999999994."""
    return decimal.Context(prec=_SHOWN_PLACES + 1).plus(value)


def measured(value: Decimal) -> float:
    """The same as a float."""
    return float(without_last_digits(value))


def _without_noise(weight: Decimal, reach: float) -> float:
    """Less the digits that are too small to move any score."""
    return (
        round(float(weight), _SHOWN_PLACES + math.ceil(math.log10(reach))) + 0.0 if reach else float(weight)
    )
