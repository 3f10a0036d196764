"""The exact check of a "no": positive multiples of some constraints that add up to 0 > 0."""

import math
from collections.abc import Iterable

from perceptron_gui.core.analysis.separability.constraints import HELD, Constraints, as_integers
from perceptron_gui.core.analysis.separability.equations import solve
from perceptron_gui.core.jobs import Job

type Witness = dict[int, int]
"""The multiplier of each row, in row order and in the smallest whole numbers."""


def confirm(constraints: Constraints, candidates: Iterable[int], attempt: int = 0) -> Job[Witness | None]:
    """A witness among the candidates from which no point can be spared, if they hold just one."""
    rows = sorted(set(candidates))
    if not rows:
        return None
    shares = yield from _combine(constraints, rows, [0] * constraints.width, 1, attempt)
    if shares is None or min(shares) < 0:
        return None
    witness = {row: share for row, share in zip(rows, shares, strict=True) if share}
    if constraints.held and HELD not in witness:
        return (yield from _with_held_bias(constraints, witness, attempt))
    return witness


def _with_held_bias(constraints: Constraints, witness: Witness, attempt: int) -> Job[Witness | None]:
    """The held bias costs no point, so let it stand in for one where it can."""
    rows = list(witness)
    against = [-int(value) for value in constraints.floats([HELD])[0]]
    shifts = yield from _combine(constraints, rows, against, 0, attempt)
    if shifts is None:
        return witness
    shift_of = dict(zip(rows, shifts, strict=True))
    spared = rows[0]
    for row in rows:
        if shift_of[row] * witness[spared] < shift_of[spared] * witness[row]:
            spared = row
        yield None
    return (yield from confirm(constraints, {HELD, *rows} - {spared}, attempt))


def _combine(
    constraints: Constraints, rows: list[int], target: list[int], total: int, attempt: int
) -> Job[list[int] | None]:
    """The shares of the rows that sum to `total` and combine to `target`, scaled to whole numbers."""
    exact = yield from constraints.exact(rows)
    equations = [[1] * len(rows) + [total]]
    for column in zip(*exact, target, strict=True):
        numbers, _ = as_integers(column)
        if common := math.gcd(*numbers):
            equations.append([number // common for number in numbers])
        yield None
    solution = yield from solve(equations, attempt)
    return None if solution is None else solution[0]
