"""The trainer, through Python. Our times include building the Dataset and reading the exact weights."""

import functools
import subprocess
import sys
import tempfile
import time
import warnings
from pathlib import Path

import numpy as np
from sklearn.linear_model import Perceptron, SGDRegressor
from sklearn.neural_network import MLPClassifier

from perceptron_gui import Dataset, train
from perceptron_gui.core.analysis.many_runs import RunSet
from perceptron_gui.core.jobs import finish
from perceptron_gui.core.settings.settings import DEFAULTS
from tests.benchmarks.points import awkward, overlapping, separable
from tests.benchmarks.timing import FRAME, Row, seconds

warnings.simplefilter("ignore")


def ours(data, **settings):
    return seconds(lambda: train(Dataset(data.X, data.y), **settings).weights)


def fit(data, epochs, **more):
    return Perceptron(**{"max_iter": epochs, "tol": None, "shuffle": False} | more).fit(data.X, data.y)


def plain_loop(data, epochs):
    X, w = np.column_stack([np.ones(len(data)), data.X]), np.zeros(data.dimension + 1)
    for _ in range(epochs):
        for x, y in zip(X, data.y.tolist(), strict=True):
            if y * np.dot(w, x) <= 0:
                w += y * x


def score_each_step(data, steps):
    model = Perceptron()
    for step in range(steps):
        model.partial_fit(data.X[[step]], data.y[[step]], classes=[-1, 1]).score(data.X, data.y)


def kernel_loop(data, epochs):
    votes = np.zeros(len(data))
    for _ in range(epochs):
        for i, x in enumerate(data.X):
            if data.y[i] * (votes @ (1 + np.exp(-((data.X - x) ** 2).sum(axis=1)))) <= 0:
                votes[i] += data.y[i]


def beside_loop(name, data, epochs):
    mine = ours(data, max_epochs=epochs)
    yield Row(
        f"`train`, {name}, {epochs} epochs",
        mine,
        "`np.dot` loop",
        seconds(lambda: plain_loop(data, epochs), 3),
        2,
    )
    return mine


def adaline_loop(data, epochs, eta):
    X, w = np.column_stack([np.ones(len(data)), data.X]), np.zeros(data.dimension + 1)
    for _ in range(epochs):
        for x, y in zip(X, data.y.tolist(), strict=True):
            w += eta * (y - np.dot(w, x)) * x


def batch_loop(data, epochs):
    Z, w = np.column_stack([np.ones(len(data)), data.X]) * data.y[:, None], np.zeros(data.dimension + 1)
    for _ in range(epochs):
        w += sum(z for z in Z if np.dot(w, z) <= 0)


def other_rules():
    for count, epochs in ((100, 1000), (10_000, 10)):
        data = overlapping(count)
        size, plain = f"{count:,} points, {epochs} epochs", functools.partial(plain_loop, data, epochs)
        mine = ours(data, rule="adaline", eta=1e-4, max_epochs=epochs)
        yield Row(
            f"Adaline, {size}",
            mine,
            "`np.dot` loop",
            seconds(functools.partial(adaline_loop, data, epochs, 1e-4), 3),
            2,
        )
        peer = SGDRegressor(
            penalty=None, learning_rate="constant", eta0=1e-4, max_iter=epochs, tol=None, shuffle=False
        )
        yield Row("the same", mine, "scikit-learn", seconds(functools.partial(peer.fit, data.X, data.y)))
        yield Row(
            f"Margin 0.5, {size}",
            ours(data, margin=0.5, max_epochs=epochs),
            "`np.dot` loop",
            seconds(plain, 3),
            2,
        )
        mine = ours(data, batch=True, max_epochs=epochs)
        yield Row(
            f"Batch perceptron, {size}",
            mine,
            "`np.dot` loop",
            seconds(functools.partial(batch_loop, data, epochs), 3),
            2,
        )


def short_decimals():
    for count, epochs in ((1000, 50), (10_000, 20), (100_000, 5)):
        data = overlapping(count, 60, seed=21)
        name = f"{count:,} points, 60 features of four decimal places"
        yield from beside_loop(name, Dataset(data.X.round(4), data.y), epochs)


def shuffled_runs(name, data, epochs, target):
    variants = [DEFAULTS.changed(order="shuffle", seed=seed, max_epochs=epochs) for seed in range(1000)]
    finish((batch := RunSet(data, variants)).run())
    mine = seconds(lambda: finish(RunSet(data, variants).run()), 3, warm=False)
    taken = [min(epochs, result.epochs + 1) for result in batch.results]
    theirs = seconds(
        lambda: [fit(data, count, shuffle=True, random_state=seed) for seed, count in enumerate(taken)], 3
    )
    return Row(f"1,000 shuffled runs, {name}", mine, "scikit-learn", theirs, target)


def score_each_update(run, most=500):
    """The time to score every point after every update in floats, from that for the first few."""
    data, updates = run.last.data, range(1, min(most, run.updates) + 1)
    Z = np.column_stack([np.ones(len(data)), data.X]) * data.y[:, None]
    path = [run.at(run.step_of(update)).weights for update in updates]
    return seconds(lambda: [np.count_nonzero(Z @ w > 0) for w in path], 3) * run.updates / len(path)


def accuracies():
    for count, features in ((10_000, 2), (100_000, 2), (100_000, 10)):
        run = train(overlapping(count, features, seed=22), max_epochs=2)
        yield Row(
            f"`run.accuracies`, {count:,} overlapping points, {features} features, 2 epochs",
            seconds(lambda run=run: run.accuracies, 1, warm=False),
            "a product for each update",
            score_each_update(run),
            1,
        )


def time_to_warning(data):
    """From starting `train` on a table until it says that the run can never converge."""
    with tempfile.TemporaryDirectory() as folder:
        np.savetxt(table := Path(folder, "points.csv"), np.column_stack([data.X, data.y]), "%.17g", ",")
        command, begin = [sys.executable, "-m", "perceptron_gui", "train", table], time.perf_counter()
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
            said, taken = process.stderr.readline(), time.perf_counter() - begin
            process.kill()
    assert b"never converge" in said, said
    return taken


def rows():
    for gap in (0.02, 0.0005):
        data = separable(1_000_000, gap=gap)
        epochs = train(data).steps // len(data)
        what = f"`train`, 1,000,000 separable points, gap {gap}, {epochs} epochs"
        yield Row(
            what, ours(data), "scikit-learn", seconds(lambda data=data, epochs=epochs: fit(data, epochs)), 2
        )
    for count, epochs in ((100, 1000), (1000, 100), (10_000, 20), (100_000, 10)):
        data = overlapping(count)
        mine = yield from beside_loop(f"{count:,} overlapping points", data, epochs)
        yield Row(
            "the same", mine, "scikit-learn", seconds(lambda data=data, epochs=epochs: fit(data, epochs))
        )
    for name, data in awkward(10_000).items():
        yield from beside_loop(f"10,000 points, {name}", data, 20)

    yield from short_decimals()
    for count in (10_000, 100_000):
        what = f"The `train` command says that no plane exists, {count:,} points, 10 features"
        yield Row(what, time_to_warning(overlapping(count, 10, seed=23)), "the limit", 5, 1)

    yield from other_rules()

    data = overlapping(1000)
    mine = seconds(lambda: train(Dataset(data.X, data.y), max_epochs=1).accuracies)
    theirs = seconds(lambda: score_each_step(data, 1000), 1)
    yield Row("Accuracy after each step, 1,000 points", mine, "`partial_fit` and `score`", theirs, 100)
    yield from accuracies()

    run, times = train(data, max_epochs=5200, order="shuffle"), []
    for step in np.random.RandomState(0).randint(run.steps, size=200):
        begin = time.perf_counter()
        frame = run.at(step)
        assert frame.last_step
        assert frame.wrong_count
        times.append(time.perf_counter() - begin)
    yield Row(f"Slowest of 200 seeks, {run.updates:,} updates", max(times), "one frame", FRAME, 1)

    yield shuffled_runs("100 separable points", separable(100, gap=0.05), 1000, 2)
    for count, epochs, target in ((100, 20, 3), (100, 200, None), (1000, 20, None)):
        name = f"{count:,} overlapping points, {epochs} epochs"
        yield shuffled_runs(name, overlapping(count, seed=24), epochs, target)

    for count in (200, 2000):
        data = overlapping(count)
        mine, theirs = (
            ours(data, model="kernel", max_epochs=5),
            seconds(lambda data=data: kernel_loop(data, 5), 1),
        )
        yield Row(f"Kernel, {count:,} points, 5 epochs", mine, "numpy loop", theirs)
        peer = MLPClassifier(
            (4,), "logistic", solver="sgd", batch_size=1, max_iter=5, momentum=0, shuffle=False
        )
        theirs = seconds(lambda data=data, peer=peer: peer.fit(data.X, data.y), 1)
        yield Row(
            f"Network, {count:,} points, 5 epochs",
            ours(data, model="network", max_epochs=5),
            "scikit-learn",
            theirs,
        )
