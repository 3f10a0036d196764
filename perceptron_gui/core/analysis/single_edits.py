"""Which single edit would change the verdict."""

from dataclasses import dataclass

import numpy as np

from perceptron_gui.core.analysis.polygons import cut, hull_rows
from perceptron_gui.core.analysis.separability.constraints import near_one
from perceptron_gui.core.analysis.separability.verdict import Verdict, decide
from perceptron_gui.core.data.dataset import Dataset
from perceptron_gui.core.jobs import Job
from perceptron_gui.core.numbers.arrays import Floats
from perceptron_gui.core.rules.ties import tie_predicting

MAX_FIX_POINTS = 2_000
MAX_FIX_FEATURES = 20


@dataclass(frozen=True)
class Fixes:
    """The rows whose flip alone makes the points separable, and those whose removal alone does."""

    flips: list[int]
    removals: list[int]


def single_fixes(verdict: Verdict) -> Job[Fixes | None]:
    """The rows whose flip or removal alone makes the set separable: none if it is already."""
    data = verdict.data
    if len(data) > MAX_FIX_POINTS or verdict.constraints.width - 1 > MAX_FIX_FEATURES:
        return None

    def works(edited: Dataset) -> Job[bool]:
        tie = tie_predicting(verdict.tie_class)
        return (
            yield from decide(edited, fixed_bias=verdict.fixed_bias, lift=verdict.lift, tie=tie)
        ).separable

    fixes = Fixes([], [])
    # An edit to any other row leaves the witness standing, and a flip can only work if removal does.
    for row in verdict.witness or []:
        if (yield from works(data.without([row]))):
            fixes.removals.append(row)
            if (yield from works(data.flipped([row]))):
                fixes.flips.append(row)
    return fixes


def breaking_region(verdict: Verdict, label: int, box: tuple[float, float, float, float]) -> list[Floats]:
    """Where in the box (left, bottom, right, top) one more point with this label leaves no line.

    That is where its signed point is minus a positive combination of the others: one convex polygon.
    The list is empty if that has no area, or unless the set is separable, unlifted and has two features.
    """
    if verdict.direction is None or verdict.constraints.width != 3 or verdict.lift or not len(verdict.data):
        return []
    if verdict.needs_ties or verdict.constraints.labels | {label} == {verdict.tie_class}:
        return []  # weights of 0 get one class right, wherever its points are
    corners = (-label * _cone(verdict, near_one(verdict.direction))).tolist()
    left, bottom, right, top = box
    # A corner (t, t·x, t·y) stands for the point (x, y), or for a direction if t is 0.
    for a, b, c in ((1, 0, 0), (-left, 1, 0), (right, -1, 0), (-bottom, 0, 1), (top, 0, -1)):
        corners = cut(corners, [a * t + b * x + c * y for t, x, y in corners])
    polygon = [(x / t, y / t) for t, x, y in corners if t > 0]
    if len(set(polygon)) < 3:
        return []
    return [np.clip(polygon, (left, bottom), (right, top))]


def _cone(verdict: Verdict, weights: Floats) -> Floats:
    """The edges of the cone that the signed points span, in order round it."""
    constraints = verdict.constraints
    edges = [_edges(block.floats, weights, verdict.fixed_bias == 0) for _, block in constraints.blocks]
    if constraints.held:
        edges.append(constraints.floats(constraints.held))
    z = edges[0] if len(edges) == 1 else _edges(np.concatenate(edges), weights, verdict.fixed_bias == 0)
    if verdict.fixed_bias != 0:
        return z
    # With no bias only directions count, and the origin is a corner for either label.
    first, last = z * (0, 1, 1)
    flat = first[1] * last[2] == first[2] * last[1]
    return z[:0] if flat else np.array([first, (1, 0, 0), last, (-1, 0, 0)])


def _edges(z: Floats, weights: Floats, no_bias: bool) -> Floats:
    """Separating weights score every z above 0, so the plane z·w = 1 cuts the cone in a polygon."""
    if no_bias:
        turns = np.arctan2(z[:, 2] * weights[1] - z[:, 1] * weights[2], z @ weights)
        return z[[turns.argmin(), turns.argmax()]]
    sizes = np.abs(z) @ np.abs(weights)
    scores = np.maximum(z @ weights, 1e-16 * sizes + 1e-250)
    # The plane fixes one coordinate, given the other two; the one that weighs most is safest to leave out.
    left_out = np.argmax(np.abs(weights * z[scores.argmax()]))
    return z[hull_rows(z[:, np.arange(3) != left_out] / scores[:, None])]
