"""The clicker, the scenes and the lesson."""

import itertools
import json
import os
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from perceptron_gui import Dataset, train
from perceptron_gui.core.document.new_scenes import scene_of
from perceptron_gui.core.document.scene import Document
from perceptron_gui.core.settings.settings import DEFAULTS
from perceptron_gui.files.bundled import example
from perceptron_gui.ui.plots.boundary import Equation
from perceptron_gui.ui.plots.canvas import Canvas
from perceptron_gui.ui.plots.items import LabelItem
from perceptron_gui.ui.plots.picture import Rings
from perceptron_gui.ui.theme import LIGHT, Theme
from tests.ui.user import LEFT, PLAIN, RIGHT, THREE, XOR

NEXT, BACK = ["PgDown", "Right", "Down", "Return", "Enter"], ["PgUp", "Left", "Up"]


def seen(user):
    for canvas in user.slide.findChildren(Canvas):
        canvas.stop_animation()
    return user.window.presenter.hall.grab().toImage()


def place(user):
    session = user.session
    return session.editor.document.current, session.scene.step, session.cursor.parts, session.answers.parts


def lesson_at(user, title):
    user.load("lesson")
    titles = [scene.title for scene in user.session.editor.document.scenes]
    user.session.editor.go_to_scene(next(k for k, each in enumerate(titles) if title in each))
    user.settle()


def overlapping_labels(user):
    texts = [item.textItem for item in user.items(LabelItem)] if user.plot.isVisible() else []
    shapes = [
        (each.toPlainText(), each.mapToScene(each.boundingRect().adjusted(0, 1, 0, -1))) for each in texts
    ]
    return [(a, b) for (a, one), (b, other) in itertools.combinations(shapes, 2) if one.intersects(other)]


def test_every_press_of_the_lesson_shows_something_and_can_be_taken_back(user, monkeypatch):
    user.press("Learn")
    user.present()
    sizes, font = [], Theme.font

    def noted(theme, *how):
        sizes.extend([font(theme, *how).pixelSize()] * (theme.scale > 1))
        return font(theme, *how)

    monkeypatch.setattr(Theme, "font", noted)
    frames = [(place(user), seen(user))]
    while user.window.presenter.clicker.upcoming():
        for _ in range(2):  # a second press skips to the end of a run
            user.key(NEXT[len(frames) % len(NEXT)])
            if not user.session.playback.playing:
                break
        assert user.slide.prose.isHidden() or not user.slide.prose.overflows
        assert seen(user) != frames[-1][1]
        assert overlapping_labels(user) == []
        frames.append((place(user), seen(user)))
    assert sorted({at[0] for at, _ in frames}) == list(range(len(example("lesson").scenes)))
    assert min(sizes) >= 18
    user.key("Right")
    assert user.status == "That is the end."
    for number, (at, _) in enumerate(frames[-2::-1]):
        user.key(BACK[number % len(BACK)])
        assert place(user) == at
    assert seen(user) == frames[0][1]
    user.key("Left")
    assert user.status == "This is the beginning."
    user.key("Esc")
    assert (user.window.isVisible(), user.session.editor.modified) == (True, False)


@pytest.mark.parametrize("key", [*NEXT, *BACK])
def test_after_a_blank_screen_a_press_only_brings_it_back(user, key):
    lesson_at(user, "nerve cell")
    user.present()
    before = seen(user)
    user.key(".")
    assert seen(user).pixelColor(300, 300).name() == "#000000"
    user.key(key)
    assert seen(user) == before


def test_the_pointer_and_the_pen_change_nothing_until_editing_is_switched_on(user):
    lesson_at(user, "draw the line")
    user.present()
    document, clean = user.session.editor.document, seen(user)
    user.click(2, 2)
    user.drag((0, 1), (2, 2))
    user.key("P")
    user.drag((1, 2), (3, 2))
    assert user.session.editor.document == document
    middle = user.plot.mapTo(user.slide, user.spot((2, 2)))
    assert seen(user).pixelColor(middle).name() == LIGHT.series[1]
    user.key("Ctrl+PgDown")
    assert user.front.ink.strokes == []
    user.key("Left")
    assert seen(user).pixelColor(middle).name() == LIGHT.series[1]
    user.key("W")
    assert seen(user).pixelColor(middle).name() == LIGHT.paper
    user.key("Right", "C")
    assert seen(user).pixelColor(middle) == clean.pixelColor(middle)
    user.key("D")
    user.click(2, 2)
    assert (len(user.points), user.slide.remark) == (4, "Editing")
    user.key("Ctrl+PgDown")
    assert user.slide.remark == ""


def test_the_console_has_the_notes_and_its_picture_takes_the_mouse(user):
    lesson_at(user, "draw the line")
    user.present()
    user.key("S", "D")
    console, hall = user.front, user.window.presenter.hall
    assert console is not hall
    assert QApplication.activeModalWidget() is None
    assert "let the hall steer you" in user.read("Notes")
    assert user.read("What comes next") == "Coming up: the answer"
    area = console.mirror.picture_area
    there = user.plot.mapTo(user.slide, user.spot((3, 2))).toPointF() * area.width() / hall.width()
    QTest.mouseClick(console.mirror, LEFT, PLAIN, (area.topLeft() + there).toPoint())
    assert user.points[-1] == (3, 2, 1)
    user.key("V")
    assert user.read("What comes next") == "Next scene: Can the line stay on the origin?"


def test_a_what_if_is_answered_in_place(user):
    user.place(THREE)
    user.present()
    user.key("Q")
    user.type("Start bias", "2")
    user.pick("Order", "Shuffled each epoch")
    user.type("Probe", "5, 2")
    user.key("End")
    expected = train(user.session.data, start=(2, 0, 0), order="shuffle")
    assert user.session.frame.weights.tolist() == expected.weights.tolist()
    user.pick("Rule", "Adaline")
    user.key("Home")
    assert "Adaline" in user.status
    user.pick("Show", "The proof, or the widest line")
    assert "The widest line" in user.read("Explanation")
    user.pick("Show", "Neuron")
    assert user.slide.side.isVisible()
    user.key("Esc", "R")
    assert (user.status, user.slide.side.isVisible()) == ("η = 1", False)


def test_any_scene_is_a_jump_away_and_leaving_keeps_the_place(user):
    user.load("lesson")
    user.present()
    user.key("9", "9", "Return")
    assert user.status == "There is no scene 99. The last is 26."
    user.key("G")
    strip = user.find("Scenes")
    QTest.mouseClick(strip.viewport(), LEFT, PLAIN, strip.visualItemRect(strip.item(3)).center())
    assert (place(user)[0], strip.isVisible()) == (3, False)
    user.key("1", "0", "Return", *["Right"] * 6)
    left_at = place(user)
    assert left_at == (9, 2, 2, 1)
    user.key("Esc")
    assert place(user)[:2] == (9, 2)
    user.key("End", "W")
    user.present()
    assert place(user) == left_at
    user.key(*["Left"] * 7)
    assert place(user)[0] == 3


TWO_SCREENS = """
from perceptron_gui.ui.application import application
from perceptron_gui.ui.main.window import Window
app, window = application(), Window()
window.show()
window.present()
for _ in range(2):
    app.processEvents()
    print(window.presenter.hall.screen().name(), window.presenter.console.screen().name())
    window.presenter.front.commands.actions["swap"].trigger()
    app.processEvents()
window.close()
"""


def test_with_a_projector_the_slide_goes_there_and_a_key_swaps(tmp_path):
    screens = [
        {
            "name": name,
            "x": x,
            "y": 0,
            "width": width,
            "height": 768,
            "logicalDpi": 96,
            "logicalBaseDpi": 96,
            "dpr": 1,
        }
        for name, x, width in (("laptop", 0, 1366), ("wall", 1366, 1024))
    ]
    (tmp_path / "screens.json").write_text(json.dumps({"screens": screens}))
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen:configfile=screens.json"}
    done = subprocess.run(
        [sys.executable, "-c", TWO_SCREENS], env=environment, cwd=tmp_path, capture_output=True, text=True
    )
    assert (done.stdout.splitlines(), done.returncode) == (["wall laptop", "laptop wall"], 0)


def test_a_step_comes_in_four_parts(user):
    user.place(THREE)
    user.present()
    assert user.slide.theme.paper == LIGHT.paper
    assert [user.slide.theme.font(size).pixelSize() for size in (24, 18)] >= [36, 28]
    seen = []
    for _ in range(4):
        user.key("PgDown")
        seen.append((user.read("Explanation").splitlines()[-1], user.counters[3]))
    assert seen == [
        ("Point: a = (0, 1), label y = −1", "(0, 0, 0)"),
        ("s = 0 + 0×0 + 0×1 = 0", "(0, 0, 0)"),
        ("Check: y·s = 0 ≤ 0: a mistake", "(0, 0, 0)"),
        ("Effect: a’s score goes from 0 to −2: now right.", "(−1, 0, −1)"),
    ]


def test_answers_wait_to_be_revealed(user):
    user.place(XOR)
    user.probe("2, 2")
    user.press("Why?")
    user.present()
    assert ["(2, 2): ?"] in [mark.labels for mark in user.marks(Rings)]
    said = [user.read("Explanation")]
    for _ in range(3):
        user.key("V")
        said.append(user.read("Explanation"))
    assert [("Probe" in text, "No line" in text, "lies between" in text) for text in said] == [
        (False, False, False),
        (True, False, False),
        (True, True, False),
        (True, True, True),
    ]


def test_following_a_question_and_restoring(user):
    user.place(THREE)
    user.present()
    user.key("D")
    user.click(3, 2)
    user.key("E")
    QTest.keyClicks(user.front.focusWidget(), "0.5")
    user.key("Return", "Esc", "Alt+Right")
    assert user.counters[3] == "(−0.5, 0, −0.5)"
    user.key("B")
    assert user.front.grab().toImage().pixelColor(300, 300).name() == "#000000"
    user.key("PgDown", "R")
    assert (user.points, user.counters[3], user.front.blank.isVisible()) == (THREE, "(0, 0, 0)", False)
    user.click(3, 2)
    user.key("Esc")
    assert len(user.points) == 4
    user.key("Ctrl+Z")
    assert user.points == THREE


@pytest.mark.parametrize("size", [(1024, 768), (1920, 1080), (3840, 2160)])
def test_the_layout_follows_the_display(user, size):
    user.load("three-points")
    user.present(size)
    user.key("PgDown", times=4)
    front = user.slide
    parts = [
        part.geometry() for part in (front.plot, front.counters, front.caption, front.prose, front.status)
    ]
    assert all(front.rect().contains(part) for part in parts)
    assert not any(one.intersects(other) for k, one in enumerate(parts) for other in parts[:k])
    scale = front.theme.scale
    user.key("+")
    assert front.theme.scale > scale


def test_a_vanished_display_brings_the_show_to_another(user):
    user.present()
    user.key("S")
    QGuiApplication.instance().screenRemoved.emit(user.front.screen())
    user.settle()
    assert (user.front, user.front.isFullScreen()) == (user.window.presenter.hall, True)


def test_scenes_are_edited_undoably_and_keep_their_own_state(user):
    user.place(THREE)
    user.key("Right", "Ctrl+D", "End")
    user.menu("Scenes", "Write")
    user.type("Title", "<b>The end</b>", enter=False)
    user.press("Apply")
    user.menu("Scenes", "Move earlier")
    user.menu("Scenes", "Add a scene with")

    def scenes():
        return [(scene.title, scene.step, len(scene.data)) for scene in user.session.editor.document.scenes]

    assert scenes() == [("<b>The end</b>", 1, 3), ("", 0, 0), ("", 1, 3)]
    user.menu("Scenes", "Delete")
    user.key("Ctrl+Z", times=5)
    assert scenes() == [("", 1, 3)]


@pytest.mark.parametrize("patience", [0.004, 0])  # with none, the press comes before any training
def test_the_clicker_works_from_inside_a_field(user, monkeypatch, patience):
    monkeypatch.setattr("perceptron_gui.session.cursor.PATIENCE", patience)
    user.place(THREE)
    user.type("Learning rate η", "2", enter=False)
    user.key("PgDown", times=4)
    assert user.counters[3] == "(−2, 0, −2)"


def test_the_clicker_trains_on_a_point_from_the_class(user):
    lesson_at(user, "How long")
    user.present()
    user.key("PgDown", "PgDown", "PgDown", "D")
    user.click(2, 2, button=RIGHT)
    user.key("PgDown", times=2)
    assert (user.session.editor.document.current, user.session.frame.step > 63) == (11, True)


def test_a_student_alone_gets_to_think_first(user):
    lesson_at(user, "Is there no line")
    assert (user.badge, user.read("Explanation")) == (None, "")
    user.click(0.5, 1.3)
    assert user.badge == "✕ No line can do it"


def test_a_truth_table_chosen_while_presenting_takes_the_scene(user):
    lesson_at(user, "learn OR")
    user.present()
    user.key("D", "Q")
    user.pick("Show", "All 16 tables")
    user.key("Q")
    user.click(2.5, 2.5, canvas=user.slide.side.canvas)
    user.key("Esc")
    assert (user.points, len(user.session.editor.document.scenes)) == (XOR, len(example("lesson").scenes))


def test_partway_through_the_step_before_an_edit_the_old_points_are_the_ones_to_pick(user):
    user.place(THREE)
    user.key("Right")
    user.click(1, 1)
    user.key("Del", "Home", "PgDown")
    user.click(1, 1)
    user.key("F")
    assert user.points == [*THREE[:2], (1, 1, -1)]


def test_a_costly_step_shows_its_progress_and_can_be_cancelled(user, qtbot):
    random = np.random.RandomState(0)
    scene = scene_of(Dataset(random.normal(size=(5000, 2)), random.rand(5000) > 0.5), DEFAULTS)
    user.window.session.editor.open(Document((replace(scene, step=10**9),)))
    user.window.present()
    qtbot.waitUntil(user.front.progress.isVisible)
    assert user.find("Progress").window() is user.front
    user.front.commands.actions["escape"].trigger()
    assert (user.front.isVisible(), user.session.cursor.seeking, user.session.frame.step > 0) == (
        True,
        False,
        True,
    )


def test_ink_outlasts_a_break_but_does_not_pass_to_another_scene(user):
    lesson_at(user, "draw the line")
    for command, strokes in ((None, 1), ("Move later", 0)):
        user.present()
        user.key("C", "P")
        user.drag((1, 2), (3, 2))
        user.key("Esc")
        if command:
            user.menu("Scenes", command)
            user.key("Ctrl+PgUp")
        user.present()
        assert len(user.front.ink.strokes) == strokes
        user.key("Esc")


def test_ink_stays_on_its_point_when_the_screen_changes_shape(user):
    user.load("three-points")
    user.present()
    user.key("P")
    user.click(2, 0)
    hall = user.front
    hall.resize(1600, 900)
    user.settle()
    (spot,) = hall.ink.strokes[0]
    drawn = QPoint(hall.ink.width() // 2, 0) + (spot * hall.ink.height()).toPoint()
    assert (drawn - user.plot.mapTo(user.slide, user.spot((2, 0)))).manhattanLength() < 6
    user.key("C")
    assert user.slide.size() == hall.size()


def test_the_lesson_reads_from_the_back_row(user):
    """A Why answer is given in short, and a probe beside bare points is only asked about."""
    user.press("Learn")
    user.present()
    user.key("2", "Return", "PgDown", "PgDown", "PgDown")
    assert [label for rings in user.marks(Rings) for label in rings.labels] == ["(4, 5): ?"]
    assert "**features**" in user.slide.text.text
    for keys, presses in ((["8"], 1), (["1", "1"], 1), (["1", "6"], 5)):
        user.key(*keys, "Return")
        for _ in range(presses):
            user.key("PgDown")
            (words,) = user.find("Answer").paragraphs
            assert (words.size, len(words.text) < 160) == (16, True)
            assert all(part in words.text for part, _ in words.stressed)
            assert user.marks(Equation) == []


def test_ink_does_not_stay_over_a_plot_that_has_moved(user):
    lesson_at(user, "always stop")
    user.present()
    user.key("P")
    user.drag((1, 2), (2, 2))
    for key, strokes in (("PgDown", 0), ("PgUp", 1)):
        user.key(key)
        assert len(user.front.ink.strokes) == strokes


def test_on_one_screen_next_puts_the_what_if_panel_away(user):
    lesson_at(user, "three points take")
    user.present()
    user.key("Q", "PgDown")
    assert (user.window.presenter.switches.panel, user.session.answers.parts) == (None, 2)
