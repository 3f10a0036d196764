import itertools

import numpy as np
import pytest

from perceptron_gui.core.analysis.separability.verdict import decide
from perceptron_gui.core.analysis.single_edits import MAX_FIX_POINTS, Fixes, breaking_region, single_fixes
from perceptron_gui.core.api import separability
from perceptron_gui.core.data.dataset import Dataset
from perceptron_gui.core.jobs import finish
from tests.core.analysis.pencil import THREE_POINTS, XOR, cloud, tied_sets

BOX = (-3.0, -4.0, 5.0, 3.0)


def inside(polygon, point):
    edges, offsets = np.roll(polygon, -1, axis=0) - polygon, point - polygon
    turns = edges[:, 0] * offsets[:, 1] - edges[:, 1] * offsets[:, 0]
    return (turns.min() > -1e-12 or turns.max() < 1e-12) and np.abs(turns).max() > 1e-12


def test_fixes_agree_with_trying_every_row():
    for data, fixed_bias in zip(tied_sets(1, 60), itertools.cycle([None, 0, 1])):
        verdict = finish(decide(data, fixed_bias=fixed_bias))
        if not verdict.separable:
            rows = range(len(data))
            flips, removals = (
                [row for row in rows if finish(decide(edit([row]), fixed_bias=fixed_bias)).separable]
                for edit in (data.flipped, data.without)
            )
            assert finish(single_fixes(verdict)) == Fixes(flips, removals)


def test_fixes_at_the_edges():
    assert finish(single_fixes(separability(THREE_POINTS))) == Fixes([], [])
    assert finish(single_fixes(separability(cloud(2, MAX_FIX_POINTS + 1, 2, noise=1)))) is None


@pytest.mark.parametrize("fixed_bias", [None, 0, 2, -2])
def test_the_region_is_where_a_point_breaks_the_set(fixed_bias):
    random = np.random.RandomState(3)
    broken = 0
    for data in tied_sets(3, 120, most_features=2):
        verdict = finish(decide(data, fixed_bias=fixed_bias))
        if data.dimension == 2 and verdict.separable:
            for label in (1, -1):
                region = breaking_region(verdict, label, BOX)
                for point in random.uniform(BOX[:2], BOX[2:], (6, 2)):
                    breaks = not finish(decide(data.added([point], [label]), fixed_bias=fixed_bias)).separable
                    assert any(inside(polygon, point) for polygon in region) == breaks
                    broken += breaks
    assert broken > 10


def test_the_region_of_three_corners_of_xor():
    (region,) = breaking_region(separability(XOR.without([3])), -1, (-2, -2, 2, 2))
    assert {tuple(corner) for corner in region.round(9).tolist()} == {(0, 1), (1, 0), (2, 0), (2, 2), (0, 2)}


def test_no_region():
    for verdict in (separability(XOR), separability(XOR, lift="product"), finish(decide(Dataset([], [])))):
        assert breaking_region(verdict, 1, BOX) == []
