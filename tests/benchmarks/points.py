"""Seeded inputs. Their values have all 17 digits unless they are rounded on purpose."""

import numpy as np

from perceptron_gui import Dataset


def separable(count, features=2, gap=0.02, seed=0):
    random = np.random.RandomState(seed)
    X, normal = random.uniform(-1, 1, (2 * count, features)), random.normal(size=features)
    scores = X @ normal / np.linalg.norm(normal) + 0.2
    kept = np.flatnonzero(np.abs(scores) > gap)[:count]
    return Dataset(X[kept], scores[kept] > 0)


def overlapping(count, features=2, seed=0):
    random = np.random.RandomState(seed)
    y = random.choice([-1, 1], count)
    return Dataset(random.normal(size=(count, features)) + y[:, None] * 1.1 / features**0.5, y)


def awkward(count):
    """Kinds of input that nothing has been tuned to."""
    data = overlapping(count, seed=7)
    return {
        "sorted classes": data.taken(np.argsort(data.y)),
        "60 features": overlapping(count, 60, seed=7),
        "integer grid": Dataset(data.X.round(), data.y),
        "wild scales": Dataset(data.X * (1e6, 1e-6), data.y),
    }
