"""The Why tab: all that it prints is true, on seeded runs under any settings."""

import ast
import random
import re
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from perceptron_gui import Dataset, train
from perceptron_gui.cli import main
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
from perceptron_gui.ui.plots.space import Space
from perceptron_gui.ui.plots.timeline import Timeline
from perceptron_gui.ui.side_views.catalogue import WHY_VIEWS
from perceptron_gui.ui.side_views.why.answer import WeightPlane
from perceptron_gui.ui.side_views.why.convergence import Squeeze
from perceptron_gui.ui.side_views.why.rate import Trace
from tests.pencil import inputs, prediction
from tests.ui.user import LEFT, PLAIN, THREE

NUMBER = r"≈? ?(−?[\d.]+(?:e−?\d+)?)"
FIVE = Dataset([[-2, 2], [-1, -3], [-2, -3], [0, 1], [2, -1]], [1, -1, -1, 1, 1])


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
        self.session.editor.look(self.session.view.with_picture(name).but(**view))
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


# In the window


def ask(user, title):
    user.tab("Why")
    user.press(title)
    return user.find("Side view")


def test_the_three_points_from_question_to_question(user):
    user.load("three-points")
    user.session.cursor.seek(31)
    assert user.read("Arithmetic").endswith(
        "Effect: a’s score goes from 0 to −2: now right. But c is now wrong."
    )
    ask(user, "An update helps")
    assert user.read("About the side view") == "y·s:  0 + 1×2 = 2"
    chart = ask(user, "It must stop")
    assert "at most η²R² = 5" in user.read("Answer")
    assert user.read("About the side view").endswith("k ≤ (R/γ)² = 225")
    assert {"no room after 225", "the run ends at k = 45", "angle to u"} < set(user.texts(chart))
    seen = []
    for _ in range(4):
        user.press("Next line")
        seen.append(
            [
                any(text.startswith(part) for text in user.texts(chart))
                for part in ("floor", "ceiling", "no room")
            ]
        )
        assert ("widest line's margin, ≈0.2236" in user.read("Answer")) == (len(seen) == 1)
    assert np.sum(seen, axis=1).tolist() == [0, 1, 2, 3]
    ask(user, "A sum of mistakes")
    assert user.read("About the side view").endswith(
        "[−9×(1, 0, 1) − 4×(1, 2, 0) + 10×(1, 1, 1)] = (−3, 2, 1)"
    )
    user.press("The counts as a table")
    cells = user.find("Points").cells
    assert [cells.index(0, column).data() for column in (4, 5, 6)] == ["−2", "≈−0.894", "9"]


def test_the_start_weights_stand_in_for_u(user):
    user.session.editor.open(Document((scene_of(FIVE, DEFAULTS.changed(start=(6, 3, 4))),)))
    ask(user, "It must stop")
    user.press("Start weights as u")
    assert all(figure in user.read("Answer") for figure in ("γ ≈ 1.024", "R ≈ 3.742"))
    assert float(analyses.bound(user.session, given=True).updates) == 13.34375
    assert user.read("About the side view").endswith("≈ 13.34")
    user.type("Start bias", "-6")
    assert "do not separate" in user.read("Answer")
    user.type("Start bias", "0")
    user.type("Start w₁", "0")
    user.type("Start w₂", "0")
    user.press("Start weights as u")
    assert user.read("About the side view").endswith("≈ 13.03")


def test_the_meeting_place_runs_away_and_the_floor_vanishes(user):
    user.place(THREE)
    chart, seen = ask(user, "It must stop"), []

    def note():
        user.settle()
        seen.append((user.marks(Squeeze, chart)[0].bound.updates, chart.picture.camera))

    user.drag((1, 1), (1, 0.6), each=note)
    assert (seen[-1][0] > 10 * seen[0][0], seen[-1][1]) == (True, seen[0][1])
    user.load("xor")
    chart = ask(user, "It must stop")
    assert "no floor" in user.read("Answer")
    assert [text.split()[0] for text in user.texts(chart) if text.startswith(("floor", "ceiling"))] == [
        "ceiling"
    ]


def test_the_bias_slides_and_can_be_switched_off(user):
    user.load("three-points")
    user.key("End")
    picture, slider = ask(user, "The bias"), user.find("Slide the bias")
    QTest.mouseClick(slider, LEFT, PLAIN, QPoint(3 * slider.width() // 4, 10))
    user.settle()
    bias, *others = user.session.frame.weights
    assert (bias > 0, others, user.marks(Space, picture)[0].plane[3]) == (True, [2, 4], bias)
    user.press("No bias")
    assert "no line through the origin can do it" in user.read("Answer")


def test_changing_the_rate_from_zero_says_and_shows_that_it_only_scales(user):
    user.load("three-points")
    user.key("End")
    user.type("Learning rate η", "0.5")
    assert ("η only scales the weights" in user.status, "with η = 1" in user.texts()) == (True, True)
    user.key("Left")
    assert ("only scales" in user.status, "with η = 1" in user.texts()) == (False, False)
    user.load("five-points")
    user.type("Learning rate η", "0.5")
    assert "only scales" not in user.status


@pytest.mark.parametrize("rule", ["adaline", "logistic"])
def test_the_rates_curves_pass_through_the_weights_of_a_long_run(user, rule):
    user.load("three-points")
    edits.change_settings(user.session, "Rule", rule=rule)
    user.key("Right", times=5)
    for trace, by in zip(user.marks(Trace, ask(user, "Does η matter?")), (0.5, 1, 2), strict=True):
        run = train(user.session.data, rule=rule, eta=by * user.session.frame.eta)
        assert trace.path.weights[:6].tolist() == [run.at(step).weights.tolist() for step in range(6)]
        assert trace.now.weights.tolist() == run.at(5).weights.tolist()


def test_a_long_number_is_rounded_in_the_table_and_whole_in_its_editor(user):
    edits.add_points(user.session, [[-0.1234567890123, 1]], [1])
    user.tab("Points")
    cell = user.find("Points").cells.index(0, 1)
    assert (cell.data(), cell.data(Qt.ItemDataRole.EditRole)) == ("≈−0.1235", "−0.1234567890123")
    assert cell.model().setData(cell, "−0.1234567890123")
    assert user.points == [(-0.1234567890123, 1, 1)]


def test_the_loss_on_the_timeline_and_in_weight_space(user):
    user.load("three-points")
    edits.change_settings(user.session, "Adaline", rule="adaline", max_epochs=9)
    user.key("End")
    ask(user, "Downhill")
    user.press("Loss on the timeline")
    losses = train(user.session.data, rule="adaline", max_epochs=9).losses
    assert user.marks(Timeline, user.find("Timeline"))[0].series[0].curve.values[::3] == pytest.approx(losses)
    assert "least squares" in user.texts()
    user.type("Learning rate η", "1")
    assert "climb out" in user.read("Answer")
    space = user.view("Weight space")
    user.press("Loss")
    assert user.marks(Relief, space)


def test_the_algorithm_lights_the_line_that_the_step_has_got_to(user):
    user.load("three-points")
    user.menu("View", "The algorithm")
    lit = []
    for _ in range(9):
        lit += [int(each.text[0]) for each in user.find("Algorithm").paragraphs if each.lit]
        user.key("PgDown")
    assert lit == [1, 2, 3, 4, 5, 2, 3, 4, 4]
    assert user.read("Algorithm").endswith(
        "w ← w + η·y·(1, x)\nOne step costs O(features): its time grows in proportion."
    )


def test_the_clicker_goes_through_the_argument(user):
    user.load("three-points")
    ask(user, "It must stop")
    user.press("Next line")
    user.key("F5")
    said = [(user.read("Answer"), user.key("PgDown"))[0] for _ in range(5)]
    assert len(set(said)) == 5
    user.key("PgUp", "PgUp")
    assert user.read("Answer") == said[3]


@pytest.mark.parametrize("name", WHY_VIEWS)
def test_each_answer_is_exported_with_its_words(qapp, tmp_path, name):
    for suffix in ("svg", "png"):
        assert (
            main(
                [
                    "export",
                    "--example",
                    "three-points",
                    "--picture",
                    name,
                    "-o",
                    str(tmp_path / f"a.{suffix}"),
                ]
            )
            == 0
        )
    assert re.search("weights|score", " ".join(ElementTree.parse(tmp_path / "a.svg").getroot().itertext()))
    with Image.open(tmp_path / "a.png") as image:
        assert len(image.crop((700, 300, 1250, 600)).getcolors(99_999)) > 20


@pytest.mark.parametrize(
    ("flags", "cause"), [(["hidden"], "does not suit"), (["loss", "--plain"], "cannot go with")]
)
def test_a_picture_that_cannot_be_drawn_is_refused(qapp, tmp_path, capsys, flags, cause):
    assert main(["export", "--example", "xor", "-o", str(tmp_path / "a.png"), "--picture", *flags]) == 2
    assert (cause in capsys.readouterr().err, (tmp_path / "a.png").exists()) == (True, False)
