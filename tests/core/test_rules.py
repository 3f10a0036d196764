"""The margin, batches, Adaline and the logistic unit, against loops that share no code with the product."""

import ast
import contextlib
import csv
import inspect
import io
import json
import math
from fractions import Fraction
from pathlib import Path
from unittest import mock

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from perceptron_gui import Dataset, InputError, train
from perceptron_gui.core.jobs import finish
from perceptron_gui.core.rules import RULES, Perceptron, Rule
from perceptron_gui.core.settings.settings import DEFAULTS, SPECS
from perceptron_gui.core.text.endings import ending
from perceptron_gui.core.text.notation import notation_of
from perceptron_gui.core.training.run import Run
from perceptron_gui.files.script import write_script
from perceptron_gui.files.solution import write_solution
from tests.pencil import inputs, prediction, shown
from tests.written import lines

KNOWN = json.loads((Path(__file__).parent / "rules.json").read_text("utf-8"))
THREE = Dataset([[0, 1], [2, 0], [1, 1]], [-1, -1, 1])
XOR = Dataset([[0, 0], [0, 1], [1, 0], [1, 1]], [-1, 1, 1, -1])
GAINS = {"adaline": lambda y, s: y - s, "logistic": lambda y, s: (y + 1) / 2 - 1 / (1 + math.exp(-s))}
LOSSES = {
    "adaline": lambda y, s: (y - s) ** 2 / 2,
    "logistic": lambda y, s: math.log1p(math.exp(-y * s)),
}


def loop(points, y, gain, eta, w, epochs, batch=False, bias=True, stops=False):
    """The weights after 0, 1, 2… steps in turn, how many updates there were, and each point's share."""
    history, updates, counts = [w], 0, [0] * len(y)
    for _ in range(epochs):
        pending, before = w, sum(counts)
        for i, x in enumerate(points):
            if g := gain(y[i], sum(a * b for a, b in zip(w, x, strict=True))):
                pending = [
                    a + eta * g * b * (bias or j > 0) for j, (a, b) in enumerate(zip(pending, x, strict=True))
                ]
                counts[i] += 1
                updates += not batch
            if not batch or i == len(y) - 1:
                w = pending
            history.append(w)
        updates += batch and sum(counts) > before
        if stops and sum(counts) == before:
            break
    return history, updates, counts


@st.composite
def problems(draw):
    values = st.sampled_from([0, 1, -1, 2, 0.1, 0.2, 0.3, -0.7, 1 / 3])
    n, d = draw(st.integers(1, 5)), draw(st.integers(1, 3))
    X = draw(st.lists(st.lists(values, min_size=d, max_size=d), min_size=n, max_size=n))
    chosen = {
        "start": draw(st.lists(values, min_size=d + 1, max_size=d + 1)),
        "bias": draw(st.booleans()),
        "batch": draw(st.booleans()),
        "max_epochs": draw(st.integers(1, 12)),
        "lift": draw(st.sampled_from([None, None, "squares"])),
    }
    return X, draw(st.lists(st.sampled_from([-1, 1]), min_size=n, max_size=n)), chosen


def script_result(run, folder):
    finish(write_script(path := folder / "run.py", run))
    with contextlib.redirect_stdout(printed := io.StringIO()):
        exec(path.read_text("utf-8"), {})
    updates, _, weights = printed.getvalue().splitlines()[0].partition(" updates; weights ")
    return int(updates), json.loads(weights)


@pytest.mark.parametrize("known", KNOWN, ids=lambda known: known["name"])
def test_known_runs(known):
    run, expected = train(Dataset(known["X"], known["y"]), **known["settings"]), known["expected"]
    assert (run.updates, run.weights.tolist()) == (
        expected["updates"],
        pytest.approx(expected["weights"], abs=1e-8),
    )
    for update, weights in enumerate(expected.get("weights_after_each_update", []), 1):
        assert run.at(run.step_of(update)).weights == pytest.approx(weights, abs=1e-8)


@settings(max_examples=400)
@given(
    problems(),
    st.sampled_from([0, 0.1, 0.2, 1, 1 / 3]),
    st.sampled_from([1, 0.1, 0.3]),
    st.sampled_from(["mistake", "positive", "negative", "skip"]),
    st.sampled_from([None, "mitchell", "hagan"]),
)
def test_margins_and_batches_match_fractions(tmp_path_factory, problem, margin, eta, tie, textbook):
    X, y, chosen = problem
    points, m = [inputs(x, chosen["lift"]) for x in X], shown(margin)

    def gain(label, s):
        if m:
            return label * (label * s <= m)
        guess = prediction([s], [1], tie)
        return label * (guess != label and not (s == 0 and tie == "skip"))

    start = [*map(shown, chosen["start"]), *[0] * len(points[0])][: len(points[0])]
    rate = shown(eta) * (2 if textbook == "mitchell" else 1)
    history, updates, counts = loop(
        points, y, gain, rate, start, chosen["max_epochs"], chosen["batch"], chosen["bias"], True
    )
    run = train(Dataset(X, y), margin=margin, eta=eta, tie=tie, textbook=textbook, **chosen)
    assert (run.steps, run.updates, run.mistakes.tolist()) == (len(history) - 1, updates, counts)
    assert [
        list(map(Fraction, run.at(k).classifier.exact)) for k in reversed(range(len(history)))
    ] == history[::-1]
    assert run.averaged.tolist() == [
        float(sum(column) / run.steps) for column in zip(*history[1:], strict=True)
    ]
    margins = [[label * np.dot(w, x) for x, label in zip(points, y, strict=True)] for w in history[:: len(y)]]
    assert run.losses == pytest.approx(
        [float(sum(max(0, m - each) for each in row)) for row in margins], abs=1e-9
    )
    assert script_result(run, tmp_path_factory.getbasetemp()) == (updates, run.weights.tolist())


@settings(max_examples=200)
@given(problems(), st.sampled_from(list(GAINS)), st.sampled_from([None, 0.01, 0.003]))
def test_adaline_and_logistic_match_floats(tmp_path_factory, problem, rule, eta):
    X, y, chosen = problem
    run = train(Dataset(X, y), rule=rule, eta=eta, **chosen)
    points = [[float(value) for value in inputs(x, chosen["lift"])] for x in X]
    start = [*chosen["start"], *[0] * len(points[0])][: len(points[0])]
    history, *_ = loop(
        points, y, GAINS[rule], eta or run.eta, start, chosen["max_epochs"], chosen["batch"], chosen["bias"]
    )
    assert (run.steps, run.epochs) == (len(history) - 1, chosen["max_epochs"])
    close = {"abs": 1e-9, "rel": 1e-9}
    assert np.array([run.at(k).weights for k in reversed(range(len(history)))]) == pytest.approx(
        np.array(history[::-1]), **close
    )
    assert run.averaged == pytest.approx(np.mean(history[1:], axis=0), **close)
    losses = [sum(map(LOSSES[rule], y, np.dot(points, w), strict=True)) for w in history[:: len(y)]]
    assert run.losses == pytest.approx(losses, **close)
    assert run.accuracies.tolist() == [run.at(k).accuracy for k in range(len(history))]
    assert script_result(run, tmp_path_factory.getbasetemp())[1] == pytest.approx(history[-1], **close)


@pytest.mark.parametrize(
    "more", [{"margin": 0.7}, {"batch": True}, {"rule": "adaline", "batch": True}, {"rule": "logistic"}]
)
def test_long_runs_are_the_same_in_slices_and_with_few_checkpoints(more):
    random = np.random.RandomState(1)
    data = Dataset(random.normal(size=(1500, 2)).round(2), random.choice([-1, 1], 1500))
    with mock.patch("perceptron_gui.core.models.checkpoints._MOST_BYTES", 1):
        run = train(data, max_epochs=8, **more)
        found = [run.at(step).weights for step in (7000, 1499, 1500, 12_000, 3001)]
    exact = "rule" not in more
    points = [inputs(x) if exact else [1, *x] for x in data.X.tolist()]
    gain = GAINS.get(more.get("rule"), lambda y, s: y * (y * s <= shown(more.get("margin", 0))))
    history, *_ = loop(
        points, data.y.tolist(), gain, 1 if exact else run.eta, [0, 0, 0], 8, more.get("batch", False)
    )
    assert np.array(found) == pytest.approx(
        np.array(history, dtype=float)[[7000, 1499, 1500, 12_000, 3001]], abs=1e-9
    )


def test_the_dual_counts():
    assert train(Dataset([[3, 3], [4, 3], [1, 1]], [1, 1, -1])).mistakes.tolist() == [2, 0, 5]
    assert train(XOR).mistakes.tolist() == [1000] * 4


@pytest.mark.parametrize("seed", range(24))
def test_a_default_rate_never_diverges_and_the_stated_rates_are_stable(seed):
    random = np.random.RandomState(seed)
    X = random.normal(size=(12, 3)) * 10.0 ** random.randint(-6, 11, 3) + random.choice([0, 1000])
    data = Dataset(X, random.choice([-1, 1], 12))
    chosen = {
        "rule": "adaline",
        "max_epochs": 200,
        "bias": seed % 3 > 0,
        "lift": [None, "quadratic"][seed % 2],
    }
    chosen |= [{"batch": True}, {"order": "random"}, {"order": "shuffle"}, {}][seed // 6]
    assert train(data, **chosen).losses.max() < 100
    wild = train(data, eta=1e12, **chosen)
    assert (wild.outcome, wild.epochs < 200, np.isfinite(wild.losses).all()) == ("diverged", True, True)
    stated = ending(wild.last, notation_of(DEFAULTS)).split("Rates below ")[1].split()[0]
    assert train(data, eta=0.9 * float(stated.replace("−", "-")), **chosen).losses.max() < 1e4


def test_a_diverged_run_says_why_and_survives_edits(tmp_path):
    run = train(THREE, rule="adaline", eta=1)
    assert ending(run.last, notation_of(DEFAULTS)) == (
        "Diverged: with η = 1 the updates overshoot, by more and more. "
        "Rates below 0.4 are stable on these points, and lower ones settle better."
    )
    assert script_result(run, tmp_path) == (run.updates, run.weights.tolist())
    for _ in range(12):
        run = Run(run.experiment.edited(run.steps, run.last.data.added([[1e12, 1e12]], [1])))
        assert (run.outcome, math.isfinite(run.last.loss)) == ("diverged", True)


def test_the_logistic_unit_cannot_diverge():
    assert train(Dataset([[1e12], [-1e12], [5e11]], [1, 1, -1]), rule="logistic", eta=1e12).outcome == "limit"


def test_a_batch_on_xor_cancels():
    said = ending(train(XOR, batch=True).last, notation_of(DEFAULTS))
    assert said == "Cycling: each epoch's changes cancel, so the weights stay (0, 0, 0) for ever."


@pytest.mark.parametrize(
    ("chosen", "cause"),
    [
        ({"rule": "hebb"}, "one of perceptron, adaline, logistic"),
        ({"margin": -1}, "0 or more"),
        ({"margin": 1, "rule": "adaline"}, "margin applies only with model linear and rule perceptron"),
        ({"rule": "adaline", "model": "kernel"}, "rule applies only with model linear"),
        ({"batch": True, "order": "random"}, "order cyclic or shuffle"),
        ({"textbook": "bishop"}, "one of none, mit"),
        ({"notation": {"colour": "red"}}, "no part “colour”"),
        ({"notation": "rate=w"}, "w cannot stand for both the weights and the learning rate"),
        ({"notation": {"rate": "<b>"}}, "must be a letter"),
        ({"notation": "labels=01"}, "one of ±1, 0/1"),
    ],
)
def test_bad_choices_name_their_cause(chosen, cause):
    with pytest.raises(InputError, match=cause):
        train(THREE, **chosen)


def test_train_has_a_documented_keyword_for_each_setting():
    keywords = dict(inspect.signature(train).parameters)
    assert keywords.keys() - {"data"} == SPECS.keys()
    for name, spec in SPECS.items():
        default = keywords[name].default
        assert f"    {name}: " in train.__doc__
        assert default is None or spec.clean(default, name) == getattr(DEFAULTS, name)


class Normalised(Rule):
    """After a mistake, take a step that moves the point's score by just η."""

    title = "Normalised"
    formula = "{y} / (1 + ‖{x}‖²)"
    mistake_driven = True

    def gain(self, y, s, x):
        return y / (1 + x @ x) if y * s <= 0 else 0


def test_a_new_rule_needs_no_other_change(monkeypatch, tmp_path):
    monkeypatch.setitem(RULES, "normalised", Normalised)
    data = Dataset([[0, 1], [2, 0], [1, 1.5]], [-1, -1, 1])
    run, w, expected = train(data, rule="normalised"), np.zeros(3), []
    for step in range(run.steps):
        x, y = np.append(1, data.X[step % 3]), data.y[step % 3]
        w = w + (y * x / (x @ x) if y * (w @ x) <= 0 else 0)
        expected.append(w)
    assert (run.outcome, run.weights) == ("converged", pytest.approx(w))
    assert lines(run.at(1)) == [
        "a = (0, 1), label y = −1",
        "s = 0 + 0×0 + 0×1 = 0",
        "y·s = 0 ≤ 0: a mistake",
        "y / (1 + ‖x‖²) = −1 / (1 + ‖(0, 1)‖²) = −0.5",
        "(0, 0, 0) + 1×(−0.5)×(1, 0, 1)",
        "= (−0.5, 0, −0.5)",
    ]
    for name in ("a.csv", "a.md"):
        finish(write_solution(tmp_path / name, run, ""))
    rows = list(csv.DictReader(io.StringIO((tmp_path / "a.csv").read_text("utf-8"))))
    assert np.array([ast.literal_eval(row["Weights after"]) for row in rows]) == pytest.approx(
        np.array(expected)
    )
    assert "on a mistake, w ← w + η·(y / (1 + ‖x‖²))·(1, x)" in (tmp_path / "a.md").read_text("utf-8")
    assert script_result(run, tmp_path) == (run.updates, pytest.approx(w))


EDITS = {
    "doubled": lambda y, s: 2 * y if y * s <= 0 else 0,
    "halved": lambda y, s: y / Fraction(2) if y * s <= 0 else 0,
    "with a margin": lambda y, s: y if y * s <= 1 else 0,
    "lenient": lambda y, s: y if y * s <= -1 else 0,
    "strict": lambda y, s: y if y * s < 0 else 0,
    "deleted": lambda y, s: 0,
}


@pytest.mark.parametrize("edit", EDITS)
@pytest.mark.parametrize("batch", [False, True])
def test_an_edit_to_the_perceptron_is_what_runs(monkeypatch, edit, batch):
    monkeypatch.setattr(Perceptron, "gain", lambda self, y, s, x: EDITS[edit](y, s))
    points, start = [inputs(x) for x in THREE.X], [1, -1, 0]
    history, updates, _ = loop(
        points, THREE.y.tolist(), EDITS[edit], Fraction(1, 10), start, 1000, batch, stops=True
    )
    run = train(THREE, eta=0.1, start=start, batch=batch)
    assert (run.steps, run.updates) == (len(history) - 1, updates)
    assert [list(run.at(k).classifier.exact) for k in range(len(history))] == history
    assert (run.outcome == "converged") == (run.accuracy == 1)


def test_many_features_match_floats_too():
    random = np.random.RandomState(2)
    data = Dataset(random.normal(size=(40, 70)), random.choice([-1, 1], 40))
    run = train(data, rule="adaline", max_epochs=5)
    history, *_ = loop(
        [[1, *x] for x in data.X.tolist()], data.y.tolist(), GAINS["adaline"], run.eta, [0] * 71, 5
    )
    assert np.array([run.at(k).weights for k in (200, 77)]) == pytest.approx(
        np.array([history[200], history[77]])
    )
