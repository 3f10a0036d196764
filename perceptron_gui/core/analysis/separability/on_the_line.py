"""The verdict when a score of 0 predicts a class, so that the points of that class may lie on the line.

That matters only with the bias held at 0: any other bias can be nudged to take them off the line. By
Motzkin's theorem, either some weights work, or positive multiples of the signed points add up to 0 and
take in a point of the other class. The first phase of the simplex method, in whole numbers, finds which.
"""

import math
from decimal import Decimal
from fractions import Fraction

import numpy as np

from perceptron_gui.core.analysis.separability.constraints import Constraints, as_integers, exact_multiple
from perceptron_gui.core.analysis.separability.witness import Witness
from perceptron_gui.core.jobs import Job
from perceptron_gui.core.numbers.exact import ZERO, Vector
from perceptron_gui.core.rules.ties import is_right, tie_predicting


def allowing_ties(constraints: Constraints, tie_class: int) -> Job[tuple[Vector | None, Witness]]:
    """Weights that get every point right; or None, and a witness that there are none."""
    # One equation for each feature, and a last one that gives the other class a positive share.
    size = constraints.width
    # A row holds a basic variable's value and then its row of the inverse basis, times `divisor`.
    table = [[int(i == size - 1), *(int(i == j) for j in range(size))] for i in range(size)]
    basis: dict[int, tuple[int, int]] = {}  # for each equation, its point and that point's denominator
    divisor = 1
    while True:
        prices = [sum(table[i][j] for i in range(size) if i not in basis) for j in range(1, size + 1)]
        if not prices[-1]:
            shares = {row: table[i][0] * scale for i, (row, scale) in basis.items() if table[i][0]}
            return None, {row: shares[row] // math.gcd(*shares.values()) for row in sorted(shares)}
        weights = (ZERO, *(Decimal(-price // (math.gcd(*prices[:-1]) or 1)) for price in prices[:-1]))
        row = yield from _worst_wrong(constraints, weights, tie_class)
        if row is None:
            return weights, {}
        (z,) = yield from constraints.exact([row])
        numbers, scale = as_integers(z[1:])
        column = [*numbers, int(constraints.data.y[row] != tie_class)]
        entering = [sum(a * b for a, b in zip(line[1:], column, strict=True)) for line in table]
        leaving = _leaving(table, entering)
        for i in set(range(size)) - {leaving}:
            pairs = zip(table[i], table[leaving], strict=True)
            table[i] = [(a * entering[leaving] - b * entering[i]) // divisor for a, b in pairs]
            yield None
        basis[leaving], divisor = (row, scale), entering[leaving]


def _leaving(table: list[list[int]], entering: list[int]) -> int:
    """The lexicographic ratio test, under which the method cannot cycle."""
    tied = [i for i, value in enumerate(entering) if value > 0]
    for j in range(len(table) + 1):
        ratios = {i: Fraction(table[i][j], entering[i]) for i in tied}
        least = min(ratios.values())
        if len(tied := [i for i in tied if ratios[i] == least]) == 1:
            break
    return tied[0]


def _worst_wrong(constraints: Constraints, weights: Vector, tie_class: int) -> Job[int | None]:
    """The row that these weights get most wrong, or None if they get all right."""
    weights, worst = exact_multiple(weights), []
    for first, block in constraints.blocks:
        right = is_right(block.margin_signs(weights), block.data.y, tie_predicting(tie_class))
        if len(wrong := np.flatnonzero(~right)):
            scores = block.floats[wrong] @ np.array(weights, dtype=np.float64)
            worst.append((float(scores.min()), first + int(wrong[scores.argmin()])))
        yield None
    return min(worst)[1] if worst else None
