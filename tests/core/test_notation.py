"""Each textbook's arithmetic, and numbers that can be read."""

import random
import re
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from perceptron_gui import Dataset, train
from perceptron_gui.core.analysis.separability.proof import Proof
from perceptron_gui.core.api import separability
from perceptron_gui.core.jobs import finish
from perceptron_gui.core.numbers.formatting import AS_DATA, EVERY_DIGIT, ON_SCREEN
from perceptron_gui.core.settings.settings import DEFAULTS
from perceptron_gui.core.settings.textbooks import TEXTBOOKS
from perceptron_gui.core.text.endings import ending
from perceptron_gui.core.text.equations import boundary_equation, solved_equation
from perceptron_gui.core.text.notation import notation_of
from perceptron_gui.core.text.proof_text import ProofText
from perceptron_gui.core.text.steps import step_parts
from perceptron_gui.files.solution import write_solution
from tests.core.test_rules import problems
from tests.written import lines, parts

ONE_MISTAKE = Dataset([[2, 1]], [-1])


@pytest.mark.parametrize(
    ("textbook", "formula", "expected"),
    [
        (
            None,
            "w + η·y·(1, x)",
            [
                "y = −1",
                "s = 3 + 1×2 − 2×1 = 3",
                "y·s = −3 ≤ 0: a mistake",
                "(3, 1, −2) + 1×(−1)×(1, 2, 1)",
                "= (2, −1, −3)",
            ],
        ),
        (
            "mit",
            "θ + y·x and θ₀ + y",
            [
                "y = −1",
                "s = 1×2 − 2×1 + 3 = 3",
                "y·s = −3 ≤ 0: a mistake",
                "θ: (1, −2) + (−1)×(2, 1)",
                "θ₀: 3 + (−1)",
                "(θ, θ₀) = (−1, −3, 2)",
            ],
        ),
        (
            "cs229",
            "θ + α(y − h)x",
            [
                "y = 0",
                "s = 3 + 1×2 − 2×1 = 3",
                "s = 3 ≥ 0, so h = 1: a mistake",
                "(3, 1, −2) + 1×(0 − 1)×(1, 2, 1)",
                "= (2, −1, −3)",
            ],
        ),
        (
            "raschka",
            "w + η(y − ŷ)x and b + η(y − ŷ)",
            [
                "y = 0",
                "s = 1×2 − 2×1 + 3 = 3",
                "s = 3 ≥ 0, so ŷ = 1: a mistake",
                "w: (1, −2) + 1×(0 − 1)×(2, 1)",
                "b: 3 + 1×(0 − 1)",
                "(w, b) = (−1, −3, 2)",
            ],
        ),
        (
            "hagan",
            "w + e·p and b + e",
            [
                "t = 0",
                "s = 1×2 − 2×1 + 3 = 3",
                "s = 3 ≥ 0, so a = 1: a mistake",
                "e = t − a = −1",
                "w: (1, −2) + (−1)×(2, 1)",
                "b: 3 + (−1)",
                "(w, b) = (−1, −3, 2)",
            ],
        ),
        (
            "mitchell",
            "w + η(t − o)x",
            [
                "t = −1",
                "s = 3 + 1×2 − 2×1 = 3",
                "s = 3 > 0, so o = +1: a mistake",
                "(3, 1, −2) + 1×(−1 − 1)×(1, 2, 1)",
                "= (1, −3, −4)",
            ],
        ),
        (
            "fausett",
            "w + α·t·x and b + α·t",
            [
                "t = −1",
                "s = 1×2 − 2×1 + 3 = 3",
                "t·s = −3 ≤ 0: a mistake",
                "w: (1, −2) + 1×(−1)×(2, 1)",
                "b: 3 + 1×(−1)",
                "(w, b) = (−1, −3, 2)",
            ],
        ),
        (
            "threshold",
            "w + α(t − o)x and θ − α(t − o)",
            [
                "t = 0",
                "s = 1×2 − 2×1 − (−3) = 3",
                "Σwx = 0 ≥ θ = −3, so o = 1: a mistake",
                "w: (1, −2) + 1×(0 − 1)×(2, 1)",
                "θ: −3 − 1×(0 − 1)",
                "(w, θ) = (−1, −3, −2)",
            ],
        ),
    ],
)
def test_one_step_in_each_textbook(textbook, formula, expected):
    frame = train(ONE_MISTAKE, start=(3, 1, -2), textbook=textbook).at(1)
    name = "point a is p" if textbook == "hagan" else "a"  # Hagan's output is called a
    assert (parts(frame)[3].formula, lines(frame)) == (
        formula,
        [f"{name} = (2, 1), label {expected[0]}", *expected[1:]],
    )


@pytest.mark.parametrize(
    ("textbook", "at_zero"),
    [
        (None, 0),
        ("mit", 0),
        ("cs229", 1),
        ("raschka", 1),
        ("hagan", 1),
        ("mitchell", -1),
        ("fausett", 0),
        ("threshold", 1),
    ],
)
def test_a_textbook_sets_the_tie_rule_unless_it_is_given(textbook, at_zero):
    assert train(ONE_MISTAKE, textbook=textbook).at(0).predict([[1, 1]]).tolist() == [at_zero]
    assert train(ONE_MISTAKE, textbook=textbook, tie="mistake").at(0).predict([[1, 1]]).tolist() == [0]


def test_adaline_shows_its_own_targets_and_blackboard_numbers():
    data = Dataset([[1, 1], [1, -1], [-1, 1], [-1, -1]], [1, 1, 1, -1])
    run = train(data, rule="adaline", eta=0.1, start=[0.1] * 3, max_epochs=1, textbook="raschka")
    assert lines(run.at(4)) == [
        "d = (−1, −1), class 0, target y = −1",
        "s = 0.1617×(−1) + 0.1783×(−1) + 0.3443 = 0.0043",
        "−1 − 0.0043 = −1.0043",
        "The point is wrong",
        "w: (0.1617, 0.1783) + 0.1×(−1.0043)×(−1, −1)",
        "b: 0.3443 + 0.1×(−1.0043)",
        "(w, b) = (0.26213, 0.27873, 0.24387)",
    ]


def test_a_rounded_score_is_marked_and_is_neither_zero_nor_the_margin():
    near = Dataset([[1 / 3, 1]], [1])
    assert lines(train(near, start=(0, 3, -1)).at(1))[1:3] == [
        "s = 0 + 3×0.3333 − 1×1 ≈ −1e−16",
        "y·s = −1e−16 ≤ 0: a mistake",
    ]
    check = lines(train(near, start=(0, 0.6000000001, 0), margin=0.2).at(1))[2]
    assert re.fullmatch(r"y·s = 0\.20000000003\d+ > 0\.2: right", check)


def value(text):
    """What a line of arithmetic comes to, with tuples as vectors."""
    text = re.sub(r"\d[\d.]*(e−?\d+)?", lambda number: f"F('{number[0]}')", text)
    text = re.sub(r"\(((?:−?F\('[^']*'\), )+−?F\('[^']*'\))\)", r"V([\1])", text)
    return np.ravel(eval(text.replace("−", "-").replace("×", "*"), {"F": Fraction, "V": np.array})).tolist()


@given(
    problems(),
    st.sampled_from(list(TEXTBOOKS)),
    st.sampled_from(
        [
            "",
            "labels=0/1",
            "labels=±1",
            "bias_place=threshold,threshold=T",
            "bias_place=first",
            "update=error",
        ]
    ),
    st.sampled_from(
        [
            {},
            {"margin": 0.5},
            {"tie": "mistake"},
            {"tie": "negative"},
            {"rule": "adaline"},
            {"rule": "logistic"},
        ]
    ),
    st.sampled_from([1, 0.05]),
)
def test_the_written_arithmetic_adds_up_in_every_notation(problem, textbook, notation, more, eta):
    X, y, chosen = problem
    run = train(
        Dataset(X, y), textbook=textbook, notation=notation, eta=eta, **more, **chosen | {"max_epochs": 2}
    )
    full = notation_of(run.experiment.settings).at(AS_DATA)
    for number in range(1, run.steps + 1):
        frame = run.at(number)
        _, score, _, update = step_parts(frame, full)
        _, total, result = score.lines[0].split(" = ")
        bias, *others = frame.weights.tolist()
        expected = {"first": [bias, *others], "last": [*others, bias], "threshold": [*others, -bias]}
        near = {"rel": 1e-12, "abs": 1e-12}
        assert value(total) == pytest.approx(value(result), **near)
        if update.result:
            after = value(update.result.split("= ")[-1])
            assert after == pytest.approx(expected[full.book.bias_place], **near)
            sums = [line.split(": ")[-1] for line in update.lines[-1 if chosen["batch"] else 0 :]]
            worked = [entry for line in sums for entry in value(line)]
            assert worked == pytest.approx(after[: len(worked)], **near)


def test_a_batch_shows_its_running_sum_and_a_lift_its_features():
    run = train(Dataset([[0, 1], [2, 3], [1, 1]], [-1, -1, 1]), batch=True, lift="product", max_epochs=2)
    assert lines(run.at(2))[1] == "lifted: (x₁, x₂, x₁·x₂) = (2, 3, 6)"
    assert lines(run.at(2))[-1] == "The sum so far is (−2, −2, −4, −6)"
    assert lines(run.at(3))[-3:] == [
        "The epoch's sum is added:",
        "(0, 0, 0, 0) + (−1, −1, −3, −5)",
        "= (−1, −1, −3, −5)",
    ]


def test_a_run_cut_short_inside_the_margin_is_not_said_to_have_converged():
    run = train(Dataset([[1], [-1]], [1, -1]), margin=10, max_epochs=1)
    assert ending(run.last, notation_of(DEFAULTS)) == (
        "Limit reached: every point is right after 2 updates, with 2 still inside the margin."
    )


def test_the_proof_asks_only_what_the_tie_rule_does():
    proof = Proof(separability(Dataset([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0])))
    text = ProofText(proof, notation_of(DEFAULTS.changed(textbook="threshold")), "positive")
    expected = ["θ > 0", "1×w₂ − θ ≥ 0", "1×w₁ − θ ≥ 0", "−1×w₁ − 1×w₂ + θ > 0"]
    assert [each.text for each in text.inequalities] == expected


def test_a_solution_has_a_column_for_the_output_or_the_error(tmp_path):
    for chosen, expected in (
        ({"textbook": "threshold"}, "| t | Weights before | Score | o | Update? |"),
        ({"textbook": "threshold"}, "| 1 | 1 | a | (2, 1) | 0 | (0, 0, 0) | 0 | 1 | yes | (−2, −1, 1) |"),
        ({"rule": "adaline", "eta": 0.1}, "| Score | y − s | Weights after |"),
    ):
        finish(write_solution(tmp_path / "a.md", train(ONE_MISTAKE, max_epochs=2, **chosen), ""))
        assert expected in (tmp_path / "a.md").read_text("utf-8")


def test_huge_floats_are_written_with_a_power_of_ten():
    assert str(ON_SCREEN.vector([-1348098821.0, 2e9, 12345678.0])) == "≈(−1.348e9, 2e9, 12345678)"


@pytest.mark.parametrize("textbook", [None, "hagan", "threshold"])
@pytest.mark.parametrize("seed", range(30))
def test_both_forms_of_a_lines_equation_are_that_line(seed, textbook):
    dice = random.Random(seed)
    weights = [dice.choice([0, 1, -1, 3, -0.5, 7, 1e-9]) for _ in range(2)] + [dice.choice([0, 1, -3, 0.25])]
    frame = train(Dataset([[0, 0]], [1]), start=weights, textbook=textbook).at(0)
    notation = notation_of(frame.settings).at(EVERY_DIGIT)

    def value(equation, x1, x2):
        text = re.sub(r"(?<=[\d)])(?=[xp])", "*", equation).replace("−", "-").replace(" = ", " - (") + ")"
        text = re.sub(r"\d[\d.]*(e-\d+)?", lambda number: f"Fraction('{number[0]}')", text)
        return eval(
            re.sub("[xp]₁", "u", re.sub("[xp]₂", "v", text)), {"Fraction": Fraction, "u": x1, "v": x2}
        )

    bias, w1, w2 = (Fraction(str(weight)) for weight in weights)
    solved = solved_equation(frame.classifier, notation)
    assert (solved is None) == (w1 == w2 == 0)
    for x1, x2 in ((0, 0), (2, 5), (-3, 1)):
        score = bias + w1 * x1 + w2 * x2
        assert value(boundary_equation(frame.classifier, 2, notation), x1, x2) == score
        assert solved is None or value(solved, x1, x2) * (w2 or w1) == score
