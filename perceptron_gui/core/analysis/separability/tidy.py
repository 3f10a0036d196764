"""Separating weights in numbers fit for a blackboard."""

import decimal
from decimal import Decimal
from fractions import Fraction

import numpy as np

from perceptron_gui.core.analysis.separability.constraints import Constraints, near_one
from perceptron_gui.core.jobs import Job
from perceptron_gui.core.numbers.exact import Vector, as_decimal

_SIZES = np.concatenate([np.arange(1, 20), np.geomspace(20, 1e5, 45).round()])
_TRIES = 6


def tidied(constraints: Constraints, weights: Vector, rows: list[int]) -> Job[Vector]:
    """Small whole numbers if some nearby ones separate too, or else few digits. `rows` are the tight ones."""
    direction = near_one(weights)
    candidates = np.outer(_SIZES, direction / np.abs(direction).max()).round()
    rows = rows + constraints.sample
    for _ in range(_TRIES):
        z = constraints.floats(rows)
        candidates = candidates[(candidates @ z.T > 1e-12 * (np.abs(candidates) @ np.abs(z).T)).all(axis=1)]
        if not len(candidates):
            break
        small = tuple(Decimal(int(value)) for value in candidates[0])
        rows = yield from constraints.broken_by(small)
        if not rows:
            return small
    digits = 2
    while True:
        short = tuple(map(decimal.Context(prec=digits).plus, weights))
        if short == weights or not (yield from constraints.broken_by(short)):
            return short
        digits *= 2


def as_fractions(weights: Vector, fixed_bias: float | None) -> tuple[Fraction, ...]:
    """The same line, scaled so that a held bias has its value."""
    scale = Fraction(as_decimal(fixed_bias)) / Fraction(weights[0]) if fixed_bias else 1
    return tuple(scale * Fraction(weight) for weight in weights)
