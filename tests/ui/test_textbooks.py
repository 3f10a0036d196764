"""Textbooks and rules in the window and in every export."""

import json
import re

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint
from PySide6.QtGui import QAction, QHelpEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QLabel,
    QLineEdit,
    QTableView,
    QToolTip,
    QWidget,
)

from perceptron_gui.cli import main
from perceptron_gui.core.jobs import finish
from perceptron_gui.core.rules import Perceptron
from perceptron_gui.core.settings.textbooks import TEXTBOOKS
from perceptron_gui.core.text.scene_text import symbols_of, with_symbols
from perceptron_gui.core.training.run import Run
from perceptron_gui.files.bundled import example, example_files
from perceptron_gui.files.documents import save_document
from perceptron_gui.session import edits, scene_edits
from perceptron_gui.ui.panels.pane import TABS
from perceptron_gui.ui.plots.boundary import SideNames, Tint
from perceptron_gui.ui.plots.counters import Counters
from perceptron_gui.ui.plots.plotter import Plotter
from perceptron_gui.ui.scene.main_plot import MainPlot
from perceptron_gui.ui.scene.tools import TOOLS
from perceptron_gui.ui.side_views.catalogue import SIDE_VIEWS, WHY_VIEWS
from perceptron_gui.ui.theme import LIGHT
from tests.ui.user import THREE

PLUS_MINUS = r"±1|(?:predicts|class|[Cc]lick:|for|be|a|is|so|or|of|labelled|Place|Class) [+−]1(?![\d.,×])"
FOREIGN = {
    None: r"θ|ŷ|\bp[₁₂]|threshold|\bb [+←]",
    "mit": r"\bw\b|\bw[₀₁₂]|ŷ|\bp[₁₂]|threshold|\(bias,",
    "cs229": rf"η|\bw\b|\bw[₀₁₂]|ŷ|\bp[₁₂]|threshold|\(bias,|{PLUS_MINUS}",
    "raschka": rf"θ|w₀|\bp[₁₂]|threshold|\(bias,|{PLUS_MINUS}",
    "hagan": rf"η|θ|w₀|ŷ|\bx\b|\bx[₀₁₂12]|\by\b|threshold|\(bias,|{PLUS_MINUS}",
    "mitchell": r"θ|ŷ|\by\b|\bp[₁₂]|threshold|\(bias,",
    "fausett": r"η|w₀|ŷ|\by\b|\bp[₁₂]|threshold|\(bias,",
    "threshold": rf"η|w₀|ŷ|\by\b|\bp[₁₂]|(?<!-)\b[Bb]ias\b|{PLUS_MINUS}",
}
SCENES = [
    ("three-points", {"start": (1, 0.5, 2), "eta": 0.5}),
    ("three-points", {"bias": False, "start": (1, 0, 0), "max_epochs": 2}),
    ("three-points", {"rule": "logistic", "batch": True, "max_epochs": 3}),
    ("three-points", {"rule": "adaline", "eta": 2}),
    ("three-points", {"margin": 1, "max_epochs": 3}),
    ("xor", {}),
    ("xor", {"model": "kernel"}),
    ("xor-lifted", {}),
    ("xor-network", {}),
    ("rates-from-zero", {}),
]


def texts_in(widget):
    """Everything that the widgets say, or would say on hover or to a screen reader."""
    for each in widget.findChildren(QWidget):
        yield from (each.toolTip(), each.accessibleName(), each.accessibleDescription())
        if isinstance(each, QLabel | QAbstractButton):
            yield each.text()
        elif isinstance(each, QLineEdit):
            yield each.placeholderText()
        elif isinstance(each, QComboBox):
            yield from map(each.itemText, range(each.count()))
        elif isinstance(each, QTableView):
            yield from each.model().headings


@pytest.mark.parametrize("textbook", FOREIGN)
def test_no_text_has_a_foreign_symbol(user, textbook, monkeypatch, tmp_path, capsys):
    said, text = set(), Plotter.text
    monkeypatch.setattr(
        Plotter,
        "text",
        lambda plot, at, words, *more, **named: said.add(words) or text(plot, at, words, *more, **named),
    )
    user.menu("Textbook", TEXTBOOKS[textbook].title)
    session = user.session

    def look():
        user.settle()
        user.front.grab()
        said.update(texts_in(user.front))

    look()
    for name, changes in SCENES:
        scene_edits.load_ready_made(session, "Load", example(name).scene)
        edits.change_settings(session, "Change", **changes)
        shown = "verdict", "proof", "inequalities", "loop", "widest", "break+", "algorithm"
        session.editor.look(session.view.but(shown=shown, probe=(5.0, 2.0), tab="step"))
        look()
        for step in (1, 3):
            session.cursor.seek(step)
            look()
        user.key("End")
        for tab, side in [*((tab, "neuron") for tab in TABS), *(("views", side) for side in SIDE_VIEWS)]:
            session.editor.look(session.view.but(tab=tab, side=side, runs=2))
            look()
        for why, line in [*((why, 0) for why in WHY_VIEWS), *(("convergence", line) for line in range(1, 5))]:
            session.editor.look(session.view.with_layout(why).but(line=line))
            look()
        for _ in range(2):
            user.press("More settings")
            look()
        for x in (0, 0.5, 1):
            user.point_at(x, 1)
            look()
        finish(save_document(file := tmp_path / "a.perceptron", session.editor.document))
        for command in ("train", "check"):
            assert main([command, str(file)]) == 0
        said.update(capsys.readouterr().out.splitlines())
        for out in ("a.md", "a.csv"):
            assert main(["export", str(file), "--worksheet", "-o", str(tmp_path / out)]) == 0
            said.update((tmp_path / out).read_text("utf-8").splitlines())
    for path in (("Edit", "Rename"), ("File", "Examples", "Generate"), ("Help", "Keys")):
        user.menu(*path)
        look()
        user.dialog.reject()
    for tool in TOOLS:
        session.editor.look(session.view.but(tool=tool))
        user.key("Home")
        look()
    user.key("F5")
    look()
    books = tuple(book.title + ":" for book in TEXTBOOKS.values())
    said.update(
        each.text() for each in user.window.findChildren(QAction) if not each.text().startswith(books)
    )
    for name in [*example_files(), "lesson"]:
        for scene in example(name).written_like(session.scene.experiment.settings).scenes:
            symbols = symbols_of(Run(scene.experiment).frame(0), session.notation)
            words = f"{scene.text} {scene.answer} {scene.notes}".replace("$", "")
            said.update([scene.title, scene.caption, with_symbols(words, symbols)])
    assert len(said) > 600
    own = {words for words in said if "target" not in words}  # Adaline's are ±1 in every notation
    assert (
        sorted(words for words in own if re.search(FOREIGN[textbook] + r"|[{}]|\d·\(?[−+]?\d", words)) == []
    )


def test_a_textbook_is_saved_inherited_undone_and_made_the_default(user, tmp_path):
    user.place(THREE)
    user.key("End")
    user.menu("Scenes", "Duplicate")
    user.menu("Textbook", "Threshold")
    assert user.marks(Counters)[0].cells[3] == ("Weights  (w₁, w₂, θ)", "(1, 2, 3)")
    assert user.marks(SideNames)[0].names == ("0", "1")
    user.key("Ctrl+Z")
    assert user.counters[3] == "(−5, 2, 4)"
    user.key("Ctrl+Y")
    user.menu("Scenes", "Add a scene with")
    user.menu("File", "Examples", "XOR")
    user.file = tmp_path / "talk.perceptron"
    user.key("Ctrl+S")
    saved = [scene["settings"] for scene in json.loads(user.file.read_text("utf-8"))["scenes"]]
    assert [(each["textbook"], each["tie"]) for each in saved] == [("threshold", "positive")] * 3
    user.key("Ctrl+N")
    assert user.find("Learning rate η")
    user.key("Ctrl+O")
    user.menu("Textbook", "Use for new")
    user.start()
    assert (user.counters[0], user.find("Learning rate α").text()) == ("1", "1")


def test_start_weights_are_typed_as_the_textbook_writes_them(user):
    user.place(THREE)
    user.menu("Textbook", "Threshold")
    user.type("Start θ", "2.5")
    user.type("Start w₁", "1")
    assert (user.session.frame.weights.tolist(), user.counters[3]) == ([-2.5, 1, 0], "(1, 0, 2.5)")
    canvas = user.view("Weight space")
    user.pick("Weights on the axes", "θ and w₁")
    user.click(2, -1, canvas=canvas)
    assert user.counters[3] == "(−1, 0, 2)"


def test_each_part_can_be_adjusted(user):
    user.place(THREE)
    user.menu("Textbook", "Adjust")
    user.pick("The bias", "comes last")
    user.pick("First epoch", "1")
    user.type("Bias symbol", "w", enter=False)
    user.press("Apply")
    assert any("w cannot stand for both" in label.text() for label in user.dialog.findChildren(QLabel))
    user.type("Bias symbol", "c", enter=False)
    user.type("Learning rate symbol", "r", enter=False)
    user.press("Apply")
    user.key("Right")
    assert "Update: w + r·y·x and c + r·y" in user.read("Arithmetic")
    assert user.counters == ["1", "1", "1 of 3", "(0, −1, −1)"]


def test_copied_points_have_the_textbooks_labels_and_paste_back(user):
    user.place(THREE)
    user.menu("Textbook", "Hagan")
    user.key("Ctrl+C")
    assert QApplication.clipboard().text() == "p1\tp2\tlabel\n0\t1\t0\n2\t0\t0\n1\t1\t1\n"
    user.key("Ctrl+V")
    assert user.points == THREE * 2


def test_hovering_gives_every_digit(user):
    user.place(THREE)
    user.type("Start w₂", "0.123456789012")
    user.key("Right")
    assert "s = 0 + 0×0 + 0.1235×1 ≈ 0.1235" in user.read("Arithmetic")
    tips = set()
    for widget in (user.find("Arithmetic"), user.find("Plot").viewport()):
        for down in range(2, widget.height(), 6):
            at = QPoint(120, down)
            QApplication.sendEvent(widget, QHelpEvent(QEvent.Type.ToolTip, at, widget.mapToGlobal(at)))
            tips.add(QToolTip.text())
    assert "<qt>s = 0 + 0×0 + 0.123456789012×1 = 0.123456789012</qt>" in tips
    assert any("now (−1, 0, −0.876543210988)" in tip for tip in tips)


def test_editing_the_perceptrons_one_line_changes_the_window(user, monkeypatch):
    monkeypatch.setattr(Perceptron, "gain", lambda self, y, s, x: 2 * y if y * s <= 0 else 0)
    user.place(THREE)
    user.key("Right")
    assert "w + η·gain·(1, x)\n(0, 0, 0) + 1×(−2)×(1, 0, 1) = (−2, 0, −2)\n" in user.read("Arithmetic")
    user.key("End")
    assert user.counters[3] == "(−10, 4, 8)"


def test_adaline_beside_the_perceptron(user):
    user.load("three-points")
    user.tab("Compare")
    user.press("Pin this run")
    user.press("More settings")
    user.pick("Rule", "Adaline")
    user.press("Done")
    assert user.find("Learning rate η").text() == "0.1"
    assert user.find("Pinned runs").accessibleDescription().startswith("Adaline: 3,000, 1,000, 100%")
    user.type("Learning rate η", "1")
    user.key("End")
    assert user.status.startswith("Diverged: with η = 1")
    user.type("Learning rate η", "")
    assert user.find("Learning rate η").text() == "0.1"


@pytest.mark.parametrize("textbook", ["None", "Stanford", "Mitchell"])
def test_an_outlier_and_xor_tell_the_rules_apart(user, textbook):
    user.menu("Textbook", textbook)
    user.menu("File", "Examples", "Comparing", "Adaline and an outlier")
    user.key("End")
    assert [run.last.wrong_count for run in user.session.cursor.runs] == [2, 0]
    assert "A line can do it, but this rule aims at a low loss" in user.status
    edits.delete_points(user.session, np.array([7]))
    user.key("R", "End")
    assert user.status.startswith("Finished: every point is right")
    user.menu("File", "Examples", "Comparing", "Adaline on XOR")
    adaline, perceptron = user.session.cursor.runs
    assert (abs(adaline.last.weights).max() < 0.01, perceptron.outcome) == (True, "cycling")


def test_two_plots_follow_the_one_playback(user):
    user.load("three-points")
    second = MainPlot(user.session)
    user.qtbot.addWidget(second)
    user.session.changed.connect(lambda: second.refresh(LIGHT))
    user.run()
    assert user.marks(Tint, second)[0].shape.line.tolist() == [-5, 2, 4]


def test_measurements_have_every_digit_too(user):
    def unrounded(name):
        return " ".join(each.in_full() for each in user.find(name).paragraphs if each.in_full)

    user.place(THREE)
    edits.change_settings(user.session, "Change", textbook="mitchell", eta=0.3, start=(-1.5, 0, 2))
    user.tab("Why")
    assert "At most 173 updates" in user.read("Proof")
    user.press("It must stop")
    assert user.read("About the side view").endswith("k ≈ 173.9")
    assert "R = 2.2360679775." in unrounded("Answer")
    edits.change_settings(user.session, "Change", rule="adaline", max_epochs=3)
    user.key("End")
    assert float(unrounded("Status").split()[-1][:-1]) == pytest.approx(user.session.frame.loss, rel=1e-13)
