import collections
import decimal
import itertools
import re
import subprocess
import sys

import numpy as np
import pytest

from perceptron_gui.core.analysis.separability.lp import Proposal
from perceptron_gui.core.analysis.separability.verdict import decide
from perceptron_gui.core.api import separability
from perceptron_gui.core.data.dataset import Dataset
from perceptron_gui.core.errors import InputError
from perceptron_gui.core.jobs import finish
from perceptron_gui.core.teaching.truth_tables import truth_tables
from tests.core.analysis.pencil import LIFTS, THREE_POINTS, XOR, check, cloud, tied_sets


def kinds_of_table(inputs):
    """One table of each kind, and their number: swapping or negating inputs changes no verdict."""
    corners = np.array(list(itertools.product((0, 1), repeat=inputs)))
    tables = np.arange(2 ** len(corners))
    bits = tables[:, None] >> np.arange(len(corners)) & 1
    powers = 2 ** np.arange(inputs)[::-1]
    moves = [
        (corners[:, order] ^ flip) @ powers
        for order in itertools.permutations(range(inputs))
        for flip in corners
    ]
    least = tables
    for move in moves:
        least = np.minimum(least, bits @ 2**move)
    return [(Dataset(corners, bits[table]), n) for table, n in collections.Counter(least.tolist()).items()]


@pytest.mark.parametrize(("inputs", "expected"), [(2, 14), (3, 104), (4, 1882)])
def test_counts_of_threshold_functions(inputs, expected):
    assert sum(n for data, n in kinds_of_table(inputs) if separability(data).separable) == expected


@pytest.mark.parametrize(("count", "expected"), [(4, 14), (5, 22), (6, 32), (8, 58)])
def test_covers_counts(count, expected):
    X = np.random.RandomState(count).randn(count, 2)
    labellings = itertools.product((0, 1), repeat=count)
    assert sum(separability(Dataset(X, y)).separable for y in labellings) == expected


def test_gallery():
    tables = {table.name: table for table in truth_tables()}
    assert len(tables) == 16
    assert [name for name, table in tables.items() if not table.separable] == ["XOR", "XNOR"]
    for name, table in tables.items():
        spelled = {"XOR": "A != B", "XNOR": "A == B", "NAND": "NOT (A AND B)", "NOR": "NOT (A OR B)"}
        spelled |= {"AND": "A AND B", "OR": "A OR B", "TRUE": "1", "FALSE": "0"}
        for (a, b), y in zip(table.data.X, table.data.y, strict=True):
            formula = spelled.get(name, name)
            formula = re.sub(r"\bB\b", str(b), re.sub(r"\bA\b", str(a), formula)).lower()
            assert bool(eval(formula)) == (y > 0)


@pytest.mark.parametrize(
    ("X", "witness"),
    [
        ([[0, 0], [2, 2], [1, 1.000000000001], [0, 2]], None),
        ([[0.1, 0.1], [0.3, 0.7], [0.2, 0.4], [0, 2]], [0, 1, 2]),
        ([[0, 0], [2, 2], [1, 0.9999999999999999], [0, 2]], [0, 1, 2, 3]),
        ([[-1e12, 0], [1e12, 0], [0, 5e-324], [0, 1e12]], None),
        ([[-1e12, 0], [1e12, 0], [0, -5e-324], [0, 1e12]], [0, 1, 2, 3]),
    ],
)
def test_near_degenerate_sets(X, witness):
    verdict = separability(Dataset(X, [0, 0, 1, 1]))
    assert verdict.witness == witness
    assert (verdict.margin is None) == (verdict.bound is None) == (witness is not None)
    check(verdict)


@pytest.mark.parametrize("fixed_bias", [None, 0, 0.3, -2])
def test_every_certificate_on_grids(fixed_bias):
    verdicts = [finish(decide(data, fixed_bias=fixed_bias)) for data in tied_sets(1, 200)]
    assert 30 < sum(verdict.separable for verdict in verdicts) < 170
    for verdict in verdicts:
        check(verdict)


@pytest.mark.parametrize("lift", [lift for lift in LIFTS if lift])
def test_every_certificate_with_a_lift(lift):
    for data, fixed_bias in zip(tied_sets(2, 60, most_points=16), itertools.cycle([None, 0, 1])):
        if data.dimension > 1:
            check(finish(decide(data, fixed_bias=fixed_bias, lift=lift)))


@pytest.mark.parametrize("suspects", [[], [0]])
def test_a_useless_proposal_changes_no_verdict(monkeypatch, suspects):
    def useless(constraints, rows):
        yield
        return Proposal(None, suspects)

    monkeypatch.setattr("perceptron_gui.core.analysis.separability.verdict.propose", useless)
    for data, fixed_bias in zip(tied_sets(3, 200, most_points=14), itertools.cycle([None, 0, 1, -1])):
        check(finish(decide(data, fixed_bias=fixed_bias)))


def test_wild_scales_and_nudged_ties():
    random = np.random.RandomState(4)
    for data, fixed_bias in zip(tied_sets(4, 150), itertools.cycle([None, None, 0, 1e-9])):
        X = data.X * 10.0 ** random.choice([-300, -40, -8, 0, 11], data.dimension)
        X = np.nextafter(X, X + random.randint(-1, 2, X.shape))
        check(finish(decide(Dataset(X, data.y), fixed_bias=fixed_bias)))


@pytest.mark.parametrize(("count", "features"), [(250, 60), (330, 110)])
@pytest.mark.parametrize("noise", [0, 30])
def test_many_features(count, features, noise):
    verdict = separability(cloud(5, count, features, noise))
    assert verdict.separable == (not noise)
    check(verdict, minimal=False)


def test_a_column_that_is_nearly_the_sum_of_two_others():
    data = cloud(6, 100, 10, noise=10)
    check(separability(Dataset(np.column_stack([data.X, data.X[:, 0] + data.X[:, 1]]), data.y)))


def test_one_tie_among_many_points():
    X = np.random.RandomState(7).randint(0, 10, (150_000, 2))
    data = Dataset(X, X.sum(axis=1) > 9)
    weights = np.array(separability(data).weights, dtype=float)
    assert (data.y * (weights[0] + X @ weights[1:]) > 0).all()
    culprit = np.flatnonzero((X == (4, 5)).all(axis=1))[-1]
    witness = separability(data.flipped([culprit])).witness
    assert culprit in witness
    check(separability(data.flipped([culprit]).taken(witness)))


def test_an_outlier_hides_nothing():
    data = cloud(8, 400, 2)
    X = data.X * 1e-9
    X[0] = 1e12
    check(separability(Dataset(X, X[:, 0] + X[:, 1] > 0)))
    check(separability(Dataset(X, data.y)))


def test_any_previous_verdict_is_harmless():
    previous = None
    for data, fixed_bias in zip(tied_sets(9, 400, 2), np.repeat([None, 0, 2, -1] * 10, 10), strict=True):
        previous = finish(decide(data, fixed_bias=fixed_bias, previous=previous))
        check(previous)


def test_a_witness_stays_while_it_holds():
    data = cloud(10, 300, 2, noise=2)
    first = separability(data)
    others = [row for row in range(len(data)) if row not in first.witness]
    edited = data.moved(others, data.X[others] * 3).moved(first.witness[:1], data.X[first.witness[:1]] + 1e-7)
    assert finish(decide(edited, previous=first)).witness == first.witness


def test_small_cases():
    assert separability(THREE_POINTS).weights == (-5, 2, 4)
    assert separability(XOR, lift="product").separable
    assert not separability(Dataset([[1, 0], [2, 0]], [-1, 1]), bias=False).separable
    assert separability(Dataset([[1, 0], [2, 0]], [-1, -1])).weights == (-1, 0, 0)
    for fixed_bias in (None, 0, -2):
        assert finish(decide(Dataset([], []), fixed_bias=fixed_bias)).separable


@pytest.mark.parametrize(
    ("data", "settings"),
    [
        (Dataset([], []), {}),
        ([[0, 1]], {}),
        (XOR, {"lift": "cubic"}),
        (XOR, {"bias": "no"}),
    ],
)
def test_bad_input(data, settings):
    with pytest.raises(InputError):
        separability(data, **settings)


def test_a_paused_job_leaves_the_arithmetic_alone():
    before = decimal.getcontext().prec, np.geterr()
    for _ in decide(Dataset([[0, 0], [2, 2], [1, 1.000000000001], [0, 2]], [0, 0, 1, 1])):
        assert (decimal.getcontext().prec, np.geterr()) == before


def test_the_solver_loads_only_when_needed():
    code = "import sys, perceptron_gui.core.api; sys.exit('highspy' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
