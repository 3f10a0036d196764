"""Placing points, setting up, and moving through a run."""

import numpy as np
import pytest
from PySide6.QtCore import QLocale, QPoint
from PySide6.QtTest import QTest

from perceptron_gui.session import edits
from perceptron_gui.ui.plots.arrow import WeightArrow
from perceptron_gui.ui.plots.boundary import SideNames
from perceptron_gui.ui.plots.cloud import Cloud
from perceptron_gui.ui.plots.picture import Rings
from perceptron_gui.ui.plots.timeline import Timeline
from perceptron_gui.ui.theme import LIGHT
from perceptron_gui.ui.widgets.controls import ErrorLabel
from tests.pencil import RUNS, by_hand
from tests.ui.user import CTRL, LEFT, PLAIN, RIGHT, SHIFT, THREE, XOR


def error(user):
    return " ".join(each.text() for each in user.front.findChildren(ErrorLabel) if each.isVisible())


def test_three_points_run_rewind_and_probe(user):
    assert any("Click for a point" in text for text in user.texts())
    user.place(THREE)
    assert user.points == THREE
    user.run()
    assert user.counters == ["20", "45", "0 of 3", "(−5, 2, 4)"]
    assert user.status == "Converged: every point is right after 45 updates."
    user.key("Left", "Left")
    assert (user.session.frame.step, user.read("Arithmetic").splitlines()[0]) == (
        61,
        "Point: a = (0, 1), label y = −1",
    )
    user.point_at(5, 2)
    user.key("O")
    assert "s = −5 + 2×5 + 4×2 = 13\nso its class is +1" in user.read("Arithmetic")
    assert ["(5, 2): score 13, so +1"] in [mark.labels for mark in user.marks(Rings)]
    user.probe("0.5, 1")
    assert "so it is a tie" in user.read("Arithmetic")
    assert user.points == THREE


def test_xor_pauses_once_at_the_first_repeat(user):
    user.place(XOR)
    user.run()
    assert user.status == "Cycling: back at (0, 0, 0) every 4 updates (4 steps), for ever."
    assert user.marks(Timeline, user.find("Timeline"))[0].loop == (0, 4)
    assert user.session.frame.step == 4
    user.run()
    assert user.counters[:2] == ["999", "4,000"]


def test_finish_stops_at_the_first_repeat_too(user):
    user.place(XOR)
    assert [(user.key("End"), user.counters[1])[1] for _ in range(2)] == ["4", "4,000"]
    assert set(user.marks(Timeline, user.find("Timeline"))[0].series[0].curve.values[5:]) == {0, 0.5}


def test_running_shows_every_update_with_its_own_numbers(user, qtbot):
    user.place(THREE)
    seen = {}
    user.session.changed.connect(
        lambda: seen.update({user.counters[1]: user.marks(WeightArrow)[0].line.tolist()})
    )
    user.menu("Run", "Speed", "60")
    user.key("Space")
    qtbot.waitUntil(lambda: not user.window.session.playback.playing, timeout=20_000)
    expected = RUNS["three-points"]["expected"]["weights_after_each_update"]
    assert [seen[str(update)] for update in range(1, 46)] == expected


def test_keys_move_by_step_update_and_epoch(user):
    user.place(THREE)
    steps = []
    for key in (
        "Right",
        "Shift+Right",
        "Ctrl+Right",
        "Shift+Right",
        "Ctrl+Left",
        "Shift+Left",
        "End",
        "Right",
        "Home",
        "Left",
    ):
        user.key(key)
        steps.append(user.session.frame.step)
    assert steps == [1, 3, 6, 9, 6, 5, 63, 63, 0, 0]


def test_the_sides_are_tinted_and_missing_lines_say_why(user):
    user.place(THREE)
    assert user.marks(SideNames)[0].missing.startswith("All weights are 0")
    user.key("Right")  # (−1, 0, −1): a horizontal line
    assert (user.colour_at(3.5, -1.5), user.colour_at(3.5, 1.5)) == (LIGHT.plus_tint, LIGHT.minus_tint)
    user.key("Shift+Right")  # (0, 1, 0): a vertical one
    assert (user.colour_at(0.5, -1.5), user.colour_at(-0.5, -1.5)) == (LIGHT.plus_tint, LIGHT.minus_tint)
    user.key("Shift+Right", times=3)
    assert user.marks(SideNames)[0].missing.startswith("Only a bias: class −1")
    assert user.marks(Cloud)[0].wrong.tolist() == [False, False, True]


def test_clicks_are_tidy_at_every_zoom_and_the_camera_stays(user):
    camera = user.session.view.camera
    user.click(1.32, 0.48)
    user.click(3.27, -1.44, keys=SHIFT)
    user.press("−1")
    user.click(-1.58, 2.41)
    assert user.points == [(1.3, 0.5, 1), (3.3, -1.4, -1), (-1.6, 2.4, -1)]
    assert user.session.view.camera == camera
    user.menu("Edit", "Snap", "To 0.5")
    user.click(4.4, 1.6)
    user.menu("Edit", "Snap", "Tidy")
    user.wheel((2.33, 1.33), 6)
    user.wheel((2.33, 1.33), 6)
    user.click(2.33, 1.33)
    assert user.points[3:] == [(4.5, 1.5, -1), (2.33, 1.33, -1)]


def test_a_slip_is_a_click_and_a_double_click_is_one_point(user):
    viewport, spot = user.window.plot.viewport(), user.spot((1, 1))
    QTest.mousePress(viewport, LEFT, PLAIN, spot)
    QTest.mouseMove(viewport, spot + QPoint(7, 5))
    QTest.mouseRelease(viewport, LEFT, PLAIN, spot + QPoint(7, 5))
    QTest.mouseDClick(viewport, LEFT, PLAIN, spot)
    QTest.mouseClick(viewport, LEFT, PLAIN, QPoint(50, 40))  # on the counters
    assert user.points == [(1, 1, 1)]


def test_pan_and_fit_keep_the_scales_equal(user):
    user.place(THREE)
    user.drag((4, 2), (2, 1))
    assert user.session.view.camera == pytest.approx((-0.5, -1, 7.5, 4), abs=0.02)
    user.press("Fit")
    origin, across, up = (user.window.plot.position(place) for place in ((0, 0), (1, 0), (0, 1)))
    assert across.x() - origin.x() == pytest.approx(origin.y() - up.y())
    assert user.points == THREE


def test_every_edit_can_be_undone_and_redone(user):
    user.place(THREE)
    states = [user.points]
    for edit in (
        lambda: user.drag((1, 1), (1.3, 2.2)),
        lambda: (user.click(1.3, 2.2, button=RIGHT), user.choose("Stack")),
        lambda: (user.drag((-1, 1.5), (3, -1), keys=CTRL), user.key("F")),
        lambda: user.drag((0, 1), (0.2, 1.1 - 1)),
        lambda: user.key("Del"),
        lambda: (user.press("Spray"), user.drag((3, 1), (4, 2), button=RIGHT)),
        lambda: user.menu("Edit", "Clear"),
    ):
        edit()
        states.append(user.points)
    assert states[1][2] == (1.3, 2.2, 1)
    assert states[2][3] == (1.3, 2.2, -1)
    assert states[4][:2] == [(0.2, 0.1, 1), (2.2, -0.9, 1)]
    assert len(states[5]) == 2
    assert len(states[6]) > 8
    user.wheel((0, 0), 2)
    camera = user.session.view.camera
    for state in states[-2::-1]:
        user.key("Ctrl+Z")
        assert user.points == state
    for state in states[1:]:
        user.key("Ctrl+Shift+Z")
        assert user.points == state
    assert user.session.view.camera == camera


def test_an_edit_in_mid_run_keeps_the_weights_and_reset_replays(user):
    user.place(THREE)
    user.key("End")
    user.click(3, 0, button=RIGHT)
    assert user.counters == ["20", "45", "1 of 4", "(−5, 2, 4)"]
    user.key("End")
    X, y = [point[:2] for point in user.points], [point[2] for point in user.points]
    assert user.session.frame.weights.tolist() == by_hand(X, y, start=[-5, 2, 4])[0][-1]
    user.key("Home")
    assert user.points == THREE
    user.key("End")
    user.press("Reset")
    user.key("End")
    assert user.session.frame.weights.tolist() == by_hand(X, y)[0][-1]


def test_live_retrains_while_a_point_is_dragged(user):
    user.place(THREE)
    user.menu("Run", "Live")

    def check():
        user.settle()
        expected = by_hand(user.session.data.X, user.session.data.y)[0][-1]
        assert user.session.frame.weights.tolist() == [float(weight) for weight in expected]

    user.drag((1, 1), (2, 2.5), each=check)
    assert user.points[2] == (2, 2.5, 1)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("0", "greater than 0"),
        ("fast", "must be a number"),
        ("nan", "must be a number"),
        ("1e99", "at most 1e12"),
    ],
)
def test_a_bad_rate_is_named_at_the_field_and_changes_nothing(user, text, cause):
    user.place(THREE)
    user.key("Right", times=5)
    user.type("Learning rate η", text)
    assert cause in error(user)
    user.press("Step ›")
    assert (user.find("Learning rate η").text(), user.session.frame.step) == ("1", 6)


@pytest.mark.parametrize("text", ["0.1", "0,1", "1e-1", " .1 "])
def test_a_rate_is_read_the_same_in_german_and_without_enter(user, text):
    usual = QLocale()
    QLocale.setDefault(QLocale("de_DE"))
    try:
        user.place(THREE)
        user.type("Learning rate η", text, enter=False)
        user.menu("Run", "Finish")
        assert user.counters[1:] == ["45", "0 of 3", "(−0.5, 0.2, 0.4)"]
    finally:
        QLocale.setDefault(usual)


def test_a_field_keeps_its_keys_until_enter(user):
    user.place(THREE)
    user.type("Learning rate η", "2", enter=False)
    user.key("Left", "Right", "End", "Space")
    assert (user.session.frame.step, user.window.session.playback.playing) == (0, False)
    user.key("Return", "Right")
    assert user.counters[3] == "(−2, 0, −2)"


def test_the_folded_settings_and_the_other_endings(user):
    user.press("Run")
    assert "nothing to learn yet" in user.message
    user.place(THREE)
    assert not user.message
    user.press("More settings")
    user.pick("A score of 0", "is skipped")
    user.key("End")
    assert user.status.startswith("Stuck: 3 points")
    user.pick("A score of 0", "is a mistake")
    user.type("Epoch limit", "5")
    user.key("End")
    assert user.status.startswith("Limit reached")
    assert "With a limit of 21 epochs, it converges after 45 updates" in user.status
    user.press("Random")
    first = user.session.cursor.run.frame(0).weights.tolist()
    assert first == np.random.RandomState(0).random_sample(3).tolist()
    user.key("End", "R")
    assert user.session.frame.weights.tolist() == first
    user.press("Random")
    assert user.session.frame.weights.tolist() != first


def test_scrubbing_and_the_table_of_steps(user):
    user.place(THREE)
    user.key("End")
    timeline = user.find("Timeline")
    user.click(15, 0.5, canvas=timeline)
    assert user.counters == ["4", "11", "2 of 3", "(−1, 1, 1)"]
    user.menu("View", "Timeline: updates per epoch")
    assert user.marks(Timeline, timeline)[0].series[0].curve.values[:3].tolist() == [2, 3, 1]
    user.key("Home", "Right", "Right", "Right", "Right", "Right", "Left")
    grid = user.find("Steps so far")
    assert [[grid.cells.index(row, column).data() for column in range(9)] for row in (1, 2)] == [
        ["2", "0", "b", "(2, 0)", "−1", "(−1, 0, −1)", "−1", "no", "(−1, 0, −1)"],
        ["3", "0", "c", "(1, 1)", "+1", "(−1, 0, −1)", "−2", "yes", "(0, 1, 0)"],
    ]
    QTest.mouseClick(grid.viewport(), LEFT, PLAIN, grid.visualRect(grid.cells.index(4, 0)).center())
    assert user.counters[3] == grid.cells.index(4, 8).data() == "(−2, −1, −1)"


def test_the_table_of_points_edits_and_reorders(user):
    user.place(THREE)
    user.tab("Points")
    grid = user.find("Points")

    def cell(row, column):
        return grid.visualRect(grid.cells.index(row, column)).center()

    for text in ("1x2", "2,25"):
        QTest.mouseClick(grid.viewport(), LEFT, PLAIN, cell(1, 1))
        QTest.keyClicks(grid, text[0])
        QTest.keyClicks(grid.focusWidget(), text[1:])
        user.key("Return")
        assert ("1x2" in error(user)) == (text == "1x2")
    user.type("Add a point", "4, 2, 1")
    QTest.mousePress(grid.viewport(), LEFT, PLAIN, cell(2, 0))
    QTest.mouseMove(grid.viewport(), cell(0, 0))
    QTest.mouseRelease(grid.viewport(), LEFT, PLAIN, cell(0, 0))
    user.press("Down")
    assert user.points == [(0, 1, -1), (1, 1, 1), (2.25, 0, -1), (4, 2, 1)]
    user.press("Step ›")
    user.press("Step ›")
    user.tab("Steps")
    assert "c = (1, 1)" in user.read("Arithmetic")


def test_examples_and_the_generator(user):
    user.menu("File", "Examples", "Two clouds")
    assert "Watch" in user.read("Title and caption")
    user.key("End")
    assert (user.counters[1], user.window.isWindowModified()) == ("28", False)
    user.menu("File", "Examples", "Generate")
    user.type("Points", "many", enter=False)
    user.press("Generate")
    assert "Points must be a number" in error(user)
    user.type("Points", "30")  # Enter says yes
    assert (user.dialog, len(user.points)) == (None, 30)


def test_a_long_listed_order_pauses_at_its_first_repeat(user):
    user.place(XOR)
    chosen = {"order": [0, 1, 2, 3] * 6 + [0], "start": (1, 1, 1), "max_epochs": 60}
    edits.change_settings(user.session, "Set up", **chosen)
    user.run()
    assert user.session.frame.step == by_hand(user.session.data.X, user.session.data.y, **chosen)[3]


@pytest.mark.parametrize(
    "change", [lambda user: user.click(4, 2), lambda user: user.type("Learning rate η", "2")]
)
def test_dropping_later_edits_is_never_silent(user, change):
    user.place(THREE)
    user.key("Right", times=5)
    user.click(3, 2)
    user.key("Home")
    change(user)
    assert "Undo brings them back" in user.message


def test_features_and_classes_are_renamed_in_mid_run(user):
    user.place(THREE)
    user.key("Right", times=5)
    user.key("F2")
    for name, text in (("Feature 1", "<b>size"), ("Feature 2", "<b>size"), ("Class +1", "ripe")):
        user.type(name, text, enter=False)
    user.press("Rename")
    assert "a name of its own" in error(user)
    user.type("Feature 2", "mass")
    assert (user.session.data.features, user.session.data.classes) == (("<b>size", "mass"), ("-1", "ripe"))
    assert (user.session.frame.step, user.marks(SideNames)[0].names) == (5, ("−1", "+1: ripe"))
    user.key("Ctrl+Z")
    assert user.session.data.features == ("x1", "x2")
