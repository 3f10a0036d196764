"""Convex polygons, one corner a row. They are for drawing, so floats will do."""

from collections.abc import Sequence

import numpy as np

from perceptron_gui.core.numbers.arrays import Floats, Ints

_FEW = 64  # up to here a plain loop beats passes over arrays


def clip_polygon(polygon: Floats, line: Sequence[float]) -> Floats:
    """The part of a convex polygon where line[0] + line[1]·x + line[2]·y >= 0."""
    bias, across, up = map(float, line)
    corners = polygon.tolist()
    kept = cut(corners, [bias + across * x + up * y for x, y in corners])
    return np.array(kept, dtype=np.float64).reshape(-1, 2)


def cut(corners: list[list[float]], scores: list[float]) -> list[list[float]]:
    """The part where a linear score, given at each corner, is at least 0. Any dimension will do."""
    kept = []
    for index, (corner, score) in enumerate(zip(corners, scores, strict=True)):
        before = scores[index - 1]
        if before < 0 < score or score < 0 < before:
            near, far = before / (before - score), score / (score - before)
            pairs = zip(corners[index - 1], corner, strict=True)
            kept.append([a if a == b else far * a + near * b for a, b in pairs])
        if score >= 0:
            kept.append(corner)
    return kept


def hull(points: Floats) -> Floats:
    """The corners of the convex hull, anticlockwise: two for a segment, one for a single place."""
    points = np.asarray(points, dtype=np.float64).reshape(-1, 2)
    return points[hull_rows(points)]


def hull_rows(points: Floats) -> Ints:
    """The rows of the points that are corners of the convex hull, anticlockwise."""
    if not len(points):
        return np.arange(0)
    x, y = _centred(points[:, 0]), _centred(points[:, 1])
    rows = _outskirts(x, y) if len(x) > 4 * _FEW else np.arange(len(x))
    rows = rows[np.argsort(x[rows])]
    # Of the points that share an x, only the lowest and the highest can be corners.
    firsts = np.flatnonzero(np.concatenate([[True], x[rows[1:]] != x[rows[:-1]]]))
    lower = _chain(x, y, _lowest_of_each(rows, y[rows], firsts))
    upper = _chain(x, y, _lowest_of_each(rows, -y[rows], firsts)[::-1])
    upper = upper[int(y[upper[0]] == y[lower[-1]]) : len(upper) - int(y[upper[-1]] == y[lower[0]])]
    return np.concatenate([lower, upper])


def _centred(column: Floats) -> Floats:
    """Moved to 0 and scaled by a power of two, so that products neither cancel nor underflow."""
    moved: Floats = column - column[0]
    np.ldexp(moved, -np.frexp(max(moved.max(), -moved.min()))[1], out=moved)
    return moved


def _outskirts(x: Floats, y: Floats) -> Ints:
    """The rows that the octagon of extreme points does not enclose."""
    reaches = (x, x + y, y, y - x)
    extremes = [int(reach.argmax()) for reach in reaches] + [int(reach.argmin()) for reach in reaches]
    outside = np.zeros(len(x), dtype=bool)
    outside[extremes] = True
    for a, b in zip(extremes, extremes[1:] + extremes[:1], strict=True):
        across, up = x[b] - x[a], y[b] - y[a]
        outside |= across * y - up * x < across * y[a] - up * x[a]
    return np.flatnonzero(outside)


def _lowest_of_each(rows: Ints, heights: Floats, firsts: Ints) -> Ints:
    if len(firsts) == len(rows):
        return rows
    least = np.repeat(np.minimum.reduceat(heights, firsts), np.diff(firsts, append=len(rows)))
    lowest: Ints = np.maximum.reduceat(np.where(heights == least, rows, -1), firsts)
    return lowest


def _chain(x: Floats, y: Floats, rows: Ints) -> Ints:
    """Of rows in order of x, those at which the path turns left."""
    while len(rows) > _FEW:
        across, up = np.diff(x[rows]), np.diff(y[rows])
        keep = np.concatenate([[True], across[:-1] * up[1:] > up[:-1] * across[1:], [True]])
        if keep.all():
            return rows
        rows = rows[keep]
        if len(rows) > 0.95 * len(keep):
            break
    path: list[tuple[float, float, int]] = []
    for cx, cy, row in zip(x[rows].tolist(), y[rows].tolist(), rows.tolist(), strict=True):
        while len(path) > 1:
            (ax, ay, _), (bx, by, _) = path[-2:]
            if (bx - ax) * (cy - by) > (by - ay) * (cx - bx):
                break
            path.pop()
        path.append((cx, cy, row))
    return np.array([row for _, _, row in path])
