"""The Why tab: all that it prints is true, on seeded runs under any settings."""

import ast
import random
import re
from collections import Counter
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

from perceptron_gui import Dataset, train
from perceptron_gui.core.analysis.dual import UpdateCounts
from perceptron_gui.core.analysis.effect import Effect
from perceptron_gui.core.document.new_scenes import scene_of
from perceptron_gui.core.document.scene import Document
from perceptron_gui.core.jobs import finish
from perceptron_gui.core.numbers.formatting import listed
from perceptron_gui.core.settings.settings import DEFAULTS
from perceptron_gui.core.text.why.update import effect_text
from perceptron_gui.core.training.run import Run
from perceptron_gui.files.bundled import example
from perceptron_gui.session import analyses, edits
from perceptron_gui.session.session import Session
from perceptron_gui.ui.plots.contours import Relief
from perceptron_gui.ui.side_views.catalogue import WHY_VIEWS
from perceptron_gui.ui.side_views.why.answer import WeightPlane
from tests.pencil import inputs, prediction

NUMBER = r"≈? ?(−?[\d.]+(?:e−?\d+)?)"


def number(text):
    return float(text.replace("−", "-").replace(",", ""))


def vector(text):
    return np.array(ast.literal_eval(text.replace("−", "-")), dtype=float)


def after(words, text):
    return number(re.search(rf"{words} [=≈] {NUMBER}", text)[1].rstrip("."))


class Case:
    """Seeded points and settings, perhaps edited in mid-run, with the cursor somewhere in the run."""

    def __init__(self, seed, **fixed):
        dice = random.Random(seed)
        count, features = dice.randint(2, 6), dice.choice([1, 2, 2, 3])
        X = [[dice.randint(-4, 4) / dice.choice([1, 2]) for _ in range(features)] for _ in range(count)]
        bias = dice.random() < 0.7
        chosen = {
            "eta": dice.choice([1, 0.5, 3]),
            "bias": bias,
            "start": dice.choice([None, [dice.randint(-3, 3) * (bias or dice.random() < 0.3), *X[0]]]),
            "margin": dice.choice([0, 0, 1.5]),
            "lift": dice.choice([None, None, "squares"]),
            "order": dice.choice(["cyclic", "shuffle", "random-mistake"]),
            "tie": dice.choice(["mistake", "mistake", "positive", "negative"]),
            "holdout": dice.choice([0, 0, 0.3]),
            "textbook": dice.choice([None, None, "mitchell", "hagan", "threshold", "cs229"]),
            "batch": dice.random() < 0.15,
            "max_epochs": 25,
        }
        data = Dataset(X, [dice.choice([-1, 1]) for _ in X])
        self.session = session = Session(Document((scene_of(data, DEFAULTS.changed(**chosen | fixed)),)))
        self.seek(dice.randint(1, 20))
        if dice.random() < 0.25:
            edits.add_points(
                session, [[dice.randint(-4, 4) for _ in range(features)]], [dice.choice([-1, 1])]
            )
            self.seek(session.frame.step + dice.randint(1, 9))
        self.frame = frame = session.frame
        self.rate = chosen["eta"] * frame.step_factor if "rule" not in fixed else frame.eta
        trained = frame.training_data
        self.x = np.array([inputs(x, frame.scope.lift) for x in trained.X], dtype=float).reshape(
            len(trained), -1
        )
        self.z = self.x * trained.y[:, None]

    def seek(self, step):
        self.session.cursor.seek(step)
        finish(self.session.worker.settle())

    def read(self, name, **view):
        """An answer's words and formula, with every digit."""
        self.session.editor.look(self.session.view.with_layout(name).but(**view))
        for _ in range(5):
            self.exhibit = WHY_VIEWS[name].show(self.session)
            finish(self.session.worker.settle())
        texts = [
            each.in_full() if each.in_full else each.text
            for each in (*self.exhibit.above, *self.exhibit.below)
        ]
        assert "Working it out…" not in texts
        return (*texts, "")[:2]

    def weights(self, text):
        return np.array(self.session.notation.from_arranged(vector(text).tolist()))


SEEDS = range(60)


@pytest.mark.parametrize("rule", [{}, {"rule": "adaline", "eta": 0.01}, {"rule": "logistic"}])
def test_an_update_moves_its_score_by_what_is_printed(qapp, rule):
    checked = 0
    for case in (Case(seed, **rule) for seed in SEEDS):
        formula, run = case.read("update")[1], case.session.cursor.run
        if formula:
            step, checked = run.at(run.step_of(case.frame.updates)).last_step, checked + 1
            x = np.array(inputs(step.x, case.frame.scope.lift), dtype=float)
            before, *factors, result = map(
                number, re.findall(NUMBER, formula.partition(":")[2].partition(",")[0])
            )
            sign = 1 if rule else step.y
            assert (before, result) == pytest.approx(
                (sign * step.before.weights @ x, sign * step.after.weights @ x)
            )
            assert before + np.prod(factors) == pytest.approx(result)
            assert factors[-1] == pytest.approx(x @ x - (not case.frame.settings.bias))
    assert checked > 30


def test_the_effect_names_those_made_wrong(qapp):
    named = 0
    for case in map(Case, SEEDS):
        run, notation = case.session.cursor.run, case.session.notation
        for frame in map(run.at, map(run.step_of, range(1, case.frame.updates + 1))):
            step, said = frame.last_step, effect_text(Effect.of(frame), notation).words

            def right(classifier, x, y, frame=frame):
                return (
                    prediction(list(map(Fraction, classifier.exact)), inputs(x, frame.scope.lift), frame.tie)
                    == y
                )

            data = step.training_data
            lost = [
                data.name(k)
                for k, point in enumerate(zip(data.X, data.y, strict=True))
                if right(step.before, *point) > right(step.after, *point)
            ]
            assert (
                (f"{listed(lost)} {'are' if lost[1:] else 'is'} now wrong" in said)
                if 0 < len(lost) < 5
                else lost or "is now wrong" not in said.removeprefix("No point that was right is now wrong")
            )
            assert step.batch or ("right." in said) == right(step.after, step.x, step.y)
            named += bool(lost)
    assert named > 50


def test_every_run_stays_between_the_printed_floor_and_ceiling(qapp):
    outcomes = Counter()
    for case in (Case(seed) for seed in range(150)):
        (words, chain), frame, run = case.read("convergence"), case.frame, case.session.cursor.run
        outcomes[
            kind := "bound" if "must end" in words else "ceiling" if "no floor" in words else "none"
        ] += 1
        if kind == "none":
            assert "The theorem" in words
            assert frame.fixed_bias or frame.settings.active("batch")
            continue
        start, z = frame.stage_start, case.z * ([frame.settings.bias] + [1] * (case.z.shape[1] - 1))
        path = np.array(
            [start.weights, *(run.at(run.step_of(k + 1)).weights for k in range(start.updates, run.updates))]
        )
        k, radius, growth = np.arange(len(path)), after("R", words), after(r"(?:R²|m)(?= . \S+ to)", words)
        assert radius == pytest.approx(np.linalg.norm(z, axis=1).max())
        assert growth == pytest.approx((case.rate * radius) ** 2 + 2 * case.rate * frame.settings.margin)
        assert (
            np.square(path).sum(axis=1) <= (start.weights @ start.weights + k * growth) * (1 + 1e-9)
        ).all()
        if kind == "bound":
            first, direction = case.read("convergence", line=1)
            u, gamma, gain = case.weights(direction[4:]), after(" γ", words), after("[ηα]γ", words)
            assert (u @ u, (z @ u).min(), gain) == pytest.approx((1, gamma, case.rate * gamma))
            assert (path @ u >= start.weights @ u + k * gain - 1e-9).all()
            assert k[-1] <= (limit := number(re.findall(NUMBER, chain)[-1]))
            assert start.weights @ u + limit * gain == pytest.approx(
                (start.weights @ start.weights + limit * growth) ** 0.5, abs=1e-6
            )
            if width := re.search(rf"(?:margin|space|origin), {NUMBER}", first):
                assert gamma <= number(width[1].rstrip(".")) * (1 + 1e-9)
            now = frame.updates - start.updates
            assert after("·u", case.read("convergence", line=2)[1]) == pytest.approx(
                path[now] @ u, rel=1e-9, abs=1e-9
            )
            assert after("floor", case.read("convergence", line=2)[1]) == pytest.approx(
                start.weights @ u + now * gain, rel=1e-9, abs=1e-9
            )
            assert after("‖", case.read("convergence", line=3)[1]) == pytest.approx(np.linalg.norm(path[now]))
    assert min(outcomes[kind] for kind in ("bound", "ceiling", "none")) > 10


def test_the_printed_sum_of_mistakes_is_the_weights(qapp):
    for case in map(Case, SEEDS):
        formula, run, start = case.read("mistakes")[1], case.session.cursor.run, case.frame.stage_start
        if formula.startswith("No updates"):
            assert case.frame.updates == start.updates or case.frame.settings.active("batch")
            continue
        begin, rate, terms, result = re.fullmatch(r"(\(.*?\)) \+ (\S+)×\[(.*)\] = (.*)", formula).groups()
        assert case.weights(result).tolist() == case.frame.weights.tolist()
        shares = [
            number(count.replace(" ", "")) * vector(x)
            for count, x in re.findall(r"(−? ?\d+)×(\(.*?\))", terms)
        ]
        assert "⋯" in terms or vector(begin) + number(rate) * sum(shares) == pytest.approx(vector(result))
        if not case.frame.settings.active("batch"):
            steps = (run.at(run.step_of(k + 1)).last_step for k in range(start.updates, case.frame.updates))
            counts = Counter(step.data.ids[step.row] for step in steps)
            assert analyses.dual(case.session).counts.tolist() == [
                counts[each] for each in case.frame.training_data.ids
            ]


def test_counts_can_be_asked_for_in_any_order(qapp):
    for settings in ({}, {"batch": True}):
        run = train(example("xor").scene.data, start=[1, 2, -1], **settings)
        for step in (2000, 7, 801, 0, 3):
            fresh = train(run.last.data, start=[1, 2, -1], **settings)
            fresh.at(step)
            assert (
                finish(run.analysis(UpdateCounts).by(step)).tolist()
                == finish(UpdateCounts(fresh).by(step)).tolist()
            )


def test_the_rate_is_said_not_to_matter_only_when_it_does_not(qapp):
    seen = set()
    for case in map(Case, SEEDS):
        (words, counts), experiment = case.read("rate"), case.session.scene.experiment
        runs = [
            Run(replace(experiment, settings=experiment.settings.changed(eta=case.frame.eta * by)))
            for by in (0.5, 1, 2)
        ]
        frames = [run.at(min(case.frame.step, run.steps)) for run in runs]
        assert re.findall(r"(\d+) with", counts) == [str(frame.updates) for frame in frames]
        seen.add(scales := "only scales" in words)
        assert not scales or (4 * frames[0].weights == frames[2].weights).all()
    assert seen == {True, False}


@pytest.mark.parametrize("rule", ["perceptron", "adaline", "logistic"])
def test_the_loss_and_its_shading(qapp, rule):
    for case in (Case(seed, rule=rule, eta=0.02) for seed in range(25)):

        def loss(weights, case=case):
            ys, margin = case.z @ weights, case.frame.settings.active("margin")
            return {
                "perceptron": np.maximum(0, margin - ys),
                "adaline": (1 - ys) ** 2 / 2,
                "logistic": np.logaddexp(0, -ys),
            }[rule].sum()

        formula, weights = case.read("loss")[1], case.frame.weights
        assert number(re.search(f"now {NUMBER}", formula)[1]) == pytest.approx(
            loss(weights), rel=1e-9, abs=1e-9
        )
        relief, plane = (
            next(mark for mark in case.exhibit.picture.marks if isinstance(mark, Relief)),
            WeightPlane(case.session),
        )
        learned = [j for j in range(len(weights)) if j or case.frame.settings.bias]

        def best(weights, free, case=case):
            weights[free] = 0
            weights[free] = np.linalg.lstsq(case.z[:, free], 1 - case.z @ weights)[0]
            return weights

        if rule == "adaline":
            printed = case.weights(formula.partition("squares: ")[2].lstrip("≈"))
            assert loss(printed) == pytest.approx(loss(best(weights.copy(), learned)), rel=1e-9, abs=1e-9)
        weights[plane.axes] = relief.corners[1] * plane.drawn(np.ones(len(weights)))
        free = [j for j in learned if j not in plane.axes and rule == "adaline"]
        assert relief.values[-1, -1] == pytest.approx(
            loss(best(weights, free) if free else weights), rel=1e-9, abs=1e-9
        )


def test_the_bias_pictures_plane_scores_as_the_neuron_does(qapp):
    for case in (Case(seed, lift=None) for seed in range(30)):
        case.read("bias")
        for space in case.exhibit.picture.marks:
            assert space.plane[0] == 0
            assert space.cloud.places @ space.plane[1:] == pytest.approx(
                case.frame.classifier.scores(case.frame.data.X)
            )
