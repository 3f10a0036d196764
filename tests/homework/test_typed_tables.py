"""Tables as people really type or save them."""

import random

import numpy as np
import openpyxl
import pytest

from perceptron_gui import Dataset, InputError, train
from perceptron_gui.core.jobs import finish
from perceptron_gui.core.settings.settings import DEFAULTS
from perceptron_gui.core.training.experiment import Experiment
from perceptron_gui.core.training.run import Run
from perceptron_gui.files.homework.answers import check_table
from perceptron_gui.files.homework.names import read_students

DATA = Dataset([[0, 1], [2, 0], [1, 1]], [-1, -1, 1])
# With η = 0.5 the steps leave (−0.5, 0, −0.5), the same again, and (0, 0.5, 0).


def mark(source, **chosen):
    return finish(check_table(train(DATA, **{"eta": 0.5, "max_epochs": 1} | chosen), source))


@pytest.mark.parametrize(
    "text",
    [
        "(-0.5, 0, -0.5)\n(-0.5, 0, -0.5)\n(0, 0.5, 0)",
        "[−0.5,0,−0.5]\r\n[0,0.5,0]\r\n",
        "[[-0.5, 0, -0.5],\n [0, 0.5, 0]]",
        "-0.5,0,-0.5\n0,0.5,0",
        "-0.5, 0, -0.5\n\n0, .5, 0\n",
        "-0,5;0;-0,5\n-0,5;0;-0,5\n0;0,5;0",
        "-0,5 0 -0,5\n0 0,5 0",
        "(-0,5; 0; -0,5)\n(0; 0,5; 0)",
        "(-0,5, 0, -0,5)\n(0, 0,5, 0)",
        "(-1/2, 0, - 1/2)\n(0, 1/2, +0)",
        "–0.5\t0\t–0.5\n0\t0.5\t0",
        "−0.5 0 −0.5\n0 0.5 0",
        "My homework 3\nw0 = (0, 0, 0)\nw1 = (-0.5, 0, -0.5)\nw2 = (0, 0.5, 0)\nDone after 2 updates",
        "Step 1: w = (-0.5, 0, -0.5)\nStep 2: no change\nStep 3: w = (0, 0.5, 0)\nFinal weights: (0, 0.5, 0)",
        "1. (-0.5, 0, -0.5)\n2. (-0.5, 0, -0.5)\n3. (0, 0.5, 0)",
        "1) -0.5 0 -0.5\n2) 0 0.5 0",
        "1,-0.5,0,-0.5\n3,0,0.5,0",
        "(0, 0, 0) -> (-0.5, 0, -0.5) -> (0, 0.5, 0)",
        "a (0, 1) -1 (0, 0, 0) 0 yes (-0.5, 0, -0.5)\nc (1, 1) +1 (-0.5, 0, -0.5) -1 yes (0, 0.5, 0)",
        "bias,w1,w2\n0,0,0\n-0.5,0,-0.5\n0,0.5,0",
        "step,W_1,W_2,b\n0,0,0,0\n1,0,-0.5,-0.5\n2,0,-0.5,-0.5\n3,0.5,0,0",
        "w1,w2,threshold\n0,-0.5,0.5\n0.5,0,0",
        "x1;x2;y;w0;w1;w2;s;new w0;new w1;new w2\n0;1;-1;0;0;0;0;-0,5;0;-0,5\n1;1;1;-0,5;0;-0,5;-1;0;0,5;0",
        "Step,Weights after\n1,(-0.5, 0, -0.5)\n2,same\n3,(0, 0.5, 0)",
        'Step,Weights after\n1,"-0.5, 0, -0.5"\n2,\n3,"0 0.5 0"',
        "Step,Score,Weights after,,\n1,0,-0.5,0,-0.5\n2,-0.5,,,\n3,-0.5 - 0.5 = -1,0,0.5,0",
        "Step Score Update? Weights after\n1 0 Y (-0.5, 0, -0.5)\n2 -0.5 N -\n3 -1 Y (0, 0.5, 0)",
        "| Step | Mistake? | Weights |\n|---|---|--:|\n"
        "| 1 | TRUE | (-0.5, 0, -0.5) |\n| 3 | TRUE | (0, 0.5, 0) |",
        "1\t0\ta\t(0, 1)\t-1\t(0, 0, 0)\t0\tja\t(-0.5, 0, -0.5)\n3\t0\tc\t(1, 1)\t1\t\t-1\tja\t(0, 0.5, 0)",
    ],
)
def test_a_right_table_is_right_however_it_is_typed_and_a_slip_in_it_is_found(text):
    assert (mark(text).right, mark(text).cause) == (3, None)
    assert mark(text, eta=1).first_wrong_step == 1


@pytest.mark.parametrize(
    ("text", "chosen"),
    [
        ("(0, -0.5), -0.5\n(0.5, 0), 0", {"textbook": "mit"}),
        ("w = (0, -0.5), b = -0.5\nw = (0.5, 0), b = 0", {"textbook": "fausett"}),
        ("w;b\n(0, -0.5);-0.5\n(0.5, 0);0", {"textbook": "fausett"}),
        ("theta1,theta2,theta0\n0,-0.5,-0.5\n0.5,0,0", {"textbook": "mit"}),
        ("w1,w2,θ\n0,-0.5,0.5\n0.5,0,0", {"textbook": "threshold"}),
        ("0 -0.5\n-1 -0.5\n-0.5 0", {"bias": False}),
        ("1 0 -0.5\n2 -1 -0.5\n3 -0.5 0", {"bias": False}),
        ("(0, 0, -0.5)\n(0, -1, -0.5)\n(0, -0.5, 0)", {"bias": False}),
        ("w1,w2\n0,-0.5\n-1,-0.5\n-0.5,0", {"bias": False}),
    ],
)
def test_the_bias_may_stand_apart_or_be_left_out_if_it_is_held(text, chosen):
    assert (mark(text, **chosen).right, mark(text, **chosen).cause) == (3, None)


def test_weights_in_another_books_order_or_sign_are_told_so():
    assert mark("(0, -0.5, -0.5)\n(0.5, 0, 0)").rows[0].diagnosis.sentence == "Here the bias comes first."
    assert mark("(0, -0.5, -0.5)\n(0.5, 0, 0)", textbook="threshold").cause == "sign"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "windows-1252"])
def test_a_saved_sheet_is_read_in_any_encoding(tmp_path, encoding):
    text = "Zoë Müller;;\nStep;Epoch;Point;x;y;Weights before;Score;ŷ;Update?;Weights after\n"
    text += "1;1;a;(0, 1);0;;0;1;yes;(0, -0.5, -0.5)\n2;1;b;(2, 0);0;;-0,5;0;no;\n"
    text += "3;1;c;(1, 1);1;;-1;0;yes;(0.5, 0, 0)\n4;2;a;(0, 1);0;;;;;\n"
    (path := tmp_path / "a.csv").write_bytes(text.encode(encoding, "replace"))
    marked = mark(path, textbook="raschka")
    assert (marked.right, marked.headings[3]) == (3, "ŷ")


def test_a_workbook_is_read(tmp_path):
    book = openpyxl.Workbook()
    for row in (["Homework"], [], [None, "bias", "w1", "w2"], [None, -0.5, 0, -0.5], [None, 0, 0.5, 0]):
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    assert mark(tmp_path / "a.xlsx").right == 3


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "No weights were found. Each row needs 3 numbers: bias, w₁, w₂"),
        ("I could not do it", "No weights were found"),
        ("Step,Weights after\n1,\n2,", "No row of the table is filled in"),
        ("(1, 2, 3)\n(1, 2)", "Row 2 cannot be read. It has 2 weights, but needs 3"),
        ("(1, 2, 3, 4)", "It has 4 weights"),
        ("Score,Weights after\n=A1+B1,(1, 2, 3)", "Row 2 cannot be read. The score must be a number"),
        ("Update?,Weights after\nmaybe,(1, 2, 3)", "yes or no, not “maybe”"),
        ("bias,w1,w2\n1,,3", "It needs 3 weights"),
        ("(1/0, 2, 3)", "divides by 0"),
        ("(1e99, 2, 3)", "at most 1e12"),
        ("1 2 3\n" * 10_002, "at most 10,000 rows"),
    ],
    ids=lambda value: value[:30],
)
def test_an_unreadable_table_says_why(text, message):
    with pytest.raises(InputError, match=message):
        mark(text)


def test_a_damaged_table_is_marked_or_refused_and_never_stops_the_marking():
    dice, outcomes = random.Random(0), set()
    whole = [
        "Step,Epoch,Point,x,y,Weights before,Score,Update?,Weights after\n"
        '1,0,a,"(0, 1)",-1,"(0, 0, 0)",0,yes,"(-0.5, 0, -0.5)"\n3,0,c,"(1, 1)",1,,-1,yes,"(0, 0.5, 0)"',
        "step;w;b;Change\n1;(0, -0,5);-0,5;(1, 2, 3)\n2;same;;none\n7;(1/2, 0);0;",
        "1: w = (-0.5, 0, -0.5)\n2 no change\n3 0 0.5 0\n0 1 1",
    ]
    pieces = [*'()[],;\t\n"=-./e019abé\0', "1e-300", "99999", "same", "  "]
    for _ in range(600):
        text = list(dice.choice(whole))
        for _ in range(dice.randint(1, 6)):
            text[dice.randrange(len(text))] = dice.choice([*pieces, *[""] * 8])
        chosen = dice.choice(
            [{}, {"bias": False}, {"batch": True}, {"rule": "logistic"}, {"order": "random"}]
        )
        try:
            marked = mark("".join(text), **chosen)
        except InputError:
            outcomes.add("refused")
        else:
            assert all(len(row.cells) == len(marked.headings) for row in marked.rows)
            assert marked.right <= marked.right_following_through <= marked.steps
            outcomes.add(marked.summary[-1][:5])
    assert outcomes >= {"refused", "Right"}


FOUR = Dataset([[-3, 0], [3, 1], [-3, 2], [2, 3]], [-1, 1, -1, -1])
BY_UPDATE = [(-1, 3, 0), (-2, 1, -3), (-1, 4, -2), (-2, 2, -5), (-1, 5, -4)]


def of_four(text):
    return finish(check_table(Run(Experiment.of(FOUR, DEFAULTS)), text))


def test_weights_before_each_step_and_a_named_bias_are_right():
    before = [tuple(train(FOUR).at(step).weights.astype(int).tolist()) for step in range(16)]
    scores = [int(np.dot(w, [1, *FOUR.X[k % 4]])) for k, w in enumerate(before)]
    for text in (
        "\n".join(map(str, before)),
        "b,w1,w2,score\n"
        + "\n".join(f"{b},{w1},{w2},{s}" for (b, w1, w2), s in zip(before, scores, strict=True)),
        "\n".join(f"w = ({w1}, {w2}), b = {b}" for b, w1, w2 in BY_UPDATE),
    ):
        assert (of_four(text).right, of_four(text).first_wrong_step) == (16, None)


def test_a_slip_that_ends_the_run_costs_one_step_in_any_layout():
    right, slip = "(-1, 3, 0)\n", "(-2, 2, -3)\n"
    for text in (right + slip, 3 * right + 5 * slip, f"1: {right}4: {slip}"):
        assert (of_four(text).first_wrong_step, of_four(text).right_following_through) == (4, 15)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("(-1, 5, -4)", "needs a row for each step"),
        ('x,Weights after\n"(1, 1)","(1, 1, 1)"\n"(2, 2)","(0, -1, -1)"', "not those of this problem"),
    ],
)
def test_a_table_that_cannot_be_marked_gets_no_zero(text, message):
    with pytest.raises(InputError, match=message):
        of_four(text)


def test_a_roster_loses_its_heading(tmp_path):
    (path := tmp_path / "a.csv").write_text("ID,First name,Last name,Email\n101,Ann,Lee,ann@example.org\n")
    assert [each.name for each in finish(read_students(path))] == ["101 Ann Lee ann@example.org"]
