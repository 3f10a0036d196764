import functools
import pickle
from fractions import Fraction
from unittest import mock

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from perceptron_gui import Dataset, InputError, train
from perceptron_gui.core.analysis.averaged import Averaged
from perceptron_gui.core.settings.settings import DEFAULTS
from perceptron_gui.core.text import endings
from perceptron_gui.core.text.notation import notation_of
from perceptron_gui.core.training.experiment import Experiment
from perceptron_gui.core.training.run import Run
from tests.pencil import RUNS, by_hand, inputs, prediction
from tests.written import parts

THREE = Dataset([[0, 1], [2, 0], [1, 1]], [-1, -1, 1])
XOR = Dataset([[0, 0], [0, 1], [1, 0], [1, 1]], [-1, 1, 1, -1])


def reference(name):
    case = RUNS[name]
    return train(Dataset(case["X"], case["y"]), **case["settings"])


def exact(frame):
    return [Fraction(w) for w in frame.classifier.exact]


@pytest.mark.parametrize("name", RUNS)
def test_known_runs(name):
    run = reference(name)
    for key, expected in RUNS[name]["expected"].items():
        if key == "weights_after_each_update":
            found = [run.at(run.step_of(u + 1)).weights for u in range(run.updates)]
            np.testing.assert_allclose(found, expected, atol=1e-8, rtol=0)
        else:
            assert getattr(run, key) == (
                expected if key == "outcome" else pytest.approx(expected, abs=1e-8)
            ), key


NUMBERS = [
    st.integers(-2, 2),
    st.integers(-7, 7).map(lambda k: k / 10),
    st.integers(-3, 3).map(lambda k: k / 3),
    st.sampled_from([0, 0.1, 0.2, 0.3, 0.1 + 0.2, 1, 1.000000000001, 1e12, -1e12, 1e-9, 1e-200, 5e-324]),
    st.floats(-1e3, 1e3),
]


@st.composite
def problems(draw):
    number = draw(st.sampled_from(NUMBERS))
    n, d = draw(st.integers(1, 6)), draw(st.integers(1, 3))
    X = draw(st.lists(st.lists(number, min_size=d, max_size=d), min_size=n, max_size=n))
    y = draw(st.lists(st.sampled_from([-1, 1]), min_size=n, max_size=n))
    lift = draw(
        st.sampled_from([None, None, None, "squares", "radius", "quadratic", "product" if d > 1 else None])
    )
    width = len(inputs(X[0], lift))
    named = st.sampled_from(["cyclic", "cyclic", "shuffle", "random", "random-mistake"])
    chosen = {
        "eta": draw(st.sampled_from([1, 0.1, 0.3, 1 / 3, 2, 1e-7, 1e12, 1e-310])),
        "start": draw(st.sampled_from([None, "random"]) | st.lists(number, min_size=width, max_size=width)),
        "order": draw(named | named | st.lists(st.integers(0, n - 1), min_size=1, max_size=9)),
        "tie": draw(st.sampled_from(["mistake", "positive", "negative", "skip"])),
        "bias": draw(st.booleans()),
        "max_epochs": draw(st.integers(1, 25)),
        "seed": draw(st.integers(0, 5)),
        "lift": lift,
    }
    return X, y, chosen


@settings(max_examples=600)
@given(problems(), st.sampled_from([1, 7, 400_000]), st.sampled_from([1, 4096]))
def test_every_step_matches_a_pencil(problem, slice_values, checkpoint_values):
    X, y, chosen = problem
    history, rows, outcome, repeat = by_hand(X, y, **chosen)
    with (
        mock.patch("perceptron_gui.core.training.trainer._VALUES_A_SLICE", slice_values),
        mock.patch("perceptron_gui.core.models.linear.exact_weights._VALUES_AN_INTERVAL", checkpoint_values),
    ):
        run = train(Dataset(X, y), **chosen)
    assert (run.outcome, run.steps) == (outcome, len(rows))
    cycle = run.segments[0].trainer.cycle
    assert (cycle and cycle.repeat) == repeat

    points = [inputs(x, chosen["lift"]) for x in X]
    right = [
        [prediction(w, p, chosen["tie"]) == label for p, label in zip(points, y, strict=True)]
        for w in history
    ]
    for step in np.random.RandomState(0).permutation(len(history))[:40]:
        frame = run.at(step)
        assert exact(frame) == history[step]
        assert (~frame.wrong).tolist() == right[step]
        assert step == 0 or frame.last_step.row == rows[step - 1]
    accuracies = [sum(row) / len(y) for row in right]
    assert run.accuracies.tolist() == accuracies
    assert run.pocket.step == accuracies.index(max(accuracies))
    assert run.averaged.tolist() == [
        float(sum(w) / len(w)) for w in zip(*(history[1:] or history), strict=True)
    ]
    assert run.predict(X).tolist() == [prediction(history[-1], p, chosen["tie"]) for p in points]


@pytest.mark.parametrize("order", ["cyclic", "shuffle", "random"])
@pytest.mark.parametrize("decimals", [0, 1, 17])
def test_long_noisy_runs_match_a_pencil(order, decimals):
    random = np.random.RandomState(decimals)
    X, y = random.normal(size=(12, 2)).round(decimals).tolist(), [-1, 1] * 6
    history, rows, outcome, _ = by_hand(X, y, eta=0.1, order=order, max_epochs=1100)
    run = train(Dataset(X, y), eta=0.1, order=order, max_epochs=1100)
    assert run.outcome == outcome
    for step in random.randint(1, len(history), 60):
        assert (exact(run.at(step)), run.at(step).last_step.row) == (history[step], rows[step - 1])
    assert run.averaged.tolist() == [float(sum(w) / len(w)) for w in zip(*history[1:], strict=True)]


@given(problems(), st.integers(1, 30))
def test_an_edit_keeps_the_past_and_carries_the_weights(problem, step):
    X, y, chosen = problem
    before = train(data := Dataset(X, y), **chosen)
    step = min(step, before.steps)
    edited = data.flipped([0]).added([X[-1]], [1])
    for run in (
        Run(before.experiment.edited(step, edited), before),
        Run(before.experiment.edited(step, edited)),
    ):
        for past in range(1, step + 1):
            assert exact(run.at(past)) == exact(before.at(past))
            assert parts(run.at(past)) == parts(before.at(past))
        assert run.at(step).data == edited
        assert run.updates >= before.at(step).updates


def test_cycles_among_small_whole_numbers_are_found_at_their_first_repeat():
    random = np.random.RandomState(0)
    sets = [([[4, 3], [-1, 4], [-1, 4], [4, -4]], [1, 1, -1, 1])]
    sets += [(random.randint(-5, 6, (4, 2)).tolist(), [1, 1, -1, -1]) for _ in range(400)]
    for X, y in sets:
        *_, outcome, repeat = by_hand(X, y, max_epochs=25)
        run = train(Dataset(X, y), max_epochs=25)
        assert (run.outcome, run.loop and run.loop.repeat) == (outcome, repeat)


def test_seeking_stays_exact_when_checkpoints_are_thinned(monkeypatch):
    monkeypatch.setattr("perceptron_gui.core.models.checkpoints._MOST_BYTES", 0)
    monkeypatch.setattr("perceptron_gui.core.models.linear.exact_weights._VALUES_AN_INTERVAL", 1)
    X, y = np.random.RandomState(0).normal(size=(10, 2)).tolist(), [1, -1] * 5
    history, run = by_hand(X, y, max_epochs=100)[0], train(Dataset(X, y), max_epochs=100)
    assert [exact(run.at(step)) for step in range(1000, 0, -37)] == history[1000:0:-37]


@pytest.mark.parametrize("seed", range(8))
def test_an_edit_moves_no_point_between_training_and_testing(seed):
    data = Dataset(np.arange(20).reshape(10, 2), [1, -1] * 5)
    first = train(data, holdout=0.3, seed=seed, max_epochs=2)
    run = Run(first.experiment.edited(7, data.added([[0, 9], [9, 0]], [1, 1])))
    before, after = (set(run.at(step).held_rows.tolist()) for step in (0, 7))
    assert after - {10, 11} == before


def test_a_run_can_be_pickled_and_takes_arrays_of_names():
    run = train(Dataset(THREE.X, THREE.y, features=np.array(["a", "b"])), order="shuffle", start="zeros")
    assert pickle.loads(pickle.dumps(run)).at(9).weights.tolist() == run.at(9).weights.tolist()


def test_a_converged_run_goes_on_after_an_edit():
    more = THREE.added([[3, 0]], [-1])
    run = Run(Experiment.of(THREE, DEFAULTS).edited(63, more))
    history, _, outcome, _ = by_hand(more.X, more.y, start=[-5, 2, 4])
    assert (run.outcome, run.steps, exact(run.last)) == (outcome, 63 + len(history) - 1, history[-1])
    assert (run.at(63).epoch, run.at(64).epoch) == (20, 21)


def test_the_arithmetic_of_step_15():
    assert [(*part.lines, *filter(None, [part.result])) for part in parts(train(THREE).at(15))] == [
        ("c = (1, 1), label y = +1",),
        ("s = −2 + 0×1 + 0×1 = −2",),
        ("y·s = −2 ≤ 0: a mistake",),
        ("(−2, 0, 0) + 1×(+1)×(1, 1, 1)", "= (−1, 1, 1)"),
    ]


def test_endings_in_words():
    ending = functools.partial(endings.ending, notation=notation_of(DEFAULTS))
    assert ending(train(THREE).last) == "Converged: every point is right after 45 updates."
    assert ending(train(XOR).at(4)) == "Cycling: back at (0, 0, 0) every 4 updates (4 steps), for ever."
    assert ending(train(XOR).at(3)) is None
    assert ending(train(THREE, tie="skip").last) == "Stuck: 3 points lie on the line, and ties are skipped."
    assert (
        ending(reference("slow-cut-short").last) == "Limit reached: 1 still wrong after 100 epochs (0 to 99)."
    )


def test_the_pocket_of_the_overlapping_blobs():
    run = reference("overlapping-blobs")
    assert (run.accuracy, run.pocket.accuracy, run.pocket.step) == (0.89, 0.9, 171)


def test_the_product_lift_learns_xor():
    run = train(XOR, lift="product")
    assert (run.updates, run.weights.tolist()) == (29, [-1, 2, 2, -5])


def test_held_out_points_are_never_trained_on():
    case = RUNS["overlapping-blobs"]
    data = Dataset(case["X"], case["y"])
    run = train(data, holdout=0.25, max_epochs=5, seed=3)
    held = run.segments[0].split.held_rows
    assert len(held) == 25
    assert run.weights.tolist() == train(data.without(held), max_epochs=5).weights.tolist()
    assert run.last.held_accuracy == np.mean(run.predict(data.X[held]) == data.y[held])
    assert not {run.at(step).last_step.row for step in range(1, 80)} & set(held)


@pytest.mark.parametrize(
    ("chosen", "cause"),
    [
        ({"eta": 0}, "eta must be greater than 0"),
        ({"eta": float("nan")}, "eta must be a finite number"),
        ({"eta": "fast"}, "eta must be a number"),
        ({"start": (1, 2)}, "start needs 3 numbers"),
        ({"start": (1, 2, float("inf"))}, "finite"),
        ({"start": 3}, "list of numbers"),
        ({"start": np.array(0.0)}, "list of numbers"),
        ({"order": "sorted"}, "one of cyclic, shuffle"),
        ({"order": [0, 3]}, "rows are 0 to 2"),
        ({"order": [0.5]}, "whole number"),
        ({"order": []}, "list of numbers"),
        ({"tie": "toss"}, "one of mistake"),
        ({"bias": "no"}, "true or false"),
        ({"max_epochs": 0}, "whole number from 1"),
        ({"max_epochs": 10**9}, "limit of 1,000,000,000 steps"),
        ({"seed": -1}, "whole number from 0"),
        ({"lift": "cubic"}, "one of none, product"),
        ({"hidden": 3}, "applies only with model network"),
        ({"rate": 1}, "no setting “rate”"),
    ],
)
def test_bad_settings_name_their_cause(chosen, cause):
    with pytest.raises(InputError, match=cause):
        train(THREE, **chosen)


@pytest.mark.parametrize(
    ("X", "y", "cause"),
    [
        ([], [], "no points"),
        ([[0, float("nan")]], [1], "Point 1, feature 2 is nan"),
        ([[1e13, 0]], [1], "at most 1e12"),
        ([[0, 1], [2]], [1, 1], "same length"),
        ([[0, 1j]], [1], "real numbers"),
        ([[0], [1]], [1], "one label a point"),
        ([[0], [1], [2]], [-1, 0, 1], "found -1, 0, 1"),
        (np.zeros((1, 1001)), [1], "limit is 1,000 features"),
    ],
)
def test_bad_points_name_their_cause(X, y, cause):
    with pytest.raises(InputError, match=cause):
        train(Dataset(X, y))


def test_a_run_is_safe_from_later_changes_to_its_arrays():
    X = np.array([[0.0, 1], [2, 0], [1, 1]])
    run = train(Dataset(X, [0, 0, 1]))
    X[:] = 0
    run.weights[:] = 0
    assert run.weights.tolist() == [-5, 2, 4]
    with pytest.raises(InputError, match="steps 0 to 63"):
        run.at(64)


def test_a_cycle_is_averaged_without_walking_its_laps():
    run = train(XOR, max_epochs=250_000_000)
    assert len(list(run.analysis(Averaged).at(run.steps))) < 5
    assert run.averaged.tolist() == train(XOR, max_epochs=1).averaged.tolist() == [0, 0.25, 0.5]
