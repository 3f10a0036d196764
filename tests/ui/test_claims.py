"""Every claim that the window and the command line make, held against the pencil."""

import itertools
import json
import random
import re
import shlex
from fractions import Fraction

import numpy as np
import pytest

from perceptron_gui import Dataset, separability, train
from perceptron_gui.cli import main
from perceptron_gui.core.document.scene import Document, Scene
from perceptron_gui.core.document.view import View
from perceptron_gui.core.jobs import finish
from perceptron_gui.core.settings.settings import DEFAULTS
from perceptron_gui.core.training.experiment import Experiment
from perceptron_gui.core.training.run import Run
from perceptron_gui.files.bundled import example, example_files
from perceptron_gui.files.documents import save_document
from perceptron_gui.session import edits
from tests.pencil import by_hand, inputs, most_right, prediction, solvable
from tests.ui.user import THREE, XOR


def drawn_problem(dice):
    n, model = dice.randint(3, 5), dice.choice(["linear"] * 6 + ["kernel", "network"])
    X = [[dice.choice([-2, -1, 0, 0, 1, 2]) for _ in range(2)] for _ in range(n)]
    chosen = {
        "model": model,
        "order": dice.choice(["cyclic", "cyclic", "shuffle", "random", "random-mistake", [0, 2, 1]]),
        "tie": dice.choice(["mistake", "positive", "negative", "skip"]),
        "bias": dice.random() < 0.45,
        "start": dice.choice([None, None, (0, 1, -1), (-1.5, 0, 1)]),
        "holdout": dice.choice([0, 0, 0.25]),
        "lift": dice.choice([None, None, None, "product", "radius"]),
        "max_epochs": dice.choice([1, 3, 40]),
        "seed": dice.randrange(9),
    }
    return Dataset(X, [dice.choice([-1, 1]) for _ in X]), chosen


class Truth:
    """What is so, for the points that a run trains on."""

    def __init__(self, data, chosen, held_rows):
        self.linear = chosen["model"] == "linear"
        self.lift = chosen["lift"] if self.linear else None
        self.tie = "mistake" if chosen["model"] == "network" else chosen["tie"]
        self.held = None if chosen["bias"] else (chosen["start"] or [0])[0] * self.linear
        self.rows = [row for row in range(len(data)) if row not in held_rows]
        self.X, self.y = data.X[self.rows].tolist(), data.y[self.rows].tolist()
        self.points = [inputs(x, self.lift) for x in self.X]
        self.separable = solvable(self.points, self.y, self.tie, self.held)
        self.partial = len(held_rows) > 0

    def updates_to_converge(self, chosen, **changes):
        settings = {
            name: value for name, value in chosen.items() if name not in ("model", "holdout")
        } | changes
        if isinstance(order := settings["order"], list):
            settings["order"] = [self.rows.index(row) for row in order if row in self.rows]
        if settings["start"]:
            settings["start"] = [*settings["start"], 0][: len(self.points[0])]
        history, _, outcome, _ = by_hand(self.X, self.y, **settings)
        return sum(a != b for a, b in itertools.pairwise(history)) if outcome == "converged" else None


def check_ending(text, truth, run, data):
    wrong = run.last.predict(data.X) != data.y
    assert text.startswith("Converged") == (not wrong[truth.rows].any())
    assert "every point is right" not in text or not wrong.any()
    if "never converge" in text:
        assert truth.linear
        assert not truth.separable
    if re.search(r"\bA [a-z0-9 −.]+ can ", text):
        assert truth.separable
    if found := re.search(r"Held out: (\d+) of (\d+) wrong", text):
        assert tuple(map(int, found.groups())) == (wrong.sum(), len(data) - len(truth.rows))


@pytest.mark.parametrize("seed", range(6))
def test_no_claim_is_false_under_any_settings(user, capsys, tmp_path, seed):
    dice, path = random.Random(seed), tmp_path / "a.perceptron"
    for _ in range(30):
        data, chosen = drawn_problem(dice)
        run = Run(experiment := Experiment.of(data, DEFAULTS.changed(**chosen)))
        truth = Truth(data, chosen, run.last.held_rows.tolist())
        view = View(shown=("verdict", "best", "widest"), tab="compare")
        user.session.editor.open(document := Document((Scene(experiment, run.steps, view=view),)))
        user.settle()

        check_ending(user.status, truth, run, data)
        assert user.badge.startswith("✓") == truth.separable
        assert ("training points" in user.badge) == truth.partial
        assert bool(re.search("origin|with bias", user.badge)) == (truth.held is not None)
        best = re.search(r"best possible \D+(?:−1.5 )?([\d.]+)%", user.read("Accuracies"))
        assert bool(best) == (truth.linear and not truth.lift)
        if best:
            share = most_right(truth.points, truth.y, truth.tie, truth.held) / len(truth.y)
            assert float(best[1]) == pytest.approx(100 * share, abs=0.06)
        user.tab("Why")
        assert "lifted" not in user.read("Proof") or truth.lift
        if bound := re.search(r"At most ([\d,]+) update", user.read("Proof")):
            tie = "mistake" if chosen["tie"] == "skip" else chosen["tie"]
            taken = truth.updates_to_converge(chosen, order="cyclic", tie=tie, max_epochs=10_000)
            assert max(taken, run.updates) <= int(bound[1].replace(",", ""))
        if promised := re.search(r"converges after ([\d,]+) update", user.status):
            user.press("Remedy")
            user.key("End")
            assert user.status.startswith("Converged")
            assert user.counters[1] == promised[1]

        finish(save_document(path, document))
        main(["train", str(path)])
        lines = capsys.readouterr().out.splitlines()
        check_ending(" ".join(lines[1:]), truth, run, data)
        if advice := re.search(r"converges after ([\d,]+) updates?\. Use (.*)\.", lines[2]):
            main(["train", str(path), "--json", *shlex.split(advice[2])])
            result = json.loads(capsys.readouterr().out)
            assert (result["outcome"], f"{result['updates']:,}") == ("converged", advice[1])
        main(["check", str(path), "--json"])
        verdict, whole = json.loads(capsys.readouterr().out), Truth(data, chosen, [])
        assert verdict["separable"] == whole.separable
        if verdict["separable"]:
            weights = [Fraction(str(weight)) for weight in verdict["weights"]]
            assert [prediction(weights, point, whole.tie) for point in whole.points] == whole.y


@pytest.mark.parametrize("tie", ["positive", "negative"])
def test_the_verdict_through_the_origin_counts_ties_as_the_run_does(tie):
    dice, kinds = random.Random(1), set()
    for _ in range(400):
        d, n = dice.randint(1, 3), dice.randint(2, 6)
        X = [[dice.choice([-0.3, -0.1, 0, 0, 0.1, 0.2]) for _ in range(d)] for _ in range(n)]
        y, points = [dice.choice([-1, 1]) for _ in X], [inputs(x) for x in X]
        verdict = separability(Dataset(X, y), bias=False, tie=tie)
        assert verdict.separable == solvable(points, y, tie, 0)
        kinds.add((verdict.separable, verdict.needs_ties))
        if verdict.separable:
            assert [prediction(verdict.weights, point, tie) for point in points] == y
        else:
            rows = verdict.witness
            assert not solvable([points[i] for i in rows], [y[i] for i in rows], tie, 0)
            for j in range(1, d + 1):
                assert not sum(verdict.multipliers[i] * y[i] * points[i][j] for i in rows)
    assert len(kinds) == 3


def test_the_hold_out_example_says_which_points_are_right(user):
    user.load("holdout")
    user.key("End")
    wrong = user.session.frame.wrong.sum()
    assert wrong > 0
    assert re.fullmatch(rf"Converged: every training point .* Held out: {wrong} of 18 wrong\.", user.status)


def test_unscaled_data_is_offered_what_works(user):
    random = np.random.RandomState(0)
    X = (random.normal(size=(40, 2)) * (1, 300) + (50, 4000)).round(1)
    edits.add_points(user.session, X, X[:, 0] > 50)
    user.key("End")
    assert "With standardised features, it converges after" in user.status
    user.press("Standardise")
    user.key("End")
    assert user.status.startswith("Converged")


def test_a_stuck_run_has_a_way_on(user):
    user.place(THREE)
    edits.change_settings(user.session, "Skip", tie="skip")
    user.key("End")
    user.press("Count ties as mistakes")
    user.key("End")
    assert user.counters[1] == "45"


def test_an_example_takes_its_settings_with_it_and_the_users_stay(user):
    user.menu("File", "Examples", "Separable blobs")
    user.press("non-zero start")
    user.type("Learning rate η", "0.5")
    user.key("End")
    assert user.status.startswith("Converged")
    user.menu("Edit", "Clear")
    assert user.session.scene.experiment.settings == DEFAULTS.changed(eta=0.5)


def test_the_limit_on_updates_is_the_number_that_is_counted(monkeypatch):
    monkeypatch.setattr("perceptron_gui.core.training.trainer.MAX_UPDATES", 1000)
    random = np.random.RandomState(0)
    run = train(Dataset(random.normal(size=(300, 2)), random.rand(300) > 0.5))
    assert (run.outcome, run.updates) == ("limit", 1000)


def test_captions_agree_with_their_runs_and_name_no_control_that_the_presenter_lacks():
    five = Run(example("five-points").scene.experiment)
    assert (five.at(0).wrong_count, five.updates) == (2, 1)
    assert "two points wrong" in example("five-points").scene.caption
    for name in [*example_files(), "lesson"]:
        assert not any(re.search("badge|▸|tab\\b", scene.caption) for scene in example(name).scenes)


@pytest.mark.parametrize("seed", range(12))
def test_at_the_end_the_neuron_outputs_the_label(user, seed, monkeypatch):
    drawn = []
    monkeypatch.setattr(
        "perceptron_gui.ui.side_views.neuron._draw", lambda plot, layers, result: drawn.append(result)
    )
    edits.add_points(user.session, [point[:2] for point in XOR], [point[2] for point in XOR])
    edits.change_settings(user.session, "Network", model="network", seed=seed)
    user.key("End")
    user.view("Neuron").grab()
    assert drawn[-1][1] == XOR[user.session.frame.last_step.row][2]
