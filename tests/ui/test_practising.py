"""Working a problem by hand in the window, from the keyboard."""

import re
from fractions import Fraction

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QLineEdit

from perceptron_gui import separability
from perceptron_gui.cli import main
from perceptron_gui.core.settings.textbooks import TEXTBOOKS
from perceptron_gui.session import edits
from perceptron_gui.ui.plots.boundary import Boundary
from perceptron_gui.ui.widgets.prose import Prose
from tests.ui.user import RIGHT, THREE, XOR


def page(user):
    return user.window.practising.page


def enter(user, text):
    for character in text:
        QTest.keyClicks(user.front.focusWidget(), character)
    user.key("Return")


def own_points(user, points=THREE):
    user.place(points)
    user.press("Practise")


def on_screen(user):
    """Every word and number in sight."""
    pane = page(user).pane
    cells = [
        pane._cell(row, column)
        for row in range(pane.table.cells.rows)
        for column in range(len(pane.table.cells.headings))
    ]
    texts = [each.text for each in user.window.findChildren(Prose) if each.isVisible()]
    texts += [
        each.text()
        for kind in (QLabel, QLineEdit)
        for each in user.window.findChildren(kind)
        if each.isVisible()
    ]
    return " ".join([*cells, *texts, *user.texts(page(user).plot)])


@pytest.mark.parametrize("textbook", TEXTBOOKS)
@pytest.mark.parametrize("level", ["Level 1: no ties", "Level 2: a tie", "Level 3: a rate and a start"])
def test_a_student_with_a_pencil_gets_every_step_right(user, textbook, level):
    edits.choose_notation(user.session, "Choose", textbook)
    user.key("Ctrl+P")
    page(user).seed = 7
    user.pick("Kind of problem", level)
    data, settings = page(user).session.data, page(user).session.frame.settings
    book, steps, clean = TEXTBOOKS[textbook], 0, 0
    w = [Fraction(str(each)) for each in settings.start or (0, 0, 0)]
    rate = Fraction(str(settings.eta)) * (2 if textbook == "mitchell" else 1)
    while clean < len(data) or steps % len(data):
        x, y = [1, *map(int, data.X[steps % len(data)])], int(data.y[steps % len(data)])
        score, steps = sum(a * b for a, b in zip(w, x, strict=True)), steps + 1
        wrong = y * score < 0 or (score == 0 and y != {"positive": 1, "negative": -1}.get(book.tie))
        enter(user, str(score))
        user.key("Y" if wrong else "N")
        clean = 0 if wrong else clean + 1
        if wrong:
            w = [a + rate * y * b for a, b in zip(w, x, strict=True)]
            written = {"first": w, "last": [*w[1:], w[0]], "threshold": [*w[1:], -w[0]]}[book.bias_place]
            enter(user, " ".join(map(str, written)))
    assert user.read("Reply").startswith("That was the last step. Converged")
    assert user.find("Tally").text() == f"{steps} of {steps} steps right at the first try"
    user.key("Return")
    assert "problem 8" in user.read("Title and caption")


def test_wrong_answers_get_their_causes_and_their_line(user):
    own_points(user)
    enter(user, "x")
    assert "The score" in page(user).pane.error.text()
    enter(user, "3")
    assert "slip in the sum" in user.read("Reply")
    enter(user, "0")
    user.key("N")
    assert user.read("Reply") == "Mind the tie. Here a score of 0 is a mistake."
    user.press("Yes (Y)")
    enter(user, "(0, 0, -1)")
    assert "the bias did not move" in user.read("Reply")
    (theirs,) = [mark for mark in user.marks(Boundary, page(user).plot) if mark.label == "your line"]
    assert (theirs.shape.line.tolist(), page(user).session.cursor.shown_frame.step) == ([0, 0, -1], 0)
    enter(user, "-1")  # the one wrong field is selected
    assert page(user).session.cursor.shown_frame.weights.tolist() == [-1, 0, -1]
    assert user.find("Tally").text() == "0 of 1 step right at the first try"
    QTest.keyClicks(user.front.focusWidget(), "-1")
    user.key("Tab", "N")
    for typed in ("-2", "Y", "0,1,0"):
        user.key(typed) if typed == "Y" else enter(user, typed)
    assert user.find("Tally").text() == "2 of 3 steps right at the first try"


def test_nothing_gives_the_answer_away(user):
    edits.add_points(user.session, [[17, 23], [-31, 5]], [-1, 1])
    edits.change_settings(user.session, "Start", start=(100, 200, 300))
    user.key("End")
    user.press("Practise")
    user.pick("Kind of problem", "The points that I had open")
    user.point_at(17, 23, canvas=page(user).plot)
    user.click(0, 0, canvas=page(user).plot)
    user.key("Space", "End", "W", "Ctrl+1", "F5")
    assert not re.search(r"10,?400|183|277|[Ww]rong now", on_screen(user))
    QTest.keyClicks(user.front.focusWidget(), "?")
    assert "100 + 200×17 + 300×23 = 10400" in user.read("Reply").replace(",", "")
    user.key("Y")
    assert not re.search("183|277", on_screen(user))
    user.press("Show me")
    assert "(99, 183, 277)" in user.read("Reply")
    user.press("Practise")
    assert (len(user.points), user.session.cursor.at_end, user.find("Run").isEnabled()) == (2, True, True)


@pytest.mark.parametrize(
    ("changes", "points", "presses", "ending"),
    [
        ({"rule": "adaline", "max_epochs": 1}, THREE, 6, "Finished"),
        ({"batch": True, "max_epochs": 1}, THREE, 7, "Limit"),
        ({}, XOR, 12, "Cycling"),
    ],
)
def test_other_rules_ask_only_for_what_they_have(user, changes, points, presses, ending):
    edits.change_settings(user.session, "Change", **changes)
    own_points(user, points)
    for _ in range(presses):
        user.press("Show me")
    assert user.read("Question").startswith("Finished")
    assert ending in user.read("Reply")


def test_points_that_are_no_problem_are_refused(user):
    user.menu("Exercises", "Check my table")
    assert ("no points open" in user.message, page(user)) == (True, None)
    user.load("moons")
    user.press("Practise")
    user.pick("Kind of problem", "The points that I had open")
    assert ("one neuron" in page(user).error.text(), page(user).kind) == (True, "1")
    user.menu("File", "Examples", "XOR")
    assert (page(user), user.points) == (None, XOR)


@pytest.mark.parametrize("seed", range(4))
def test_the_quick_questions(user, seed):
    edits.choose_notation(user.session, "Choose", "threshold" if seed % 2 else None)
    user.press("Practise")
    page(user).seed = seed
    user.pick("Kind of problem", "Quick: find weights")
    data = page(user).session.data
    enter(user, "0 0 0")
    assert user.read("Reply").startswith("Not yet")
    user.press("Show me")
    shown = [float(text.replace("−", "-")) for text in page(user).pane.puzzle.texts]
    w = [-shown[2], *shown[:2]] if seed % 2 else shown
    assert (data.y * (data.X @ w[1:] + w[0]) > 0).all()
    enter(user, " ".join(str(-each) for each in shown))
    assert "sides are swapped" in user.read("Reply")
    enter(user, " ".join(str(2 * each) for each in shown))
    assert user.read("Reply").startswith("These weights work")

    user.pick("Kind of problem", "Quick: add a point to break it")
    data = page(user).session.data
    for label, said in ((1, "A line still works"), (-1, "Now no line can")):
        free = (
            place
            for first in data.X[data.y > 0]
            for second in data.X[data.y > 0]
            if (place := (first + second) / 2).tolist() not in data.X.tolist()
        )
        user.click(*next(free), canvas=page(user).plot, **{"button": RIGHT} if label < 0 else {})
        assert (user.read("Reply").startswith(said), len(page(user).session.data)) == (True, 6)
    user.click(*data.X[0], canvas=page(user).plot)
    assert page(user).pane.error.text() == "a is there. Find an empty place."
    user.press("Show me")
    assert not separability(page(user).session.data).separable


def test_check_my_table(user, qtbot, tmp_path):
    user.place(THREE)
    user.menu("Exercises", "Check my table")
    QApplication.clipboard().setText("(-1, 0, -1)\n(-1, 0, -1)\n(-1, 1, 0)\n(-1, 1, 0)")
    user.key("Ctrl+V")
    qtbot.waitUntil(lambda: "first wrong step is step 3" in user.read("Reply"))
    assert "the bias did not move" in user.read("Reply")
    pane = page(user).pane
    assert [pane._cell(row, 3) for row in range(4)] == ["✓ right", "✓ right", "✕ bias", "follows on"]
    assert len(user.points) == 3
    user.file = tmp_path / "key.csv"
    assert main(["export", "--example", "three-points", "--solution", "-o", str(user.file)]) == 0
    user.press("Open a file…")
    assert user.read("Reply").strip() == "The table is right: 63 of 63 steps."
    user.file.write_text("<b>no numbers</b>")
    user.press("Open a file…")
    assert "No weights were found" in pane.error.text()
    user.press("Check my table")
    assert user.read("Question").startswith("Your turn: step 1")


@pytest.mark.parametrize(("textbook", "step"), [("mit", 3), ("mitchell", 1)])
def test_another_textbook_keeps_the_steps_that_it_would_also_take(user, textbook, step):
    own_points(user)
    while page(user).pane.drill.steps_done < 2:
        user.press("Show me")
    edits.choose_notation(user.session, "Choose", textbook)
    user.settle()
    assert f"Your turn: step {step}" in on_screen(user)
    assert page(user).session.frame.settings.textbook == textbook
    assert ("begins again" in on_screen(user)) == (step == 1)


def test_the_keyboard_keeps_its_place_in_a_step_when_the_textbook_changes(user):
    own_points(user)
    enter(user, "0")
    user.key("Y")
    user.menu("Textbook", "MIT")
    enter(user, "0 -1 -1")
    assert page(user).pane.drill.first_tries == 1


@pytest.mark.parametrize("wrong", ["5 0 -1", "-1 5 -1", "-1 0 5"])
def test_all_the_weights_can_be_typed_again_whichever_was_wrong(user, wrong):
    own_points(user)
    enter(user, "0")
    user.key("Y")
    for typed, done in ((wrong, 0), ("-1 0 -1", 1)):
        enter(user, typed)
        assert page(user).pane.drill.steps_done == done
