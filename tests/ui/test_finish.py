"""What holds for every control, colour and screen."""

import ast
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLineEdit, QSlider, QTableView, QTextBrowser

import perceptron_gui.ui
from perceptron_gui.files.bundled import example_files
from perceptron_gui.session import edits
from perceptron_gui.ui.panels.pane import TABS
from perceptron_gui.ui.plots.items import LabelItem
from perceptron_gui.ui.scene.run_table import RunTable
from perceptron_gui.ui.side_views.catalogue import SIDE_VIEWS, WHY_VIEWS
from perceptron_gui.ui.theme import DARK, LIGHT
from tests.ui.user import THREE


def every_page(user):
    for view in (
        [{"tab": tab} for tab in TABS]
        + [{"side": side} for side in SIDE_VIEWS]
        + [{"tab": "proof", "why": why} for why in WHY_VIEWS]
    ):
        user.session.editor.look(user.session.view.but(**view))
        user.settle()
        yield
    user.press("More settings")
    yield


@pytest.mark.parametrize("name", ["xor", "rates", "five-features"])
def test_controls_are_named_reachable_and_fit_a_small_screen(user, name):
    user.load(name)
    for _ in every_page(user):
        assert user.window.centralWidget().minimumSizeHint().width() <= 1024
        assert user.window.height() <= 738
        for kind in (QAbstractButton, QComboBox, QLineEdit, QSlider, QTableView):
            for control in filter(kind.isVisible, user.window.centralWidget().findChildren(kind)):
                assert control.accessibleName()
                assert control.toolTip()
                assert control.focusPolicy() & Qt.FocusPolicy.TabFocus


def test_no_key_has_two_meanings(user):
    for _ in range(2):
        keys = [
            key.toString() for command in user.front.commands.commands.values() for key in command.sequences
        ]
        assert len(keys) == len(set(keys))
        user.key("F5")


def luminance(colour):
    parts = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in colour.getRgbF()[:3]]
    return 0.05 + 0.2126 * parts[0] + 0.7152 * parts[1] + 0.0722 * parts[2]


@pytest.mark.parametrize("theme", [LIGHT, DARK])
def test_text_has_the_contrast_that_wcag_asks(theme):
    inks = "ink", "muted", "plus", "minus", "weight", "good", "bad", *range(len(theme.series))
    pairs = [(ink, ground) for ink in inks for ground in ("paper", "panel", "plus_tint", "minus_tint")]
    for pair in [*pairs, ("good", "good_tint"), ("bad", "bad_tint"), ("ink", "pressed")]:
        low, high = sorted(luminance(theme.colour(role)) for role in pair)
        assert high / low >= 4.5, pair


@pytest.mark.parametrize("name", example_files())
def test_every_example_runs_and_says_what_to_watch(user, name):
    user.load(name)
    user.key("End")
    assert user.status.startswith(("Converged", "Cycling", "Limit", "Finished"))
    assert len(user.read("Title and caption").splitlines()[1]) > 40


def test_an_idle_window_has_no_timer_running(user, qtbot):
    user.place(THREE)
    user.run()
    qtbot.waitUntil(lambda: not any(timer.isActive() for timer in user.window.findChildren(QTimer)))


def test_help_works_offline(user):
    user.menu("Help", "User guide")
    assert "right-click" in user.find("User guide", QTextBrowser).toPlainText().lower()
    user.menu("Help", "Keys")
    assert "Next update" in user.find("Keys", QTextBrowser).toPlainText()


def test_every_event_handler_is_guarded():
    for file in Path(perceptron_gui.ui.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.FunctionDef) and node.name.endswith(("Event", "eventFilter")):
                assert "guarded" in map(ast.unparse, node.decorator_list), (file.name, node.name)


def test_a_fault_while_closing_leaves_the_window_open(user, qtbot, monkeypatch):
    user.place(THREE)
    with monkeypatch.context() as patch, qtbot.captureExceptions() as raised:
        patch.setattr(user.window.files, "may_discard", lambda _: list(zip([1], [], strict=True)))
        user.window.close()
    assert (len(raised), user.window.isVisible()) == (1, True)


def test_a_caption_gets_the_room_that_the_scene_buttons_leave(user):
    user.load("lesson")
    assert user.find("Title and caption").width() > 0.6 * user.window.plot.width()
    row = user.window.header.layout()
    parts = [
        row.itemAt(k).widget().geometry() for k in range(row.count()) if row.itemAt(k).widget().isVisible()
    ]
    assert not any(one.intersects(other) for k, one in enumerate(parts) for other in parts[:k])


def test_the_old_picture_stays_whole_until_the_new_run_has_arrived(user, monkeypatch):
    """A slice of work can end after the step is trained, and before the cursor has moved there."""
    user.load("overlapping-blobs")
    session, cursor = user.session, user.session.cursor
    cursor.seek(300)
    user.settle()
    old = user.counters
    monkeypatch.setattr("perceptron_gui.session.worker.SLICE_SECONDS", -1)
    monkeypatch.setattr("perceptron_gui.session.cursor.PATIENCE", 0)
    monkeypatch.setattr(user.window._catching_up, "start", lambda: None)
    edits.change_settings(session, "Change", start=(5, -1, 2))
    slices, trained = session.worker.settle(), []
    while cursor.seeking:
        session.notify()
        assert (cursor.catching_up, user.counters) == (True, old)
        trained.append(cursor.reached >= 300)
        next(slices)
    assert (trained[-1], cursor.frame.step) == (True, 300)
    assert user.counters != old


def test_the_name_of_a_side_lies_wholly_on_it(user):
    dice, seen = np.random.RandomState(5), 0
    user.load("three-points")
    for start in dice.randint(-9, 10, (40, 3)) * (3, 1, 1):
        edits.change_settings(user.session, "Change", start=start.tolist())
        user.settle()
        user.plot.update_items()
        for item in user.items(LabelItem):
            if (text := item.textItem.toPlainText()).startswith("predicts"):
                box = item.textItem.mapRectToItem(user.plot.view_box, item.textItem.boundingRect())
                corners = [(x, y) for x in (box.left(), box.right()) for y in (box.top(), box.bottom())]
                scores = start[0] + user.plot.view.places(np.array(corners)) @ start[1:]
                assert np.sign(scores).tolist() == [1 if "+" in text else -1] * 4
                seen += 1
    assert seen > 60


def test_compare_ends_a_cycle_where_the_status_line_does(user):
    user.load("xor")
    user.type("Learning rate η", "1, 0.4")
    user.tab("Compare")
    row = user.marks(RunTable, user.find("Pinned runs"))[0].rows[0]
    assert (row.figures[0], row.weights) == (user.counters[1], f"cycling at {user.counters[3]}")


def test_a_lift_does_not_come_back_after_another_way_out(user):
    user.load("xor")
    for way in ("Add x₁·x₂", "Kernel"):
        user.tab("Why")
        user.press(way)
    user.press("kernel perceptron")
    assert user.session.frame.scope.lift is None


def test_no_number_in_the_steps_table_is_cut_by_the_edge(user):
    user.load("xor-network")
    user.tab("Steps")
    user.key("Right", times=9)
    table = user.find("Steps so far")
    table.grab()
    user.settle()
    assert table.horizontalHeader().length() <= table.viewport().width()
