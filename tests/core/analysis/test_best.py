import itertools
import json
from pathlib import Path

import numpy as np
import pytest

from perceptron_gui.core.analysis.best_line import MAX_BEST_LINE_POINTS, best_line
from perceptron_gui.core.analysis.separability.verdict import decide
from perceptron_gui.core.data.dataset import Dataset
from perceptron_gui.core.jobs import finish
from tests.core.analysis.pencil import XOR, cloud, dot, fraction, signed


def right(data, weights):
    return sum(dot(z, weights) > 0 for z in signed(data))


def largest_separable_subset(data, fixed_bias):
    for size in range(len(data), -1, -1):
        for rows in itertools.combinations(range(len(data)), size):
            if finish(decide(data.taken(rows), fixed_bias=fixed_bias)).separable:
                return size
    raise AssertionError


def test_overlapping_blobs():
    runs = json.loads((Path(__file__).parents[1] / "runs.json").read_text(encoding="utf-8"))
    (run,) = (run for run in runs if run["name"] == "overlapping-blobs")
    data = Dataset(run["X"], run["y"])
    found = finish(best_line(data))
    assert found.right == right(data, found.weights) == 91


@pytest.mark.parametrize("fixed_bias", [None, 0, 0.5, -3])
def test_agrees_with_brute_force(fixed_bias):
    random = np.random.RandomState(1)
    for step in [1, 0.1, 1 / 3, (1e10, 1e-200)] * 8:
        count = random.randint(1, 8)
        data = Dataset(random.randint(-1, 3, (count, 2)) * step, random.randint(0, 2, count))
        found = finish(best_line(data, fixed_bias=fixed_bias))
        assert found.right == right(data, found.weights) == largest_separable_subset(data, fixed_bias)
        assert fixed_bias is None or found.weights[0] == fraction(fixed_bias)


def test_skipping_pivots_loses_nothing(monkeypatch):
    random = np.random.RandomState(2)
    sets = [
        Dataset(random.randint(0, 6, (30, 2)) * step + offset, random.randint(0, 2, 30))
        for step, offset in [(1, 0), (0.1, 0.7), (1 / 3, 0), (1e-4, 1e11), (5e-324, 0)] * 6
    ]
    quick = [finish(best_line(data)).right for data in sets]
    monkeypatch.setattr("perceptron_gui.core.analysis.best_line._ceiling", lambda *_: 10**6)
    assert quick == [finish(best_line(data)).right for data in sets]


def test_edges():
    assert finish(best_line(XOR)).right == 3
    assert finish(best_line(Dataset([], []))).right == 0
    assert finish(best_line(Dataset([[0, 0], [0, 0]], [0, 1]), fixed_bias=0)).right == 0
    assert finish(best_line(cloud(3, 10, 3))) is None
    assert finish(best_line(cloud(3, MAX_BEST_LINE_POINTS + 1, 2))) is None
