"""The Why tab, used with the mouse and the clicker, and exported."""

import re
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from perceptron_gui import train
from perceptron_gui.cli import main
from perceptron_gui.core.data.dataset import Dataset
from perceptron_gui.core.document.new_scenes import scene_of
from perceptron_gui.core.document.scene import Document
from perceptron_gui.core.settings.settings import DEFAULTS
from perceptron_gui.session import analyses, edits
from perceptron_gui.ui.plots.contours import Relief
from perceptron_gui.ui.plots.space import Space
from perceptron_gui.ui.plots.timeline import Timeline
from perceptron_gui.ui.side_views.catalogue import WHY_VIEWS
from perceptron_gui.ui.side_views.why.convergence import Squeeze
from perceptron_gui.ui.side_views.why.rate import Trace
from tests.ui.user import LEFT, PLAIN, THREE

FIVE = Dataset([[-2, 2], [-1, -3], [-2, -3], [0, 1], [2, -1]], [1, -1, -1, 1, 1])


def ask(user, title):
    user.tab("Why")
    user.press(title)
    return user.find("Side view")


def test_the_three_points_from_question_to_question(user):
    user.load("three-points")
    user.session.cursor.seek(31)
    assert user.read("Arithmetic").endswith(
        "Effect: a’s score goes from 0 to −2: now right. But c is now wrong."
    )
    ask(user, "An update helps")
    assert user.read("About the side view") == "y·s:  0 + 1×2 = 2"
    chart = ask(user, "It must stop")
    assert "at most η²R² = 5" in user.read("Answer")
    assert user.read("About the side view").endswith("k ≤ (R/γ)² = 225")
    assert {"no room after 225", "the run ends at k = 45", "angle to u"} < set(user.texts(chart))
    seen = []
    for _ in range(4):
        user.press("Next line")
        seen.append(
            [
                any(text.startswith(part) for text in user.texts(chart))
                for part in ("floor", "ceiling", "no room")
            ]
        )
        assert ("widest line's margin, ≈0.2236" in user.read("Answer")) == (len(seen) == 1)
    assert np.sum(seen, axis=1).tolist() == [0, 1, 2, 3]
    ask(user, "A sum of mistakes")
    assert user.read("About the side view").endswith(
        "[−9×(1, 0, 1) − 4×(1, 2, 0) + 10×(1, 1, 1)] = (−3, 2, 1)"
    )
    user.press("The counts as a table")
    cells = user.find("Points").cells
    assert [cells.index(0, column).data() for column in (4, 5, 6)] == ["−2", "≈−0.894", "9"]


def test_the_start_weights_stand_in_for_u(user):
    user.session.editor.open(Document((scene_of(FIVE, DEFAULTS.changed(start=(6, 3, 4))),)))
    ask(user, "It must stop")
    user.press("Start weights as u")
    assert all(figure in user.read("Answer") for figure in ("γ ≈ 1.024", "R ≈ 3.742"))
    assert float(analyses.bound(user.session, given=True).updates) == 13.34375
    assert user.read("About the side view").endswith("≈ 13.34")
    user.type("Start bias", "-6")
    assert "do not separate" in user.read("Answer")
    user.type("Start bias", "0")
    user.type("Start w₁", "0")
    user.type("Start w₂", "0")
    user.press("Start weights as u")
    assert user.read("About the side view").endswith("≈ 13.03")


def test_the_meeting_place_runs_away_and_the_floor_vanishes(user):
    user.place(THREE)
    chart, seen = ask(user, "It must stop"), []

    def note():
        user.settle()
        seen.append((user.marks(Squeeze, chart)[0].bound.updates, chart.picture.camera))

    user.drag((1, 1), (1, 0.6), each=note)
    assert (seen[-1][0] > 10 * seen[0][0], seen[-1][1]) == (True, seen[0][1])
    user.load("xor")
    chart = ask(user, "It must stop")
    assert "no floor" in user.read("Answer")
    assert [text.split()[0] for text in user.texts(chart) if text.startswith(("floor", "ceiling"))] == [
        "ceiling"
    ]


def test_the_bias_slides_and_can_be_switched_off(user):
    user.load("three-points")
    user.key("End")
    picture, slider = ask(user, "The bias"), user.find("Slide the bias")
    QTest.mouseClick(slider, LEFT, PLAIN, QPoint(3 * slider.width() // 4, 10))
    user.settle()
    bias, *others = user.session.frame.weights
    assert (bias > 0, others, user.marks(Space, picture)[0].plane[3]) == (True, [2, 4], bias)
    user.press("No bias")
    assert "no line through the origin can do it" in user.read("Answer")


def test_changing_the_rate_from_zero_says_and_shows_that_it_only_scales(user):
    user.load("three-points")
    user.key("End")
    user.type("Learning rate η", "0.5")
    assert ("η only scales the weights" in user.status, "with η = 1" in user.texts()) == (True, True)
    user.key("Left")
    assert ("only scales" in user.status, "with η = 1" in user.texts()) == (False, False)
    user.load("five-points")
    user.type("Learning rate η", "0.5")
    assert "only scales" not in user.status


@pytest.mark.parametrize("rule", ["adaline", "logistic"])
def test_the_rates_curves_pass_through_the_weights_of_a_long_run(user, rule):
    user.load("three-points")
    edits.change_settings(user.session, "Rule", rule=rule)
    user.key("Right", times=5)
    for trace, by in zip(user.marks(Trace, ask(user, "Does η matter?")), (0.5, 1, 2), strict=True):
        run = train(user.session.data, rule=rule, eta=by * user.session.frame.eta)
        assert trace.path.weights[:6].tolist() == [run.at(step).weights.tolist() for step in range(6)]
        assert trace.now.weights.tolist() == run.at(5).weights.tolist()


def test_a_long_number_is_rounded_in_the_table_and_whole_in_its_editor(user):
    edits.add_points(user.session, [[-0.1234567890123, 1]], [1])
    user.tab("Points")
    cell = user.find("Points").cells.index(0, 1)
    assert (cell.data(), cell.data(Qt.ItemDataRole.EditRole)) == ("≈−0.1235", "−0.1234567890123")
    assert cell.model().setData(cell, "−0.1234567890123")
    assert user.points == [(-0.1234567890123, 1, 1)]


def test_the_loss_on_the_timeline_and_in_weight_space(user):
    user.load("three-points")
    edits.change_settings(user.session, "Adaline", rule="adaline", max_epochs=9)
    user.key("End")
    ask(user, "Downhill")
    user.press("Loss on the timeline")
    losses = train(user.session.data, rule="adaline", max_epochs=9).losses
    assert user.marks(Timeline, user.find("Timeline"))[0].series[0].curve.values[::3] == pytest.approx(losses)
    assert "least squares" in user.texts()
    user.type("Learning rate η", "1")
    assert "climb out" in user.read("Answer")
    space = user.view("Weight space")
    user.press("Loss")
    assert user.marks(Relief, space)


def test_the_algorithm_lights_the_line_that_the_step_has_got_to(user):
    user.load("three-points")
    user.menu("View", "The algorithm")
    lit = []
    for _ in range(9):
        lit += [int(each.text[0]) for each in user.find("Algorithm").paragraphs if each.lit]
        user.key("PgDown")
    assert lit == [1, 2, 3, 4, 5, 2, 3, 4, 4]
    assert user.read("Algorithm").endswith(
        "w ← w + η·y·(1, x)\nOne step costs O(features): its time grows in proportion."
    )


def test_the_clicker_goes_through_the_argument(user):
    user.load("three-points")
    ask(user, "It must stop")
    user.press("Next line")
    user.key("F5")
    said = [(user.read("Answer"), user.key("PgDown"))[0] for _ in range(5)]
    assert len(set(said)) == 5
    user.key("PgUp", "PgUp")
    assert user.read("Answer") == said[3]


@pytest.mark.parametrize("name", WHY_VIEWS)
def test_each_answer_is_exported_with_its_words(qapp, tmp_path, name):
    for suffix in ("svg", "png"):
        assert (
            main(
                [
                    "export",
                    "--example",
                    "three-points",
                    "--picture",
                    name,
                    "-o",
                    str(tmp_path / f"a.{suffix}"),
                ]
            )
            == 0
        )
    assert re.search("weights|score", " ".join(ElementTree.parse(tmp_path / "a.svg").getroot().itertext()))
    with Image.open(tmp_path / "a.png") as image:
        assert len(image.crop((700, 300, 1250, 600)).getcolors(99_999)) > 20


@pytest.mark.parametrize(
    ("flags", "cause"), [(["hidden"], "does not suit"), (["loss", "--plain"], "cannot go with")]
)
def test_a_picture_that_cannot_be_drawn_is_refused(qapp, tmp_path, capsys, flags, cause):
    assert main(["export", "--example", "xor", "-o", str(tmp_path / "a.png"), "--picture", *flags]) == 2
    assert (cause in capsys.readouterr().err, (tmp_path / "a.png").exists()) == (True, False)
