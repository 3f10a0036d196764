"""Whatever is on the plot can be pointed at and dragged, with no mode."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QNativeGestureEvent, QPointingDevice
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from perceptron_gui import train
from perceptron_gui.core.settings.settings import DEFAULTS
from perceptron_gui.files.bundled import example
from perceptron_gui.session import edits
from perceptron_gui.ui.plots.arrow import WeightArrow
from perceptron_gui.ui.plots.picture import Readout
from tests.pencil import by_hand
from tests.ui.user import CTRL, LEFT, PLAIN, RIGHT, SHIFT, THREE, XOR


def start(user):
    return user.session.scene.experiment.settings.start


def tip(user):
    view = user.front.plot.view
    arrow = user.marks(WeightArrow)[0]
    return view.places(arrow.handle_at(view, arrow.placement(view)))


def readout(user):
    return [line for mark in user.marks(Readout) for line in mark.lines]


def test_from_nothing_to_a_line_that_separates_and_its_equation(user):
    user.place(THREE)
    assert "Drag to make a line" in user.texts()
    factor = user.marks(WeightArrow)[0].placement(user.window.plot.view).factor
    user.drag((0, 0), np.multiply((1, 2), factor))
    assert (start(user), user.counters[2]) == ((0, 1, 2), "2 of 3")
    counts = []
    user.drag((-1, 0.5), (-0.5, 1.5), each=lambda: counts.append(readout(user)))
    assert (start(user), counts[0], counts[-1]) == ((-2.5, 1, 2), ["2 of 3 wrong"], ["0 of 3 wrong"])
    user.run()
    assert user.status == "Converged: every point is right after 0 updates."
    assert "x₁ + 2x₂ − 2.5 = 0" in user.texts()
    user.point_at(-1.5, 2)
    assert readout(user) == ["x₂ = −0.5x₁ + 1.25", "Drag to change the bias"]
    user.key("Ctrl+Z")
    assert start(user) == (0, 1, 2)
    user.key("Ctrl+Z")
    assert (start(user), user.points) == (None, THREE)


def test_a_drag_in_mid_run_starts_from_the_weights_on_show(user):
    user.load("three-points")
    user.session.cursor.seek(31)
    user.drag((2, 1), (2.5, 2))
    assert (start(user), user.session.frame.step) == ((-3, 2.5, 2), 0)
    user.key("Ctrl+Z")
    assert (start(user), user.session.frame.step) == (None, 31)


def test_the_arrow_keeps_its_scale_while_it_is_dragged(user):
    user.load("three-points")
    user.key("End")
    seen = []
    user.drag((2, 4), (-1, -1), each=lambda: seen.append(tip(user) - user.session.frame.weights[1:]))
    assert np.abs(seen).max() < 1e-9


def test_far_from_the_origin_the_tip_turns_the_line_about_its_foot(user):
    edits.add_points(user.session, [[100, 100], [102, 101], [101, 103]], [1, -1, 1])
    edits.set_start(user.session, "Start", (101, -1, 0))
    user.press("Fit")
    placement = user.marks(WeightArrow)[0].placement(user.window.plot.view)
    assert (placement.at_origin, placement.foot[0]) == (False, pytest.approx(101))
    user.drag(tip(user), placement.foot + (-0.7, 0.7))
    bias, *normal = start(user)
    assert normal[0] < 0 < normal[1]
    assert abs(bias + placement.foot @ normal) / np.hypot(*normal) < 0.1


def test_a_tip_that_lies_on_a_point_has_its_handle_beside_it(user):
    user.load("and")
    for weights in ((0, 1, 1), (0, 2, 1)):
        user.drag(tip(user), weights[1:])
        assert (start(user), user.session.data) == (weights, example("and").scene.data)


def test_on_unequal_axes_a_knob_turns_the_line(user):
    edits.add_points(user.session, [[20, 2e4], [25, 9e4], [55, 3e4], [60, 6e4]], [-1, -1, 1, 1])
    user.press("Fit")
    user.drag(tip(user), (40, 85_000))
    assert user.counters[2] == "0 of 4"
    before = user.session.frame.weights
    user.drag(tip(user), tip(user) + (1, 0))
    assert (user.counters[2], user.session.frame.weights[2] < before[2]) == ("0 of 4", True)


def test_a_run_plays_on_through_a_change_of_rate(user):
    user.load("slow")
    user.key("Space")
    user.type("Learning rate η", "2")
    assert user.session.playback.playing


def test_a_fixed_bias_does_not_slide(user):
    user.place(THREE)
    edits.change_settings(user.session, "Fix", bias=False, start=(0, 1, 1))
    user.point_at(-1, 1)
    assert readout(user)[1] == "The bias is fixed"
    user.drag((-1, 1), (-1, 2))
    assert start(user) == (0, 1, 1)


def test_the_sides_can_be_swapped(user):
    user.load("three-points")
    user.key("End")
    user.menu("Edit", "Swap")
    assert (start(user), user.counters[2]) == ((5, -2, -4), "3 of 3")


def test_hovering_tells_of_a_point_and_of_any_other_place(user):
    user.load("three-points")
    user.key("End")
    user.point_at(2, 0)
    assert readout(user) == ["b = (2, 0), label −1", "score −1: predicts −1"]
    user.point_at(3, 2)
    assert readout(user) == ["(3, 2)", "score 9: predicts +1"]
    assert set(readout(user)) < set(user.texts())
    user.key("Home", "PgDown")
    assert readout(user) == ["(3, 2)"]  # the class has yet to work out a score


def test_the_probe_is_dragged_and_removed(user):
    user.place(THREE)
    user.point_at(4, 2)
    user.key("O")
    user.drag((4, 2), (3, -1))
    assert user.session.view.probe == (3, -1)
    user.click(3, -1, button=RIGHT)
    assert (user.session.view.probe, user.points) == (None, THREE)


@pytest.mark.parametrize(
    ("choice", "points"),
    [
        ("Flip c to −1", [*THREE[:2], (1, 1, -1)]),
        ("Delete c", THREE[:2]),
        ("Stack a −1", [*THREE, (1, 1, -1)]),
    ],
)
def test_a_points_menu(user, choice, points):
    user.place(THREE)
    user.click(1, 1, button=RIGHT)
    assert user.points == THREE
    user.choose(choice)
    assert user.points == points


def test_a_box_selects_and_the_menu_takes_the_selection(user):
    user.place(XOR)
    user.drag((-1, 2), (1.5, 0.5), keys=SHIFT)
    user.click(1, 1, button=RIGHT)
    user.choose("Delete 2 points")
    assert user.points == [XOR[0], XOR[2]]


def test_the_eraser_and_clear(user):
    user.place([*THREE, (3, 1, 1), (4, -1, 1)])
    user.press("Erase")
    user.click(2, 0)
    user.drag((-1, 1), (4, 1))
    assert user.points == [(4, -1, 1)]
    user.key("Ctrl+Z")
    assert len(user.points) == 4
    user.press("Clear")
    user.click(1, 1)  # with nothing left to erase, the eraser has been put down
    assert user.points == [(1, 1, 1)]


def test_two_fingers_pan_and_a_pinch_zooms(user):
    plot, at = user.window.plot, user.spot((1, 1))
    zoom = plot.view.zoom[0]
    user.scroll(plot.viewport(), at, QPoint(60, -20), fingers=QPoint(30, -10))
    assert (user.spot((1, 1)) - at, plot.view.zoom[0]) == (QPoint(30, -10), pytest.approx(zoom))
    at = QPointF(user.spot((1, 1)))
    device = QPointingDevice.primaryPointingDevice()
    pinch = QNativeGestureEvent(Qt.NativeGestureType.ZoomNativeGesture, device, 2, at, at, at, 0.5, QPointF())
    QApplication.sendEvent(plot.viewport(), pinch)
    assert plot.view.zoom[0] == pytest.approx(zoom * np.exp(0.5))
    assert (user.spot((1, 1)) - at.toPoint()).manhattanLength() <= 2  # `at` was rounded to a pixel
    user.scroll(plot.viewport(), at, QPoint(0, 30), keys=CTRL)  # a pinch, as Windows reports it
    assert plot.view.zoom[0] > zoom * np.exp(0.5)


def test_the_slider_keeps_the_step_and_is_one_edit(user):
    user.load("five-points")
    user.key("Right", times=7)
    slider, seen = user.find("Learning rate η slider"), set()
    QTest.mousePress(slider, LEFT, PLAIN, QPoint(slider.width() // 2, 10))
    for x in range(slider.width() // 2, 0, -9):
        QTest.mouseMove(slider, QPoint(x, 10))
        user.settle()
        seen.add(eta := user.session.frame.eta)
        assert (
            user.session.frame.weights.tolist()
            == train(user.session.data, eta=eta, start=[5, 1, 1]).at(7).weights.tolist()
        )
    QTest.mouseRelease(slider, LEFT, PLAIN, QPoint(0, 10))
    assert (len(seen) > 5, user.find("Learning rate η").text()) == (True, str(min(seen)))
    user.key("Ctrl+Z")
    assert (user.session.frame.eta, user.session.frame.step) == (1, 7)


@pytest.mark.parametrize("patience", [0.004, 0])
def test_at_the_end_a_change_shows_the_new_end(user, monkeypatch, patience):
    monkeypatch.setattr("perceptron_gui.session.cursor.PATIENCE", patience)
    user.load("five-points")
    user.key("End")
    shown = set()
    user.session.changed.connect(lambda: shown.add(user.counters[1]))
    user.type("Learning rate η", "0.1")
    assert (user.status, "0" in shown) == ("Converged: every point is right after 10 updates.", False)
    user.load("xor")
    user.key("End")
    user.type("Start w₁", "3")
    assert user.session.frame.step == by_hand(user.session.data.X, user.session.data.y, start=[0, 3, 0])[3]


def test_weight_fields_take_the_wheel_and_the_arrow_keys(user):
    user.place(THREE)
    field = user.find("Start w₁")
    user.scroll(field, QPoint(9, 9), QPoint(0, 360))
    field.setFocus()
    user.key("Down", "Shift+Up")
    assert (start(user), field.text()) == ((0, 1.2, 0), "1.2")
    user.scroll(user.find("Learning rate η"), QPoint(9, 9), QPoint(0, -240))
    assert user.session.frame.eta == 0.5


def test_each_unusual_setting_has_a_chip_that_removes_it(user):
    user.place(THREE)
    edits.change_settings(user.session, "Change", eta=0.5, order="shuffle", bias=False, start=(1, 0, 0))
    user.menu("Textbook", "Mitchell")
    user.menu("Run", "Live")
    for chip in ("η = 0.5", "shuffled each epoch", "bias fixed", "non-zero start", "Mitchell", "live"):
        user.press(chip)
    assert (user.session.scene.experiment.settings, user.session.view.live) == (DEFAULTS, False)


def test_typed_points_come_into_view(user):
    user.place(THREE)
    user.tab("Points")
    user.type("Add a point", "40, -25, 1")
    view = user.window.plot.view
    assert all(
        (view.clear[0] < pixel).all() and (pixel < view.clear[1]).all()
        for pixel in view.pixels(user.session.data.X)
    )
