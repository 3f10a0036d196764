"""HiGHS proposes an answer, in floats, from a small working set that grows by the points it gets wrong.

The programme finds the average of the rows that is nearest to 0. If that is 0, the rows in it are the
candidates for a witness. If not, the dual solution is a set of weights that meets every row.
"""

from dataclasses import dataclass

import numpy as np
lazy import highspy

from perceptron_gui.core.analysis.separability.constraints import Constraints
from perceptron_gui.core.jobs import Job
from perceptron_gui.core.numbers.arrays import Floats
from perceptron_gui.core.numbers.exact import Vector, as_vector

_TOLERANCE = 1e-9
_SLICE_WORK = 150_000  # pivots times the size of the basis: a few milliseconds


@dataclass(frozen=True)
class Proposal:
    """Weights that have been checked against every point, or else candidates that have not been checked."""

    weights: Vector | None
    rows: list[int]
    """The rows that the answer rests on."""


def propose(constraints: Constraints, rows: list[int]) -> Job[Proposal]:
    """Solve the linear programme on these rows, and again with the points that it gets wrong added."""
    rows = list(dict.fromkeys(rows))
    z = constraints.floats(rows)
    centre, scale = _frame(constraints, z)
    programme = _Programme(constraints.width)
    while True:
        framed = (z - z[:, :1] * centre) / scale
        sizes = np.abs(framed).max(axis=1, keepdims=True)
        programme.add(framed / np.where(sizes > 0, sizes, 1))
        used, direction = yield from programme.solve()
        basis = [rows[index] for index in used]
        if direction is None:
            return Proposal(None, basis)
        direction /= scale
        direction[0] = 0 if constraints.fixed_bias == 0 else direction[0] - direction @ centre
        weights = as_vector(direction)
        broken = yield from constraints.broken_by(weights)
        if not broken:
            return Proposal(weights, basis)
        fresh = sorted(set(broken) - set(rows))
        if not fresh:
            return Proposal(None, basis)
        rows += fresh
        z = constraints.floats(fresh)


def _frame(constraints: Constraints, z: Floats) -> tuple[Floats, Floats]:
    """A centre and a scale for each feature that suit the solver's tolerances, whatever the outliers."""
    x = z * z[:, :1] if constraints.fixed_bias != 0 else z
    middle = len(x) // 2
    centre = np.sort(x, axis=0)[middle] * (constraints.fixed_bias != 0)
    centre[0] = 0
    distances = np.sort(np.abs(x - centre), axis=0)
    scale = np.where(distances[middle] > 0, distances[middle], distances[-1])
    scale = np.where(scale > 0, scale, constraints.reach)
    return centre, np.where(constraints.reach > 0, np.maximum(scale, 1e-280), np.inf)


class _Programme:
    def __init__(self, width: int) -> None:
        self._width = width
        self._statuses = highspy.HighsModelStatus
        self._solver = highspy.Highs()  # type: ignore[no-untyped-call]
        self._pivots = max(20, _SLICE_WORK // width**2)
        self._solver.setOptionValue("output_flag", False)
        self._solver.setOptionValue("presolve", "off")
        self._solver.setOptionValue("simplex_scale_strategy", 0)
        self._solver.setOptionValue("simplex_iteration_limit", self._pivots)
        self._solver.setOptionValue("primal_feasibility_tolerance", _TOLERANCE)
        self._solver.setOptionValue("dual_feasibility_tolerance", _TOLERANCE)
        sums = np.append(np.zeros(width), 1)
        nothing = np.zeros(0, dtype=np.int32)
        self._solver.addRows(width + 1, sums, sums, 0, nothing, nothing, np.zeros(0))
        # What the average misses 0 by, in each direction, is what costs.
        self._add_columns(np.repeat([[1.0], [-1.0]], width, axis=0), cost=1)

    def add(self, rows: Floats) -> None:
        self._add_columns(np.column_stack([rows, np.ones(len(rows))]), cost=0)

    def _add_columns(self, entries: Floats, cost: float) -> None:
        """Columns whose entries fill the programme's rows in turn, and wrap round."""
        count, each = entries.shape
        positions = np.arange(entries.size, dtype=np.int32)
        places = positions % (self._width if each == 1 else each)
        costs, lower, upper = (np.full(count, value, dtype=np.float64) for value in (cost, 0, np.inf))
        starts = positions[::each].copy()
        self._solver.addCols(count, costs, lower, upper, entries.size, starts, places, entries.ravel())

    def solve(self) -> Job[tuple[list[int], Floats | None]]:
        """Which rows make up the average, and the weights if it is not 0."""
        for _ in range(2 + 100 * self._width // self._pivots):
            yield None
            self._solver.run()
            if self._solver.getModelStatus() != self._statuses.kIterationLimit:
                break
        if self._solver.getModelStatus() != self._statuses.kOptimal:
            return [], None
        solution = self._solver.getSolution()
        used = np.flatnonzero(np.array(solution.col_value[2 * self._width :]) > 0).tolist()
        *weights, gap = solution.row_dual
        return used, -np.array(weights) if gap > _TOLERANCE else None
