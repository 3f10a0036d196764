import itertools
import math
from decimal import Decimal

import numpy as np
import pytest

from perceptron_gui.core.analysis.max_margin import max_margin_line
from perceptron_gui.core.analysis.novikoff import Obstacle, novikoff
from perceptron_gui.core.analysis.separability.qp import shortest
from perceptron_gui.core.analysis.separability.verdict import decide
from perceptron_gui.core.api import separability
from perceptron_gui.core.data.dataset import Dataset
from perceptron_gui.core.errors import InputError
from perceptron_gui.core.jobs import finish
from perceptron_gui.core.settings.settings import DEFAULTS
from perceptron_gui.core.text.bound_text import bound_formula, most_updates
from perceptron_gui.core.text.notation import notation_of
from tests.core.analysis.pencil import THREE_POINTS, XOR, cloud, dot, reduced, signed, tied_sets


def least_square(z, free_bias):
    """The least ‖w‖² with every z·w ≥ 1, by trying every set of support points in Fractions."""
    found = []
    for size in range(1, len(z[0]) + 1):
        for rows in itertools.combinations(z, size):
            x = [row[free_bias:] for row in rows]
            system = [[dot(a, b) for b in x] + row[:free_bias] + [1] for a, row in zip(x, rows, strict=True)]
            system += [[row[0] for row in rows] + [0, 0]] * free_bias
            solved = reduced(system)
            if len(solved) == len(system) and solved[-1][-2]:
                pulls = [row[-1] for row in solved]
                w = [dot(pulls[:size], column) for column in zip(*x, strict=True)]
                if all(dot(row, pulls[size:] + w) >= 1 for row in z):
                    found.append(dot(w, w))
    return min(found)


def updates_taken(z, eta, weights):
    count = 0
    while wrong := [row for row in z if dot(row, weights) <= 0]:
        weights = [w + eta * value for w, value in zip(weights, wrong[0], strict=True)]
        count += 1
    return count


def test_three_points():
    verdict = separability(THREE_POINTS)
    widest, bound = finish(max_margin_line(verdict)), finish(novikoff(verdict))
    assert (widest.weights, widest.support) == ((-5, 2, 4), [0, 1, 2])
    assert verdict.margin == pytest.approx(20**-0.5)
    assert verdict.bound == 225
    assert bound_formula(bound, notation_of(DEFAULTS)) == "(R/γ)² = 225, as R/γ ≈ 2.236 / 0.1491"
    assert (bound.ceiling.radius**2, bound.gamma**-2) == pytest.approx((5, 45))


@pytest.mark.parametrize(("scales", "offset"), [(1, 0), ((1e9, 1e-9), 0), (1, 1e9), (1e-30, 0)])
@pytest.mark.parametrize("bias", [True, False])
def test_agrees_with_trying_every_support(scales, offset, bias):
    widest = bound = None
    for data in tied_sets(11, 60, most_features=2, most_points=6):
        data = Dataset(data.X * scales + offset, data.y)
        verdict = separability(data, bias=bias)
        if not verdict.separable:
            continue
        z = [row[not bias :] for row in signed(data)]
        bound = finish(novikoff(verdict, previous=bound))
        expected = max(dot(row, row) for row in z) * least_square(z, False)
        assert float(bound.updates) == pytest.approx(float(expected), rel=1e-8)
        if len(set(data.y)) == 2 or not bias:
            widest = finish(max_margin_line(verdict, widest))
            assert widest.margin == pytest.approx(least_square(z, bias) ** -0.5, rel=1e-8, abs=0)


@pytest.mark.parametrize("spread", [0, 3])
def test_many_features_meet_the_conditions_for_an_optimum(spread):
    data = cloud(12, 200, 40)
    data = Dataset(data.X * np.logspace(-spread, spread, 40), data.y)
    widest = finish(max_margin_line(separability(data)))
    z = np.column_stack([data.y, data.X * data.y[:, None]])
    assert (z @ widest.weights).min() > 1 - 1e-7
    assert z[widest.support] @ widest.weights == pytest.approx(1)
    pulls = np.linalg.lstsq(z[widest.support].T, [0, *widest.weights[1:]])[0]
    assert pulls.min() > 0
    assert pulls.sum() == pytest.approx(widest.margin**-2)


@pytest.mark.parametrize("seed", range(8))
def test_badly_scaled_features_meet_the_conditions_for_an_optimum_in_fractions(seed):
    data, random = cloud(seed, 12 + 10 * seed, 10), np.random.RandomState(seed)
    X = data.X + 1e7 if seed == 7 else data.X * 10 ** random.uniform(-11, 11, 10)
    data = Dataset(X, data.y)
    widest, z = finish(max_margin_line(separability(data))), signed(data)
    rows = [z[row] for row in widest.support]
    system = [[dot(a[1:], b[1:]) for b in rows] + [a[0], 1] for a in rows] + [[a[0] for a in rows] + [0, 0]]
    *pulls, bias = (row[-1] for row in reduced(system))
    w = [dot(pulls, column) for column in zip(*rows, strict=True)][1:]
    assert min(pulls) > 0
    assert min(dot(row, [bias, *w]) for row in z) == 1
    assert widest.margin == pytest.approx(float(dot(w, w)) ** -0.5, rel=1e-11, abs=0)


@pytest.mark.parametrize("seed", range(20))
def test_a_bad_guess_at_the_basis_does_no_harm(seed):
    data = cloud(seed, 9, 2)
    guess = [[row] for row in np.random.RandomState(seed).randint(9, size=5).tolist()]
    search = finish(shortest(separability(data).constraints, [], 50, Decimal("0.999999999"), guess=guess))
    assert float(dot(search.weights, search.weights)) == pytest.approx(least_square(signed(data), False))


def test_every_point_on_an_edge_is_support():
    X = np.random.RandomState(13).randint(0, 10, (80_000, 2))
    widest = finish(max_margin_line(separability(Dataset(X, X.sum(axis=1) > 9))))
    assert widest.weights == (-19, 2, 2)
    assert widest.support == np.flatnonzero(np.isin(X.sum(axis=1), (9, 10))).tolist()


def test_one_class():
    data = Dataset([[3, 4], [6, 8]], [1, 1])
    assert separability(data).margin is None
    assert separability(data).bound == pytest.approx(101 / 26)
    assert separability(data, bias=False).margin == 5
    assert finish(max_margin_line(finish(decide(data, fixed_bias=1)))) is None
    assert finish(max_margin_line(finish(decide(data, fixed_bias=-1)))).margin == 5


def test_a_held_bias_keeps_the_origin_on_its_side():
    data = Dataset([[1, 2], [1, 0]], [1, 0])
    assert finish(max_margin_line(finish(decide(data, fixed_bias=-7)))).weights == (-1, 0, 1)
    assert finish(max_margin_line(finish(decide(data, fixed_bias=7)))).weights == (0, -1, 1)


def test_no_run_takes_more_than_the_bound():
    random = np.random.RandomState(14)
    for data, bias in zip(tied_sets(14, 80), itertools.cycle([True, False])):
        verdict = separability(data, bias=bias)
        if verdict.separable and verdict.bound < 500:
            start, eta = random.randint(-5, 6, data.dimension + 1).tolist(), int(random.randint(1, 4))
            z = [row[not bias :] for row in signed(data)]
            bound = finish(novikoff(verdict, eta=eta, start=start))
            assert updates_taken(z, eta, start[not bias :]) <= float(bound.updates)


def test_the_general_form_solves_its_inequality():
    bound = finish(novikoff(separability(THREE_POINTS), eta=0.1, start=(5, 1, 1)))
    k = float(bound.updates)
    assert (-19 + 0.1 * k) / math.sqrt(45) == pytest.approx(math.sqrt(27 + 0.05 * k))
    assert bound.floor.at(k) == pytest.approx(bound.ceiling.at(k))
    assert str(most_updates(bound, notation_of(DEFAULTS))) == "≈723.1"
    assert finish(novikoff(separability(THREE_POINTS), eta=0.1, start=(-5, 2, 4))).updates == 0


def test_where_the_theorem_does_not_apply():
    assert finish(max_margin_line(separability(XOR))) is None
    assert finish(novikoff(separability(XOR))) is Obstacle.NOT_SEPARABLE
    assert finish(novikoff(finish(decide(THREE_POINTS, fixed_bias=-5)))) is Obstacle.HELD_BIAS
    assert finish(novikoff(finish(decide(Dataset([], []))))) is None


@pytest.mark.parametrize("settings", [{"eta": 0}, {"eta": math.nan}, {"start": (1, 2)}])
def test_bad_settings(settings):
    with pytest.raises(InputError):
        finish(novikoff(separability(THREE_POINTS), **settings))
