"""Whole-number sums, runs in lockstep and counting by boxes all give what a pencil gives."""

import itertools
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

from perceptron_gui import Dataset, train
from perceptron_gui.core.analysis.many_runs import RunSet
from perceptron_gui.core.data.signed_points import SignedPoints
from perceptron_gui.core.jobs import finish
from perceptron_gui.core.rules import RULES
from perceptron_gui.core.rules.perceptron import Perceptron
from perceptron_gui.core.settings.settings import DEFAULTS
from perceptron_gui.core.training.experiment import Experiment
from perceptron_gui.core.training.lockstep import Lockstep
from perceptron_gui.core.training.run import Run
from tests.pencil import by_hand, inputs, prediction

VALUES = {
    "whole": [-2, -1, 0, 1, 2],
    "tenths": [-0.3, -0.1, 0, 0.1, 0.2, 0.7],
    "four places": np.random.RandomState(0).normal(size=99).round(4),
    "long but short": [-999_999.999999, 0.000001, 123_456.654321, 1_000_000],
    "too long for whole numbers": [-999_999_999.99999, 0.00001, 5],
    "thirds": [-2 / 3, -1 / 3, 0, 1 / 3, 1],
    "near ties": [0, 0.1, 0.2, 0.3, 0.1 + 0.2, -0.3, 1, 1.000000000001],
    "wild": [0, 1, 1e12, -1e12, 1e-9, 1e-200, 5e-324],
    "17 digits": np.random.RandomState(0).normal(size=99),
}
TIES = ["mistake", "positive", "negative", "skip"]
each_kind = pytest.mark.parametrize("kind", VALUES)


def problem(kind, seed, count, features):
    random = np.random.RandomState([seed, list(VALUES).index(kind)])
    X = random.choice(VALUES[kind], (count, features)).astype(float)
    noise = random.choice([0, 0.3])
    y = np.where((X[:, 0] > np.median(X[:, 0])) ^ (random.rand(count) < noise), 1, -1)
    chosen = {
        "eta": [1, 0.1, 1 / 3][random.randint(3)],
        "tie": TIES[seed % 4],
        "bias": bool(random.randint(4)),
        "start": random.choice(VALUES[kind], features + 1).tolist() if seed % 2 else None,
    }
    return X.tolist(), y.tolist(), chosen


def fractions(classifier):
    return [Fraction(w) for w in classifier.exact]


@each_kind
@pytest.mark.parametrize("lift", [None, "radius", "quadratic"])
@pytest.mark.parametrize("most", [1, 1000, 10**5, 10**12, Decimal("0.5")])
def test_sums_of_points_are_exact(kind, lift, most):
    X, y, _ = problem(kind, 0, 40, 5)
    times = {row: most * (1 if row % 5 else -1) for row in range(40)}
    z = [
        [label * value * Fraction(times[row]) for value in inputs(X[row], lift)]
        for row, label in enumerate(y)
    ]
    total = SignedPoints(Dataset(X, y), lift).total(times)
    assert list(map(Fraction, total)) == [sum(column) for column in zip(*z, strict=True)]


@each_kind
@pytest.mark.parametrize("seed", range(2))
def test_runs_on_many_features_match_a_pencil(kind, seed):
    X, _, chosen = problem(kind, seed, 80, 12)
    y = [1, -1] * 40
    chosen |= {"order": ["cyclic", "shuffle"][seed], "max_epochs": 35}
    history, _, outcome, _ = by_hand(X, y, **chosen)
    run = train(Dataset(X, y), **chosen)
    assert (run.outcome, run.steps) == (outcome, len(history) - 1)
    for step in range(run.steps, 0, -97):
        assert fractions(run.at(step).classifier) == history[step]
    assert run.averaged.tolist() == [float(sum(w) / len(w)) for w in zip(*history[1:], strict=True)]


@pytest.fixture
def endings(monkeypatch):
    """How many runs each group in lockstep took to their ends."""
    counts, run = [], Lockstep.run

    def counted(self):
        found = yield from run(self)
        counts.append(len(found))
        return found

    monkeypatch.setattr(Lockstep, "run", counted)
    return counts


def many_runs(data, count=30, **chosen):
    variants = [DEFAULTS.changed(**{"order": "shuffle"} | chosen, seed=seed) for seed in range(count)]
    finish((run_set := RunSet(data, variants)).run())
    assert [result.settings for result in run_set.results] == variants
    return run_set.results


def assert_as_alone(data, results):
    for result in results:
        run = Run(Experiment.of(data, result.settings))
        expected = run.outcome == "converged", run.updates, run.epochs, run.last.classifier.exact
        assert (result.converged, result.updates, result.epochs, result.classifier.exact) == expected


@each_kind
@pytest.mark.parametrize("seed", range(8))
def test_runs_in_lockstep_match_a_pencil(kind, seed, endings):
    X, y, chosen = problem(kind, seed, 9, 2)
    chosen |= {"max_epochs": 6, "lift": "product" if seed == 4 else None}
    results = many_runs(Dataset(X, y), **chosen)
    assert endings[0] > 10
    assert_as_alone(Dataset(X, y), results)
    for result in results:
        history, _, outcome, _ = by_hand(X, y, order="shuffle", seed=result.settings.seed, **chosen)
        assert (fractions(result.classifier), result.converged) == (history[-1], outcome == "converged")


@each_kind
@pytest.mark.parametrize("chosen", [{"margin": 0.3, "eta": 0.1}, {"margin": 1}, {"textbook": "mitchell"}, {}])
def test_long_runs_in_lockstep_are_those_of_train(kind, chosen, endings):
    data = Dataset(*problem(kind, 1, 40, 3)[:2])
    assert_as_alone(data, many_runs(data, 24, max_epochs=25, **chosen))
    assert endings


@pytest.mark.parametrize(
    "chosen",
    [{"holdout": 0.3}, {"start": "random"}, {"order": "random"}, {"rule": "adaline"}, {"batch": True}],
)
def test_other_runs_go_one_at_a_time(chosen, endings):
    data = Dataset(*problem("tenths", 1, 12, 2)[:2])
    assert_as_alone(data, many_runs(data, max_epochs=5, **chosen))
    assert not endings


def test_a_group_takes_in_only_runs_that_differ_by_their_seeds():
    data = Dataset(*problem("tenths", 1, 12, 2)[:2])
    choices = itertools.product((1, 0.5), (3, 4), range(20))
    variants = [
        DEFAULTS.changed(order="shuffle", eta=eta, max_epochs=most, seed=s) for eta, most, s in choices
    ]
    finish((run_set := RunSet(data, variants)).run())
    assert_as_alone(data, run_set.results)


class Doubling(Perceptron):
    def gain(self, y, s, x):
        return super().gain(y, s, x) * (2 if y * s < -5.5 and x[0] else 1)


def test_a_rule_with_other_gains_still_runs_as_written(monkeypatch, endings):
    monkeypatch.setitem(RULES, "perceptron", Doubling)
    data = Dataset(np.random.RandomState(3).randint(-2, 3, (8, 2)), [1, -1] * 4)
    assert_as_alone(data, many_runs(data, 200, max_epochs=2))
    assert 0 in endings


@pytest.fixture
def small_boxes(monkeypatch):
    monkeypatch.setattr("perceptron_gui.core.data.counting._LEAF", 3)
    monkeypatch.setattr("perceptron_gui.core.data.counting._PLANES_AT_ONCE", 7)
    monkeypatch.setattr("perceptron_gui.core.models.learner.Learner.sets_per_slice", 2)
    monkeypatch.setattr("perceptron_gui.core.models.linear.online_learner._VALUES_AT_ONCE", 150)
    monkeypatch.setattr("perceptron_gui.core.models.linear.exact_weights._VALUES_AN_INTERVAL", 1)


@each_kind
@pytest.mark.parametrize("seed", range(8))
@pytest.mark.usefixtures("small_boxes")
def test_counting_by_boxes_matches_a_pencil(kind, seed):
    X, y, chosen = problem(kind, seed, 30, 1 + seed % 3)
    history, points = by_hand(X, y, max_epochs=6, **chosen)[0], list(map(inputs, X))
    right = {
        w: sum(prediction(w, point, chosen["tie"]) == label for point, label in zip(points, y, strict=True))
        for w in set(map(tuple, history))
    }
    expected = [right[tuple(w)] / len(y) for w in history]
    run = train(Dataset(X, y), max_epochs=6, **chosen)
    assert run.accuracies.tolist() == expected
    assert run.pocket.step == expected.index(max(expected))


@pytest.mark.parametrize("decimals", [0, 17])
@pytest.mark.parametrize("rule", ["perceptron", "adaline", "doubling"])
def test_accuracies_on_many_points_are_those_of_each_frame(monkeypatch, rule, decimals):
    monkeypatch.setitem(RULES, "doubling", Doubling)
    random = np.random.RandomState(0)
    X = (3 * random.normal(size=(3000, 2))).round(decimals)
    run = train(Dataset(X, X.sum(axis=1) > 2 * random.normal(size=3000)), rule=rule, max_epochs=2)
    assert run.accuracies[::13].tolist() == [run.at(step).accuracy for step in range(0, run.steps + 1, 13)]


def test_progress_aims_at_the_limit_that_ends_the_run(monkeypatch):
    monkeypatch.setattr("perceptron_gui.core.training.trainer.MAX_UPDATES", 2000)
    data = Dataset(np.random.RandomState(0).normal(size=(100, 2)), [1, -1] * 50)
    shares = list(Run(Experiment.of(data, DEFAULTS)).grow())
    assert shares == sorted(shares)
    assert (shares[len(shares) // 4] > 0.15, shares[-1]) == (True, 1)
