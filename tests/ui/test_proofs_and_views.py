"""The verdict, the ways out, and comparing runs."""

import numpy as np
import pytest

from perceptron_gui import Dataset, train
from perceptron_gui.core.api import TrainedRun
from perceptron_gui.core.document.new_scenes import scene_of
from perceptron_gui.core.document.scene import Document
from perceptron_gui.core.settings.settings import DEFAULTS
from perceptron_gui.session import analyses
from perceptron_gui.ui.plots.boundary import Boundary, Curved, Straight
from perceptron_gui.ui.plots.cloud import Cloud
from perceptron_gui.ui.plots.picture import Area, Polyline, Readout, Rings
from perceptron_gui.ui.plots.space import Space
from perceptron_gui.ui.plots.timeline import Timeline
from perceptron_gui.ui.scene.run_table import RunTable
from perceptron_gui.ui.side_views.many_runs import Histogram
from perceptron_gui.ui.theme import LIGHT
from tests.ui.user import RIGHT, THREE, XOR


def lines(user):
    return {mark.label: mark for mark in user.marks(Boundary) if mark.label}


def clouds(user, canvas):
    return [mark for mark in user.marks(Space, canvas)[0].marks() if isinstance(mark, Cloud)]


def test_six_clicks_prove_xor_and_lift_it(user):
    user.place(XOR)
    assert user.badge == "✕ No line can do it"
    user.press("Why?")
    assert user.read("Proof").splitlines() == [
        "A neuron's score changes evenly along any straight path. So between two positive scores it is "
        "positive, and between two negative scores it is negative.",
        "(0.5, 0.5) lies between b and c, so it must be +1.",
        "It also lies between a and d, so it must be −1.",
        "No weights can do both.",
    ]
    assert sorted(sorted(mark.places.tolist()) for mark in user.marks(Polyline)) == [
        [[0, 0], [1, 1]],
        [[0, 1], [1, 0]],
    ]
    user.press("Add x₁·x₂")
    assert user.badge == "✓ A curve can do it"
    user.run()
    assert user.counters[1:] == ["29", "0 of 4", "(−1, 2, 2, −5)"]
    assert isinstance(user.marks(Boundary)[0].shape, Curved)
    assert (user.colour_at(-1.5, 2.5), user.colour_at(2.5, 2.5)) == (LIGHT.plus_tint, LIGHT.minus_tint)
    solid = user.find("Side view")
    below, above = clouds(user, solid)
    assert {tuple(below.labels), tuple(above.labels)} == {(1, 1), (-1, -1)}
    user.drag((0, 0), (0.5, 0), canvas=solid)
    assert not np.allclose(clouds(user, solid)[0].places[0], below.places[0])


def test_the_proof_in_detail(user):
    user.place(XOR)
    user.press("Why?")
    user.press("The proof as inequalities")
    assert user.read("Inequalities").endswith("that is 0 > 0")
    user.press("Single changes that would help")
    assert ["flip or remove"] * 4 in [mark.labels for mark in user.marks(Rings)]
    user.press("Say if a line can do it")
    assert (user.badge, user.marks(Polyline), user.read("Proof")) == (None, [], "The answer is hidden.")


def test_the_verdict_follows_a_drag_and_the_bias(user):
    user.place(XOR)
    badges = []
    user.drag((1, 1), (0.2, 0.2), each=lambda: (user.settle(), badges.append(user.badge[0])))
    assert (badges[0], badges[-1]) == ("✕", "✓")
    user.press("More settings")
    user.press("Learn the bias")
    assert user.badge[0] == "✕"


def test_the_widest_line_and_the_bound(user):
    user.place(THREE)
    user.press("Why?")
    widest = lines(user)["widest"].shape.line
    assert 4 * widest / widest[2] == pytest.approx([-5, 2, 4])
    for figure in ("margin ≈0.2236", "At most 225 updates", "It converges after 45"):
        assert figure in user.read("Proof")
    plain = user.colour_at(-1.5, 0.5), user.colour_at(3.5, 2.5)
    user.press("Where a +1 would break it")
    assert user.colour_at(-1.5, 0.5) != plain[0]
    assert user.colour_at(3.5, 2.5) == plain[1]
    user.type("Start w₂", "2")
    user.press("It must stop")
    assert "w⁽⁰⁾·u" in user.read("About the side view")


@pytest.mark.parametrize("way", ["Kernel", "Network"])
def test_the_other_ways_out_step_and_explain(user, way):
    user.place(XOR)
    user.press("Why?")
    user.press(way)
    user.key("End")
    assert user.status.startswith("Converged")
    user.view("Neuron")
    assert "inputs" in user.read("About the side view")
    if way == "Network":
        assert set(lines(user)) == {"h₁", "h₂"}
        hidden = user.view("Hidden space")
        line, cloud = user.marks(Boundary, hidden)[0].shape.line, user.marks(Cloud, hidden)[0]
        assert np.sign(line[0] + cloud.places @ line[1:]).tolist() == [-1, 1, 1, -1]
    else:
        assert user.marks(Cloud)[0].emphasis.sum() == int(user.counters[1])
    user.tab("Steps")
    user.key("Home", "Right")
    assert user.read("Arithmetic").splitlines()[-2].endswith(user.counters[3].removeprefix("≈"))
    user.tab("Why")
    assert "can bend" in user.read("Proof")
    user.press(way)
    assert user.badge == "✕ No line can do it"


def test_one_point_in_both_classes_has_no_way_out(user):
    user.click(1, 1)
    user.click(1, 1, button=RIGHT)
    user.choose("Stack a −1 on a")
    user.press("Why?")
    assert "b is at the same place" in user.read("Proof")
    assert "No lift or other model can help" in user.read("Proof")


def test_the_gallery_loads_a_truth_table(user):
    user.menu("File", "Examples", "All 16", "Show the gallery")
    gallery = user.find("Side view")
    assert "14 of the 16" in user.read("About the side view")
    user.click(2.5, 2.5, canvas=gallery)
    assert user.points == XOR


@pytest.mark.parametrize(
    ("name", "updates", "count"), [("five-points", ["1", "3", "10"], 3), ("three-points", ["45"] * 3, 1)]
)
def test_three_rates_in_one_go(user, name, updates, count):
    user.load(name)
    user.type("Learning rate η", "1, 0.4, 0.1")
    assert [each.figures[0] for each in user.marks(RunTable, user.find("Pinned runs"))[0].rows] == updates
    assert len({tuple(mark.pen.dash) for mark in lines(user).values()}) == len(lines(user)) == count
    assert ("η only scales the weights" in user.read("Remarks")) == (count == 1)
    assert len(user.marks(Timeline, user.find("Timeline"))[0].series) == 3


def test_a_pin_follows_the_timeline_and_the_points(user):
    user.place(THREE)
    user.tab("Compare")
    user.press("Pin this run")
    user.type("Start bias", "-1.5")
    user.drag((1, 1), (1, 2))
    user.key("Right", times=5)
    assert lines(user)["zero start"].shape.line.tolist() == train(user.session.data).at(5).weights.tolist()
    user.pick("Unpin", "zero start")
    assert not lines(user)


def test_noisy_data_last_pocket_and_best(user):
    user.load("overlapping-blobs")
    user.tab("Compare")
    user.press("Pocket: the best so far")
    user.press("The best possible line")
    user.key("End")
    assert user.read("Accuracies") == "Accuracy: last 89%, pocket 90%, best possible line 91%"
    user.press("Averaged weights")
    averaged = next(mark.shape.line for name, mark in lines(user).items() if name.startswith("averaged"))
    assert averaged / 1000 == pytest.approx(TrainedRun(user.session.scene.experiment).averaged)
    assert [each.name for each in user.marks(Timeline, user.find("Timeline"))[0].series] == [
        "",
        "pocket",
        "averaged",
    ]


def test_held_out_points_are_hollow_and_have_a_curve(user):
    user.load("two-clouds")
    user.press("More settings")
    user.type("Hold out", "25%")
    user.key("End")
    assert (len(user.marks(Cloud)[0].hollow), user.counters[2]) == (10, "0 of 30")
    assert (
        user.marks(Timeline, user.find("Timeline"))[0].series[1].curve.values[-1]
        == user.session.frame.held_accuracy
    )


def test_weight_space_is_linked_and_honest(user):
    user.place(THREE)
    user.key("End")
    space = user.view("Weight space")
    assert "drawn for bias = −5" in user.read("About the side view")
    assert sorted(user.marks(Area, space)[0].corners.round(9).tolist()) == [[0, 5], [2.5, 2.5], [2.5, 5]]
    user.point_at(2, 0)
    assert [mark.shape.line.tolist() for mark in user.marks(Boundary, space) if mark.pen.width == 3] == [
        [5, -2, 0]
    ]
    user.point_at(-4, 5, canvas=space)
    assert [mark.places.tolist() for mark in user.marks(Rings) if mark.role == "weight"] == [[[0, 1]]]
    user.click(2, 4, canvas=space)
    assert user.counters == ["0", "0", "0 of 3", "(−5, 2, 4)"]


def test_weight_space_has_no_region_for_xor(user):
    user.load("xor")
    space = user.view("Weight space")
    for _ in range(4):
        assert not len(user.marks(Area, space)[0].corners)
        user.key("Right")


def test_the_heat_map_prices_a_start(user):
    user.load("good-start")
    space = user.find("Side view")
    user.point_at(0, 2, canvas=space)
    assert user.marks(Readout, space)[0].lines[0] == "From (−1.5, 0, 2): 7 updates, 3 epochs"


def test_many_runs_fill_a_histogram_and_a_bar_opens_one(user):
    user.load("three-points")
    plot = user.view("Many runs")
    user.type("Number of runs", "40")
    histogram = user.marks(Histogram, plot)[0]
    counts = sorted(result.updates for bar in histogram.bars.values() for result in bar)
    assert counts == sorted(
        train(user.session.data, order="shuffle", seed=seed).updates for seed in range(40)
    )
    user.click(counts[-1], 0.5, canvas=plot)
    assert counts[-1] - histogram.width < int(user.counters[1]) <= counts[-1]
    assert user.status.startswith("Converged")


def test_many_runs_stop_when_told_and_rest_when_hidden(user):
    user.load("overlapping-blobs")
    user.view("Many runs")
    user.session.editor.look(user.session.view.but(runs=5000))
    user.session.editor.look(user.session.view.but(tab="step"))
    user.settle()
    assert len(user.session.cache.slot("many").partial.results) < 100
    user.session.editor.look(user.session.view.but(tab="views"))
    user.press("Stop")
    assert len(analyses.many_runs(user.session).results) < 200


def test_five_features_as_a_slice_and_along_the_weights(user):
    user.load("five-features")
    user.key("End")
    cloud = user.marks(Cloud)[0]
    assert np.sign(cloud.places[:, 0]).tolist() == cloud.labels.tolist()
    user.click(-5, 3)
    assert "Choose two features" in user.message
    user.press("Along the weights")
    user.pick("Across", "x₄")
    X, w = user.session.data.X, user.session.frame.weights
    assert user.marks(Cloud)[0].places.tolist() == X[:, [3, 1]].tolist()
    assert not user.marks(Cloud)[0].wrong.any()
    held = w[0] + w[[1, 3, 5]] @ X[:, [0, 2, 4]].mean(axis=0)
    assert user.marks(Boundary)[-1].shape.line == pytest.approx([held, w[4], w[2]], abs=1e-2)


def test_one_feature(user):
    user.session.editor.open(Document((scene_of(Dataset([[1], [2], [4]], [0, 0, 1]), DEFAULTS),)))
    user.click(5, 0.5)
    user.key("End")
    assert (user.points[-1], user.counters[2], user.badge) == ((5, 1), "0 of 4", "✓ A threshold can do it")
    shape = user.marks(Boundary)[0].shape
    assert isinstance(shape, Straight)
    assert 2 < -shape.line[0] / shape.line[1] < 4


def test_centring_is_an_edit_that_says_what_it_did(user):
    user.load("slow")
    user.menu("Edit", "Centre")
    assert user.points == [(-0.5, 0, -1), (0.5, 0, 1)]
    assert "Before: converged after 445 updates. Now: converged after 2 updates." in user.message
    user.menu("Edit", "Standardise")
    assert user.points == [(-1, 0, -1), (1, 0, 1)]
    user.key("Ctrl+Z", times=2)
    assert user.points == [(10, 0, -1), (11, 0, 1)]


def test_pins_keep_up_when_the_cursor_crosses_an_edit(user):
    user.place(THREE)
    user.tab("Compare")
    user.press("Pin this run")
    user.type("Start bias", "-1.5")
    user.key("Right", times=10)
    user.click(3, 2)
    for key, step in (("Left", 9), ("Right", 10)):
        user.key(key)
        assert (
            lines(user)["zero start"].shape.line.tolist()
            == train(user.session.data).at(step).weights.tolist()
        )
