import math
from collections import Counter
from decimal import MIN_EMIN, Context, Decimal, localcontext

import numpy as np
import pytest

from perceptron_gui import Dataset, InputError, train
from perceptron_gui.core.settings.settings import DEFAULTS
from perceptron_gui.core.training.experiment import Experiment
from perceptron_gui.core.training.run import Run

XOR = Dataset([[0, 0], [0, 1], [1, 0], [1, 1]], [-1, 1, 1, -1])


def cloud(seed, n=30):
    random = np.random.RandomState(seed)
    X = random.normal(size=(n, 2)).round(2)
    return Dataset(X, (X[:, 0] * X[:, 1] > 0))


@pytest.mark.parametrize("kernel", ["rbf", "polynomial"])
@pytest.mark.parametrize("seed", range(4))
def test_the_kernel_perceptron_matches_a_plain_loop(kernel, seed):
    data = cloud(seed)

    def K(a, b):
        return math.exp(-sum((a - b) ** 2)) if kernel == "rbf" else (1 + a @ b) ** 2

    run = train(data, model="kernel", kernel=kernel, max_epochs=6)
    votes = np.zeros(len(data))
    for step in range(run.steps):
        i = step % len(data)
        if data.y[i] * sum(v * (1 + K(x, data.X[i])) for v, x in zip(votes, data.X, strict=True)) <= 0:
            votes[i] += data.y[i]
        assert run.at(step + 1).weights.tolist() == [votes.sum(), *votes]
    assert (run.predict(data.X) != data.y).tolist() == run.last.wrong.tolist()
    assert run.last.classifier.emphasis(data).tolist() == np.abs(votes).tolist()


def test_the_kernel_has_a_stated_limit():
    with pytest.raises(InputError, match="at most 2,000 points"):
        train(cloud(0, 2001), model="kernel")


@pytest.mark.parametrize("data", [XOR, Dataset(2 * XOR.X - 1, XOR.y), Dataset(2 * XOR.X + 1, XOR.y)])
def test_the_network_solves_xor_and_stops_at_once(data):
    runs = [train(data, model="network", seed=seed) for seed in range(20)]
    solved = [run for run in runs if run.outcome == "converged"]
    assert len(solved) >= 19
    for run in solved:
        assert run.predict(data.X).tolist() == data.y.tolist()
        assert run.accuracies[:-1].max(initial=0) < 1


def test_a_network_step_goes_down_the_gradient_of_the_loss():
    data = cloud(1)
    run = train(data, model="network", hidden=3, scale_inputs=False, eta=0.5, max_epochs=4)

    def loss(weights, x, y):
        output, units = weights[:4], weights[4:].reshape(3, 3)
        h = 1 / (1 + np.exp(-(units[:, 0] + units[:, 1:] @ x)))
        return math.log1p(math.exp(-y * (output[0] + output[1:] @ h)))

    for step in (70, 3, 100, 63):
        w, x, y = run.at(step).weights, data.X[step % 30], data.y[step % 30]
        slope = [(loss(w + nudge, x, y) - loss(w - nudge, x, y)) / 2e-6 for nudge in 1e-6 * np.eye(len(w))]
        np.testing.assert_allclose(run.at(step + 1).weights, w - 0.5 * np.array(slope), atol=1e-7)


@pytest.mark.parametrize("model", ["kernel", "network"])
def test_an_edit_carries_the_boundary_over(model):
    data = cloud(2)
    before = Run(Experiment.of(data, DEFAULTS.changed(model=model, max_epochs=5)))
    after = Run(before.experiment.edited(20, data.without([0, 1]).moved([0], [[3, 3]])))
    probes = cloud(3).X
    np.testing.assert_allclose(
        after.at(20).classifier.scores(probes), before.at(20).classifier.scores(probes)
    )
    assert (after.last.predict(after.last.data.X) != after.last.data.y).tolist() == after.last.wrong.tolist()


@pytest.mark.parametrize("eta", [1, 0.1, 1e-300])
@pytest.mark.parametrize("kernel", ["rbf", "polynomial"])
@pytest.mark.parametrize("scale", [1e-9, 1, 12, 1e9])
def test_rings_and_predictions_agree_where_scores_underflow(eta, kernel, scale):
    data = Dataset(scale * cloud(4).X, cloud(4).y)
    run = train(data, model="kernel", kernel=kernel, eta=eta, bias=False, max_epochs=2)
    for frame in map(run.at, range(run.steps)):
        assert frame.wrong.tolist() == (frame.predict(data.X) != data.y).tolist()


def rbf_sign(centres, votes, bias, x):
    """In 60 digits, with no limit on the exponent, after equal distances have cancelled."""
    tally = Counter({Decimal(0): bias})
    with localcontext(Context(prec=60, Emin=MIN_EMIN)):
        for centre, vote in zip(centres.tolist(), votes, strict=True):
            tally[
                sum((Decimal(repr(a)) - Decimal(repr(b))) ** 2 for a, b in zip(centre, x, strict=True))
            ] += vote
        return int(sum(int(vote) * (-distance).exp() for distance, vote in tally.items()).compare(0))


@pytest.mark.parametrize("bias", [True, False])
@pytest.mark.parametrize("scale", [1e-7, 7, 40, 30_000])
def test_an_rbf_score_keeps_its_sign_however_small_it_is(bias, scale):
    random = np.random.RandomState(5)
    X = (random.randint(-4, 5, (60, 2)) * scale).round(9)
    data, probes = Dataset(X[:25], X[:25].sum(axis=1) > 0), X[25:]
    run, votes = train(data, model="kernel", bias=bias, max_epochs=2), np.zeros(25)
    for step in range(run.steps):
        i = step % 25
        if rbf_sign(data.X, votes, votes.sum() * bias, X[i].tolist()) != data.y[i]:
            votes[i] += data.y[i]
        assert run.at(step + 1).weights[1:].tolist() == votes.tolist()
    assert run.predict(probes).tolist() == [
        rbf_sign(data.X, votes, votes.sum() * bias, x) for x in probes.tolist()
    ]


@pytest.mark.parametrize("features", [2, 40])
def test_the_network_does_not_depend_on_units_of_measure(features):
    random = np.random.RandomState(0)
    y = np.repeat([-1, 1], 40)
    X = random.normal(size=(80, features)) + 2 * y[:, None] / features**0.5
    plain, measured = (
        train(Dataset(points, y), model="network", max_epochs=150)
        for points in (X, X * np.resize([7, 9000], features) + np.resize([170, 50_000], features))
    )
    assert measured.accuracy == plain.accuracy > 0.95
    w, raw = measured.weights, measured.last.data.X
    units = w[5:].reshape(4, -1)
    scores = w[0] + (0.5 + 0.5 * np.tanh((units[:, 0] + raw @ units[:, 1:].T) / 2)) @ w[1:5]
    assert np.sign(scores).tolist() == measured.predict(raw).tolist()
