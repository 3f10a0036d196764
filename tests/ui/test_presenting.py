"""The clicker, the scenes and the lesson."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtGui import QGuiApplication

from perceptron_gui import Dataset
from perceptron_gui.core.document.new_scenes import scene_of
from perceptron_gui.core.document.scene import Document
from perceptron_gui.core.settings.settings import DEFAULTS
from perceptron_gui.files.bundled import example
from perceptron_gui.ui.plots.picture import Rings
from perceptron_gui.ui.theme import LIGHT, Theme
from tests.ui.user import RIGHT, THREE, XOR


def present(user, size=(1024, 768)):
    user.key("F5")
    user.front.showNormal()
    user.front.resize(*size)
    user.settle()


def on_show(user):
    session = user.session
    return (
        session.editor.document.current,
        session.scene.step,
        user.counters,
        user.read("Explanation"),
        user.status,
    )


def test_the_whole_lesson_forwards_and_back(user, monkeypatch):
    user.press("Lesson")
    present(user)
    sizes, font = [], Theme.font
    monkeypatch.setattr(
        Theme,
        "font",
        lambda theme, *how: (found := font(theme, *how), theme.scale > 1 and sizes.append(found.pixelSize()))[
            0
        ],
    )
    frames = [on_show(user)]
    while True:
        user.key("PgDown")
        if user.front.session.playback.playing:
            user.key("PgDown")  # skips to the end of the run
        assert not user.front.prose.overflows
        if on_show(user) == frames[-1]:
            break
        frames.append(on_show(user))
    assert sorted({frame[0] for frame in frames}) == list(range(len(example("lesson").scenes)))
    assert len(frames) < 70
    assert min(sizes) >= 18
    for frame in frames[-2::-1]:
        user.key("PgUp")
        assert on_show(user) == frame
    user.key("Esc")
    assert user.session.editor.document == example("lesson")


def test_a_step_comes_in_four_parts(user):
    user.place(THREE)
    present(user)
    assert user.front.theme.paper == LIGHT.paper
    assert [user.front.theme.font(size).pixelSize() for size in (24, 18)] >= [36, 28]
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
    present(user)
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
    present(user)
    user.click(3, 2)
    user.key("E")
    user.type("Learning rate η", "0.5")
    user.key("Right")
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
    present(user, size)
    user.key("PgDown", times=4)
    front = user.front
    parts = [
        part.geometry() for part in (front.plot, front.counters, front.caption, front.prose, front.status)
    ]
    assert all(front.rect().contains(part) for part in parts)
    assert not any(one.intersects(other) for k, one in enumerate(parts) for other in parts[:k])
    scale = front.theme.scale
    user.key("+")
    assert front.theme.scale > scale


def test_a_vanished_display_brings_the_show_to_another(user):
    present(user)
    QGuiApplication.instance().screenRemoved.emit(user.front.screen())
    user.settle()
    assert user.front.isFullScreen()


def test_scenes_are_edited_undoably_and_keep_their_own_state(user):
    user.place(THREE)
    user.key("Right", "Ctrl+D", "End")
    user.menu("Scenes", "Title")
    user.type("Title", "<b>The end</b>", enter=False)
    user.press("Apply")
    user.menu("Scenes", "Move earlier")
    user.menu("Scenes", "Add an empty")

    def scenes():
        return [(scene.title, scene.step, len(scene.data)) for scene in user.session.editor.document.scenes]

    assert scenes() == [("<b>The end</b>", 63, 3), ("", 0, 0), ("", 1, 3)]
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
    user.load("lesson")
    user.session.editor.go_to_scene(3)
    present(user)
    user.key("PgDown", times=2)
    user.click(2, 2, button=RIGHT)
    assert "from before the edit" in user.read("Explanation")
    user.key("PgDown", times=2)
    assert (user.session.editor.document.current, user.session.frame.step > 63) == (3, True)


def test_a_student_alone_gets_to_think_first(user):
    user.load("lesson")
    user.session.editor.go_to_scene(10)
    user.settle()
    user.key("PgDown", times=5)
    assert (user.badge, user.read("Proof")) == (None, "Next reveals the answer.")
    user.click(0.5, 1.3)
    assert user.badge == "✕ No line can do it"


def test_a_truth_table_chosen_while_presenting_takes_the_scene(user):
    user.load("lesson")
    user.menu("File", "Examples", "All 16", "Show the gallery")
    present(user)
    user.click(2.5, 2.5, canvas=user.front.side.canvas)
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
    assert user.find("Progress").window() is user.window.presenter
    user.front.commands.actions["leave"].trigger()
    assert (user.front.isVisible(), user.session.cursor.seeking, user.session.frame.step > 0) == (
        True,
        False,
        True,
    )
