"""Independent checks in Fractions. Nothing here shares arithmetic with the code under test."""

import itertools
from fractions import Fraction

import numpy as np

from perceptron_gui.core.data.dataset import Dataset

SQUARE = [[0, 0], [0, 1], [1, 0], [1, 1]]
XOR = Dataset(SQUARE, [0, 1, 1, 0])
THREE_POINTS = Dataset([[0, 1], [2, 0], [1, 1]], [-1, -1, 1])

LIFTS = {
    None: lambda x: [],
    "product": lambda x: [x[0] * x[1]],
    "squares": lambda x: [v * v for v in x],
    "radius": lambda x: [sum(v * v for v in x)],
    "quadratic": lambda x: [a * b for a, b in itertools.combinations_with_replacement(x, 2)],
}


def fraction(value):
    return Fraction(repr(float(value)))


def dot(left, right):
    return sum(a * b for a, b in zip(left, right, strict=True))


def signed(data, lift=None):
    points = [[fraction(value) for value in x] for x in data.X]
    return [[int(y) * v for v in (1, *x, *LIFTS[lift](x))] for x, y in zip(points, data.y, strict=True)]


def reduced(rows):
    """The rows of the reduced echelon form that are not 0."""
    rows, done = [[Fraction(v) for v in row] for row in rows], []
    for j in range(len(rows[0]) if rows else 0):
        if pivot := next((row for row in rows if row[j]), None):
            rows.remove(pivot)
            pivot = [v / pivot[j] for v in pivot]
            rows, done = (
                [[a - row[j] * b for a, b in zip(row, pivot, strict=True)] for row in part]
                for part in (rows, done)
            )
            done.append(pivot)
    return done


def check(verdict, minimal=True):
    """Fail unless the evidence proves the verdict."""
    z, held = signed(verdict.data, verdict.lift), verdict.fixed_bias
    if verdict.separable:
        assert verdict.witness is None
        assert all(dot(row, verdict.weights) > 0 for row in z)
        assert held is None or verdict.weights[0] == fraction(held)
        return
    assert verdict.weights is None
    shares = [verdict.multipliers[row] for row in verdict.witness]
    rows = [z[row] for row in verdict.witness]
    assert 0 < len(rows) <= len(z[0]) + 1
    assert min(shares) > 0
    bias, *others = (dot(shares, column) for column in zip(*rows, strict=True))
    assert not any(others)
    assert bias == 0 if held is None else bias * fraction(held) <= 0
    if minimal:
        # With only one way to cancel, and that one using every row, no row can be spared.
        assert len(reduced([row[held is not None :] for row in rows])) == len(rows) - 1


def tied_sets(seed, count, most_features=3, most_points=9):
    """Small sets on a coarse grid of decimals: full of repeated and collinear points."""
    random = np.random.RandomState(seed)
    for _ in range(count):
        shape = random.randint(1, most_points + 1), random.randint(1, most_features + 1)
        X = (random.randint(-2, 3, shape) * random.choice([1, 0.1, 0.7]) + random.choice([0, 0, 0.3])).round(
            1
        )
        y = X @ random.randn(shape[1]) + random.randn() + random.choice([0, 2]) * random.randn(len(X)) > 0
        yield Dataset(X, y)


def cloud(seed, count, features, noise=0.0):
    random = np.random.RandomState(seed)
    X = random.randn(count, features)
    return Dataset(X, X @ random.randn(features) + 0.3 + noise * random.randn(count) > 0)
