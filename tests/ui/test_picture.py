"""The picture: on pyqtgraph's items, in the pixels, and at the size that it needs."""

import numpy as np
import pyqtgraph as pg
import pytest
from PySide6.QtCore import QPoint, QTimer
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLineEdit, QSlider

from perceptron_gui import Dataset
from perceptron_gui.core.api import separability
from perceptron_gui.core.document.new_scenes import scene_of
from perceptron_gui.core.document.scene import Document
from perceptron_gui.core.settings.settings import DEFAULTS
from perceptron_gui.session import edits
from perceptron_gui.ui.plots.arrow import WeightArrow
from perceptron_gui.ui.plots.boundary import Boundary
from perceptron_gui.ui.plots.cloud import Cloud
from perceptron_gui.ui.plots.picture import Polyline
from perceptron_gui.ui.plots.space import Space
from perceptron_gui.ui.theme import LIGHT
from tests.ui.user import THREE, XOR


def arrows(user):
    """The tip of each head, by its colour."""
    heads = user.items(pg.ArrowItem)
    return {(head.opts["brush"].color().name(), round(head.x(), 6), round(head.y(), 6)) for head in heads}


def is_painted(user, place, colour):
    """Whether a pixel at the place has that colour, give or take the smoothing of a line."""
    near = [QColor(user.colour_at(*place, off=off)).getRgb() for off in ((0, 0), (-1, 0), (0, -1))]
    return np.abs(np.subtract(near, QColor(colour).getRgb())).max(axis=1).min() < 25


def open_points(user, X, y, **settings):
    user.session.editor.open(Document((scene_of(Dataset(X, y), DEFAULTS.changed(**settings)),)))
    user.settle()


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_an_update_is_painted_as_a_triangle_at_true_scale(user, theme):
    user.window.choose_theme(theme)
    user.load("three-points")
    user.session.cursor.seek(31)  # (−2, 2, 2) becomes (−3, 2, 1), for a = (0, 1)
    colours = user.window.theme
    for place, role in {
        (0.2, 2.6): "ink",
        (1.75, -0.5): "ink",
        (1.6, 0.8): "weight",
        (2, 1.5): "minus",
    }.items():
        assert is_painted(user, place, getattr(colours, role))
    assert user.colour_at(1, 1, off=(4, 4)) == colours.plus
    assert {(colours.weight, 2, 1), (colours.weight, 2, 2), (colours.minus, 2, 1)} < arrows(user)
    assert {"2x₁ + x₂ − 3 = 0", "(w₁, w₂) = (2, 1)", "before", "−ηx", "x", "wrong now"} < set(user.texts())


def test_the_items_are_in_a_view_box_in_the_plots_own_units(user):
    user.load("three-points")
    user.key("End")
    plot = user.window.plot
    (line,) = (each for each in user.items(pg.PlotCurveItem) if each.opts["pen"].widthF() == 2.5)
    assert line.getViewBox() is plot.view_box
    assert np.column_stack(line.getData()) @ (2, 4) == pytest.approx([5, 5])
    assert np.transpose(plot.view_box.viewRange()).ravel() == pytest.approx(plot.view.box)
    drawn = [np.column_stack(each.getData()).round(9).tolist() for each in user.items(pg.ScatterPlotItem)]
    assert [[0, 1], [2, 0]] in drawn
    assert {"Epoch", "20", "(−5, 2, 4)"} < set(user.texts())
    assert user.items(pg.PlotCurveItem, user.find("Timeline"))


@pytest.mark.parametrize("offset", [0, 1e6, 1e8])
def test_the_line_is_painted_where_it_is_however_far_out(user, offset):
    open_points(user, np.add([[0, 0], [4, 0], [2, 3]], offset), [-1, 1, 1], start=(-offset - 1.25, 1, 0))
    assert is_painted(user, (offset + 1.25, offset + 0.2), LIGHT.ink)
    assert user.colour_at(offset + 4, offset, off=(4, 4)) == LIGHT.plus


@pytest.mark.parametrize(
    "name", ["three-points", "five-points", "and", "or", "nand", "xor", "two-clouds", "slow"]
)
def test_an_example_keeps_its_whole_run_in_view_at_true_scale(user, name):
    user.load(name)
    run, view = user.session.cursor.run, user.window.plot.view
    assert user.marks(WeightArrow)[0].placement(view).factor == 1
    for update in range(1, run.updates_by(run.last_new_step) + 1):
        weights = run.at(run.step_of(update)).weights
        assert (view.clear[0] < view.pixels(weights[1:])).all()
        assert (view.pixels(weights[1:]) < view.clear[1]).all()
        assert not weights[1:].any() or view.crossing(weights) is not None


@pytest.mark.parametrize(
    ("eta", "note"), [("10", "at 1/10 of true length"), ("0.01", "at 20 times true length")]
)
def test_arrows_that_do_not_fit_share_one_stated_scale(user, eta, note):
    user.load("three-points")
    user.type("Learning rate η", eta)
    factors = set()
    for _ in range(45):
        user.key("Shift+Right")
        factors.add(user.marks(WeightArrow)[0].placement(user.window.plot.view).factor)
    assert (len(factors), note in user.texts()) == (1, True)


def test_an_update_of_the_bias_alone_says_so(user):
    user.load("and")
    user.key("Right")
    assert "x is 0, so only the bias changes" in user.texts()


@pytest.mark.parametrize("name", [None, "three-points", "xor"])
def test_the_first_screen_is_calm(user, name):
    user.start((1366, 700))  # what a title bar and a task bar leave of 768
    if name:
        user.load(name)
    whole, plot = user.window.centralWidget(), user.window.plot
    controls = [
        each for kind in (QAbstractButton, QComboBox, QLineEdit, QSlider) for each in whole.findChildren(kind)
    ]
    assert (
        sum(each.isVisible() for each in controls) + user.window.pane.tabs.count() + len(["timeline"]) <= 28
    )
    assert 520 <= plot.height() <= plot.width() <= 1.3 * plot.height()
    assert user.window.pane.width() >= 0.95 * plot.width()


def test_only_the_pictures_that_apply_are_offered(user):
    def offered():
        user.tab("Pictures")
        box = user.find("Picture")
        return set(map(box.itemText, range(box.count())))

    assert offered() == {"Neuron"}
    user.place(THREE)
    assert offered() == {"Neuron", "Weight space", "Many runs"}
    user.load("xor-network")
    assert offered() == {"Neuron", "Weight bars", "Hidden space", "Many runs", "Truth table", "All 16 tables"}


def test_unequal_features_fill_the_plot_with_no_right_angle(user):
    X = [[20, 20000], [25, 90000], [30, 30000], [50, 40000], [55, 85000], [60, 60000]]
    open_points(user, X, [0, 0, 0, 1, 1, 1], start=(-45, 1, 0.0001))
    view = user.window.plot.view
    assert (np.ptp(view.pixels(np.array(X)), axis=0) > 0.7 * (view.clear[1] - view.clear[0])).all()
    assert any(text.startswith("Unequal axes") for text in user.texts())

    def right_angles():
        return [
            each
            for each in user.items(pg.PlotCurveItem)
            if len(each.getData()[0]) == 3 and not each.opts["brush"]
        ]

    assert not right_angles()
    user.click(42.3, 61234)
    assert user.points[-1] == (42, 61000, 1)
    user.load("three-points")
    user.key("End")
    assert len(right_angles()) == 1


def test_fit_and_notices_keep_clear_of_the_points(user):
    random = np.random.RandomState(0)
    edits.add_points(user.session, random.uniform(-9, 9, (200, 2)), random.rand(200) > 0.5)
    user.press("Fit")
    user.key("Right", "Ctrl+C")
    plot, banner = user.window.plot, user.window.banner
    assert not any(
        each.geometry().contains(user.spot(x)) for each in plot.floating for x in user.session.data.X
    )
    assert banner.isVisible()
    assert not plot.isAncestorOf(banner)
    assert banner.mapTo(user.window, QPoint()).x() >= plot.width()


def test_a_notice_stays_under_the_pointer(user):
    user.session.messages.tell("Something")
    banner = user.window.banner
    user.settle()
    for widget, stays in ((banner, True), (user.window.plot, False)):
        QTest.mouseMove(user.window.windowHandle(), widget.mapTo(user.window, widget.rect().center()))
        banner.findChild(QTimer).timeout.emit()
        assert banner.isVisible() == stays


def test_the_closing_of_xors_loop_shows_its_lines_and_the_proof(user):
    user.place(XOR)
    user.run()
    assert {"update 2", "update 3", "(0.5, 0.5): +1 and −1 at once"} < set(user.texts())
    for y, colour in ((0.75, LIGHT.plus), (0.25, LIGHT.minus)):  # a thin line's pixels are blended a little
        across = [QColor(user.colour_at(0.25, y, off=(dx, 0))).getRgb() for dx in (-1, 0, 1)]
        assert pytest.approx(QColor(colour).getRgb(), abs=8) in across
    user.key("Right")
    assert (len(user.marks(WeightArrow)), user.marks(Polyline)) == (1, [])


def test_a_loops_lines_have_the_numbers_of_their_updates(user):
    user.place([XOR[k] for k in (0, 3, 1, 2)])
    user.key("End")
    run = user.session.cursor.run
    lines = {
        int(mark.label.split()[1]): mark.shape.line.tolist() for mark in user.marks(Boundary) if mark.label
    }
    assert lines == {number: run.at(run.step_of(number)).weights.tolist() for number in range(2, 6)}


@pytest.mark.parametrize("bias", [-6.2, -7.4, -8.6, 5.9])
def test_an_equation_is_never_cut_by_an_edge(user, bias):
    user.load("three-points")
    edits.set_start(user.session, "Start", (1234 * bias, 1234, 1111))
    for item in user.items(pg.TextItem):
        assert user.window.plot.sceneRect().adjusted(-8, -8, 8, 8).contains(item.sceneBoundingRect())


def test_each_way_out_says_whether_it_works(user):
    def said(name):
        return user.read(f"About {name}").splitlines()[1]

    user.place(XOR)
    user.press("Why?")
    assert [
        said(name)[0] for name in ("Add x₁·x₂", "Add x₁² + x₂²", "Add each square", "Kernel", "Network")
    ] == list("✓✕✕✓✓")
    promised = said("Network")
    user.press("Network")
    user.key("End")
    assert promised == f"✓ 2 units: converges after {user.counters[1]} updates"
    assert "score:" in " ".join(user.texts())
    user.load("three-points")
    edits.change_settings(user.session, "Fix", bias=False)
    user.press("Why?")
    assert said("Learn the bias") == "✓ A line can do it"
    user.press("Learn the bias")
    assert user.badge == "✓ A line can do it"


def test_a_kernels_score_is_shaded(user):
    open_points(user, [[0, 0], [6, 0]], [1, -1], model="kernel", bias=False)
    user.key("End")
    depths = [QColor(user.colour_at(0.1, y)).red() for y in (-0.4, -0.9, -1.8)]
    assert depths == sorted(set(depths))


@pytest.mark.parametrize("name", ["xor-lifted", "rings"])
def test_a_lift_rises_and_opens_at_an_angle_that_shows_the_separation(user, name):
    user.load(name)
    canvas = user.find("Side view")
    space = user.marks(Space, canvas)[0]
    assert separability(Dataset(space.on_screen(space.cloud.places), space.cloud.labels)).separable
    flat, risen = (
        [mark.places for mark in space.marks(share) if isinstance(mark, Cloud)] for share in (0, 1)
    )
    assert np.vstack(flat)[:, 1].max() < np.vstack(risen)[:, 1].max()
    assert {"x₁", "x₂", "0"} < set(user.texts(canvas))


def test_parity_opens_as_a_cube_with_its_proof(user):
    user.menu("File", "Examples", "Three-bit parity")
    (edges, _), *hulls = user.marks(Space, user.find("Side view"))[0].lines
    assert (len(edges), len(hulls), user.badge) == (12, 2, "✕ No plane can do it")
    assert "No weights can do both" in user.read("About the side view")


def test_sets_begun_by_hand(user):
    user.menu("File", "Begin by hand", "Points on a line")
    user.click(2, 0.4)
    assert user.points == [(2, 1)]
    user.menu("File", "Begin by hand", "Points in space")
    user.click(1, 2)
    user.type("Depth", "3")
    user.click(2, 1)
    assert (user.points, bool(user.marks(Space, user.find("Side view")))) == (
        [(1, 2, 0, 1), (2, 1, 3, 1)],
        True,
    )
    user.menu("File", "Begin by hand", "A truth table of 2")
    for row in (1, 2):
        user.click(3.5, -row - 0.5, canvas=user.find("Side view"))
    assert (user.points, user.badge) == (XOR, "✕ No line can do it")


def test_charts_have_axis_titles_and_colour_bars(user):
    def titles():
        return {each.labelText for each in user.items(pg.AxisItem, user.find("Side view"))}

    user.load("many-runs")
    assert titles() == {"updates in a run", "runs"}
    assert user.items(pg.BarGraphItem, user.find("Side view"))
    user.load("good-start")
    assert any(text.startswith("updates from each start") for text in user.texts(user.find("Side view")))


def test_the_markers_of_two_close_points_leave_room_for_the_line_between_them(user):
    user.load("slow")
    plot = user.window.plot
    plot.update_items()
    gap = plot.position((11, 0)).x() - plot.position((10, 0)).x()
    sizes = [
        item.opts["size"]
        for item in plot.scene().items()
        if isinstance(item, pg.ScatterPlotItem)
        and item.isVisible()
        and item.opts["brush"].color() in (plot.theme.colour("plus"), plot.theme.colour("minus"))
    ]
    assert len(sizes) == 2
    assert max(sizes) < gap
