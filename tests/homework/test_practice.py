"""Exercises, practice problems, and one step judged field by field."""

import itertools
import re

import pytest

from perceptron_gui import Dataset, InputError, separability, train
from perceptron_gui.core.jobs import finish
from perceptron_gui.core.settings.settings import DEFAULTS
from perceptron_gui.core.teaching.causes import Fault, diagnosis
from perceptron_gui.core.teaching.exercise import exercise_scene
from perceptron_gui.core.teaching.practice import practice_scene, puzzle_points
from perceptron_gui.core.teaching.question import Question
from perceptron_gui.core.training.run import Run
from tests.homework.student import BOOKS, number
from tests.homework.test_marker import THREE, problem
from tests.pencil import by_hand

DATA = Dataset(*THREE)


def test_the_right_answers_are_right_and_so_are_those_that_show_me_gives():
    for seed in range(32):
        run, student = problem(seed, ("perceptron", "perceptron", "adaline", "logistic"))
        for step, line in enumerate(student.work(min(8, run.steps)), 1):
            question = Question(run, step)
            for score, updates, weights in (
                (number(line.score), bool(line.gain), student.written(line.after)),
                question.solution,
            ):
                assert question.score(score).right, (seed, step)
                assert question.decision(updates).right or not question.asks_decision
                assert question.weights(weights).each_right == (True,) * len(weights)
            assert not question.score(number(line.score + 1)).right


def test_a_wrong_field_gets_its_cause_and_the_students_own_line():
    question = Question(train(DATA), 5)  # b = (2, 0), y = −1, from (−1, 1, −1)
    feedback = question.weights(["−1", "-1", "-1,0"])
    assert (feedback.each_right, feedback.weights) == ((False, True, True), (-1, -1, -1))
    assert (
        str(feedback.diagnosis)
        == "Nearly: the bias did not move. It is a weight too, and its input is always 1."
    )
    typed = {
        "sign": "0 3 -1",
        "decision": "-1 1 -1",
        "rate": "-3 -3 -1",
        "arithmetic": "-2 -1 5",
        "order": "-1 -1 -2",
    }
    assert {cause: question.weights(text.split()).diagnosis.cause for cause, text in typed.items()} == {
        c: c for c in typed
    }
    assert [question.score(text).diagnosis.cause for text in ("-1", "7")] == ["sign", "arithmetic"]
    assert "missing from the sum" in question.score("2").diagnosis.headline
    assert [Question(train(DATA), step).decision(False).diagnosis.cause for step in (4, 5)] == [
        "tie",
        "decision",
    ]


def test_weights_are_typed_in_the_notations_order_and_sign():
    question = Question(train(DATA, textbook="threshold", eta=0.5), 1)
    assert (question.weight_names, question.solution) == (
        ["w₁", "w₂", "θ"],
        ("0", True, ["0", "−0.5", "0.5"]),
    )
    feedback = question.weights(["0", "-1/2", "-1/2"])
    assert (feedback.each_right, feedback.weights) == ((True, True, False), (0.5, 0, -0.5))
    assert feedback.diagnosis.headline == "Nearly: the threshold moved the wrong way."
    assert question.weights(["0", "-1", "1"]).diagnosis.sentence == "Every change is multiplied by α."
    assert Question(train(DATA, textbook="mitchell"), 3).weights(["1", "1", "1"]).diagnosis.cause == "rate"


def test_a_float_rule_may_be_worked_from_the_weights_on_screen():
    run = train(DATA, rule="logistic", eta=0.7, max_epochs=2)
    w = [float(f"{weight:.4g}") for weight in run.at(2).weights]
    assert Question(run, 3).score(repr(sum(w))).right
    assert not Question(run, 3).score(repr(sum(w) + 0.01)).right


def test_what_is_asked_follows_the_settings():
    assert Question(train(DATA, margin=1), 1).decision_label == "Update?"
    assert not Question(train(DATA, rule="adaline", max_epochs=1), 1).asks_decision
    assert [Question(train(DATA, batch=True), step).asks_weights for step in (1, 2, 3)] == [
        False,
        False,
        True,
    ]


def test_text_that_is_no_number_is_no_answer():
    question = Question(train(DATA), 1)
    with pytest.raises(InputError, match="w₁ must be a number"):
        question.weights(["1", "", "2"])
    with pytest.raises(InputError, match="not the kernel model"):
        Question(train(DATA, model="kernel"), 1)


@pytest.mark.parametrize("textbook", BOOKS)
def test_the_words_hold_no_number_of_the_problem(textbook):
    start = train(Dataset([[7, 8], [-6, 9]], [1, -1]), textbook=textbook, eta=0.37, start=(5, 4, 3)).at(0)
    for fault in Fault:
        assert not re.search(r"[2-9{}]", str(diagnosis(fault, start, "a")).replace("(2", "")), fault


def test_an_exercise_keeps_its_seed():
    data = finish(exercise_scene(6, 4, 12)).data
    assert (data.X.tolist(), data.y.tolist()) == ([[-1, 3], [1, 3], [0, 1], [1, -1]], [-1, 1, -1, 1])


@pytest.mark.parametrize(
    "chosen",
    [
        {"tie": "positive"},
        {"bias": False},
        {"eta": 0.5, "start": (1, 0, -1)},
        {"order": "shuffle"},
        {"lift": "radius"},
    ],
)
def test_an_exercise_takes_its_updates_under_any_settings(chosen):
    scene = finish(exercise_scene(5, 4, 1, DEFAULTS.changed(**chosen)))
    history, _, outcome, _ = by_hand(scene.data.X.tolist(), scene.data.y.tolist(), **chosen)
    assert (outcome, sum(a != b for a, b in itertools.pairwise(history))) == ("converged", 5)


def test_a_rule_that_never_stops_gets_whole_epochs():
    runs = [
        Run(finish(exercise_scene(5, 4, 1, DEFAULTS.changed(rule="adaline", batch=batch))).experiment)
        for batch in (False, True)
    ]
    assert [(run.steps, run.updates) for run in runs] == [(8, 8), (20, 5)]


@pytest.mark.parametrize(
    "like",
    [{}, {"textbook": "mitchell"}, {"tie": "skip"}, {"bias": False}, {"margin": 1}, {"model": "network"}],
)
def test_the_levels_of_practice(like):
    like = DEFAULTS.changed(**like)
    for seed in range(6):
        runs = [Run(finish(practice_scene(level, seed, like)).experiment) for level in (1, 2, 3)]
        scores = [[run.at(step + 1).last_step.score for step in range(run.steps)] for run in runs]
        for run in runs:
            settings = run.experiment.settings
            assert (run.outcome, 6 <= run.steps <= 12, run.updates > 1) == ("converged", True, True)
            assert (settings.textbook, settings.tie, settings.bias, settings.margin) == (
                like.textbook,
                like.tie,
                like.bias,
                like.margin,
            )
        assert all(score % 1 == 0 for score in scores[0] + scores[1])
        assert 0 not in scores[0]
        assert {0, 1, -1} & set(scores[1][1:]) if like.margin else 0 in scores[1][1:]
        assert runs[2].experiment.settings.eta < 1
        assert runs[2].at(0).weights.any()


@pytest.mark.parametrize("like", [{"rule": "adaline"}, {"rule": "logistic"}, {"margin": 100}])
def test_practice_is_short_even_where_no_run_ends_by_itself(like):
    for level in (1, 2, 3):
        assert 6 <= Run(finish(practice_scene(level, 3, DEFAULTS.changed(**like))).experiment).steps <= 12


def test_puzzle_points_can_be_separated():
    sets = [puzzle_points(seed) for seed in range(10)]
    assert all(
        separability(data).separable and abs(data.y.sum()) == 1 and not (data.X % 1).any() for data in sets
    )
    assert (len({data.X.tobytes() for data in sets}), puzzle_points(3)) == (10, sets[3])
