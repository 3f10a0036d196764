"""A seeded stranger does anything in any order, and the screen must stay true to one set of weights.

For a long run: SURVIVAL_ACTIONS=25000 pytest tests/ui/test_survival.py
"""

import math
import os
import random
from fractions import Fraction

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QLineEdit,
    QPlainTextEdit,
    QSlider,
    QTableView,
)
from shiboken6 import isValid

from perceptron_gui.files.bundled import example, example_files
from perceptron_gui.session import edits, scene_edits
from perceptron_gui.ui.dialogs import choosing
from perceptron_gui.ui.panels.pane import TABS
from perceptron_gui.ui.plots.boundary import Straight, Tint
from perceptron_gui.ui.plots.canvas import Canvas
from perceptron_gui.ui.plots.cloud import Cloud
from perceptron_gui.ui.presenter.mirror import Mirror
from perceptron_gui.ui.side_views.catalogue import SIDE_VIEWS, WHY_VIEWS
from perceptron_gui.ui.slides.strip import SceneStrip
from tests.pencil import inputs, prediction
from tests.ui.user import CTRL, LEFT, PLAIN, RIGHT, SHIFT

TEXTS = [
    "",
    "0",
    "1",
    "2",
    "3",
    "7",
    "0.1",
    "0,5",
    "-2",
    "1e12",
    "1e-300",
    "nan",
    "<b>",
    "1, 0.4",
    "5, 2",
    "1, 2, -1",
    "30%",
]
PROSE = [
    "(1, 0, 2)\n",
    "**a** $x^",
    "$$\\frac{{{rate}}}{2}$$\n---\n- b",
    "{{update}} ![](a.png)",
    "\n---\n",
    "long " * 300,
]
TABLES = [
    "1\t2\t1\n3\t1\t-1",
    "x,label\n1,a\n2,b\n5,b",
    "1e12,1e-12,3,1\n0,0,0,0\n0,0,0,1",
    "a,b\n1,p\n2,q\n3,r",
    "?",
]


class Stranger:
    def __init__(self, user, seed, folder):
        self.user, self.random, self.folder = user, random.Random(seed), folder

    def any(self, kind):
        found = (self.user.dialog or self.user.front).findChildren(kind)
        usable = [each for each in found if each.isVisible() and each.isEnabled()]
        return self.random.choice(usable) if usable else None

    def somewhere(self, widget):
        return QPoint(
            self.random.randrange(1, 2 + widget.width()), self.random.randrange(1, 2 + widget.height())
        )

    def command(self):
        name, action = self.random.choice(list(self.user.front.commands.actions.items()))
        if name not in ("quit", "guide", "keys") or self.random.random() < 0.2:
            action.trigger()

    def key(self):
        key = self.random.choice(
            ["Right", "Right", "Left", "Space", "End", "PageDown", "PageDown", "PageUp", "Delete", "Tab"]
        )
        front = self.user.front
        QTest.keyClick(
            front.focusWidget() or front,
            getattr(Qt.Key, f"Key_{key}"),
            self.random.choice([PLAIN, PLAIN, SHIFT]),
        )

    def pointer(self):
        plot, places = self.user.plot, self.user.session.projection.points
        canvas = plot if plot.isVisible() and self.random.random() < 0.7 else self.any(Canvas) or plot
        viewport, spot = canvas.viewport(), self.somewhere(canvas)
        if canvas is plot and len(places) and self.random.random() < 0.4:
            there = plot.position(self.random.choice(places))
            spot = there.toPoint() if plot.sceneRect().contains(there) and there.x() > 1 else spot
        if self.user.window.presenter and self.random.random() < 0.5:
            canvas = viewport = self.any(Mirror) or self.user.window.presenter.hall.ink
            spot = self.somewhere(canvas)
        how = self.random.choice([LEFT, LEFT, RIGHT]), self.random.choice([PLAIN, PLAIN, PLAIN, SHIFT, CTRL])
        QTest.mouseMove(viewport, spot)
        if not isValid(viewport):  # a timer that was due has rebuilt the pane
            return
        QTest.mousePress(viewport, *how, spot)
        for _ in range(self.random.choice([0, 0, 2])):
            QTest.mouseMove(viewport, spot := self.somewhere(canvas))
            if self.random.random() < 0.2:  # with the button still down
                self.random.choice([self.user.session.editor.undo, self.key, self.example])()
        QTest.mouseRelease(viewport, *how, spot)
        if menu := QApplication.activePopupWidget():
            self.random.choice([*menu.actions(), QAction()]).trigger()
            menu.close()

    def thumbnail(self):
        if strip := self.any(SceneStrip):
            QTest.mousePress(strip.viewport(), LEFT, PLAIN, self.somewhere(strip))
            QTest.mouseMove(strip.viewport(), spot := self.somewhere(strip))
            QTest.mouseRelease(strip.viewport(), LEFT, PLAIN, spot)
            strip.draw_thumbnails()

    def prose(self):
        if box := self.any(QPlainTextEdit):
            box.insertPlainText(self.random.choice(PROSE))

    def wheel(self):
        widget = self.any(self.random.choice([Canvas, QLineEdit, QSlider])) or self.user.plot
        turn = QPoint(0, self.random.choice([-360, -120, 17, 120]))
        widget = widget.viewport() if isinstance(widget, Canvas) else widget
        self.user.scroll(widget, self.somewhere(widget), turn, settle=False)

    def slider(self):
        if slider := self.any(QSlider):
            QTest.mousePress(slider, LEFT, PLAIN, self.somewhere(slider))
            QTest.mouseMove(slider, spot := self.somewhere(slider))
            QTest.mouseRelease(slider, LEFT, PLAIN, spot)

    def button(self):
        if (button := self.any(QAbstractButton)) and button.accessibleName() not in ("Examples", "Speed"):
            QTest.mouseClick(button, LEFT, PLAIN, QPoint(8, button.height() // 2))

    def field(self):
        if field := self.any(QLineEdit):
            field.setFocus()
            field.selectAll()
            QTest.keyClicks(field, self.random.choice(TEXTS))
            if self.random.random() < 0.8:
                QTest.keyClick(field, Qt.Key.Key_Return)

    def choice(self):
        if box := self.any(QComboBox):
            for _ in range(self.random.randrange(1, 3)):
                QTest.keyClick(box, self.random.choice([Qt.Key.Key_Up, Qt.Key.Key_Down]))

    def table(self):
        if grid := self.any(QTableView):
            QTest.mouseClick(grid.viewport(), LEFT, PLAIN, self.somewhere(grid.viewport()))
            QTest.keyClicks(grid, "2")

    def page(self):
        session, tab = self.user.session, self.random.choice([*TABS, "views", "views", "proof", "proof"])
        session.editor.look(
            session.view.but(
                tab=tab,
                side=self.random.choice(list(SIDE_VIEWS)),
                why=self.random.choice(["proof", *WHY_VIEWS]),
            )
        )

    def model(self):
        change = self.random.choice(
            [
                {"model": "kernel"},
                {"model": "network", "hidden": 2},
                {"model": "linear"},
                {"lift": "quadratic"},
                {"bias": False},
                {"holdout": 0.3},
                {"rule": "adaline"},
                {"rule": "adaline", "eta": 3},
                {"rule": "logistic"},
                {"rule": "perceptron", "margin": 0.5},
                {"batch": True},
            ]
        )
        with self.user.session.messages.refusing():
            edits.change_settings(self.user.session, "Change", **change)

    def example(self):
        scene_edits.load_ready_made(
            self.user.session, "Load", example(self.random.choice(list(example_files()))).scene
        )

    def paste(self):
        QApplication.clipboard().setText(self.random.choice(TABLES))
        self.user.window.files.paste()

    def camera(self):
        self.user.plot.zoom(10.0 ** self.random.choice([-9, -1, -0.3, 0.3, 1, 9]))

    def file_to_save(self, parent, title, name, kind, suffixes):
        return self.folder / self.random.choice(["", "", "", "missing"]) / f"file{suffixes[0]}"

    def act(self):
        user, dice = self.user, self.random
        user.answer = dice.choice(["discard", "cancel", "save"])
        user.on_change = dice.choice(["both", "replace", "cancel"])
        user.on_export = dice.choice(["stop", "cancel"])
        user.file = dice.choice([self.folder / "file.perceptron", self.folder / "file.csv", None])
        user.folder = dice.choice([self.folder, self.folder / "class", None])
        if dialog := user.dialog:
            move = dice.choice(
                [self.field, self.choice, self.prose, dialog.accept, dialog.accept, dialog.reject]
            )
        elif not user.window.presenter and user.window.practising.page:
            move = dice.choice(
                [
                    self.command,
                    self.key,
                    self.field,
                    self.field,
                    self.button,
                    self.button,
                    self.choice,
                    self.prose,
                    self.table,
                    self.pointer,
                ]
            )
        elif user.window.presenter:
            move = dice.choice(
                [
                    self.command,
                    self.command,
                    self.key,
                    self.key,
                    self.pointer,
                    self.field,
                    self.choice,
                    self.button,
                ]
                * 3
                + [self.thumbnail, user.window.presenter.leave]
            )
        else:
            common = [self.command, self.key, self.pointer, self.pointer, self.button] * 4
            move = dice.choice(
                common
                + [self.field, self.choice, self.page] * 2
                + [
                    self.table,
                    self.wheel,
                    self.slider,
                    self.model,
                    self.example,
                    self.paste,
                    self.camera,
                    self.thumbnail,
                ]
            )
        move()
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        if not user.front.isVisible():
            user.start()


def check(user):
    if user.session.scene.layout == "text":
        return
    if user.session.cursor.catching_up:  # the last picture stays while a new run is trained
        return
    plot, frame = user.plot, user.session.cursor.shown_frame
    data, classifier, settings = frame.data, frame.classifier, frame.settings
    cloud, shape = user.marks(Cloud)[0], next((tint.shape for tint in user.marks(Tint)), None)
    trained = np.delete(np.arange(len(data)), frame.held_rows)
    if classifier.exact:
        weights = [Fraction(weight) for weight in classifier.exact]
        some = np.arange(len(data))[:: 1 + len(data) // 12]
        guesses = [prediction(weights, inputs(data.X[row], settings.lift), frame.tie) for row in some]
        assert frame.wrong[some].tolist() == (guesses != data.y[some]).tolist()
    elif len(data):
        assert frame.wrong.tolist() == (frame.predict(data.X) != data.y).tolist(), settings
    assert cloud.labels.tolist() == data.y.tolist()
    assert cloud.wrong is None or cloud.wrong.tolist() == frame.wrong.tolist()
    assert "counters" in user.session.view.omitted or user.counters == [
        f"{frame.epoch + (settings.book.first_epoch == '1'):,}",
        f"{frame.updates:,}",
        f"{frame.wrong[trained].sum():,} of {len(trained):,}",
        str(user.session.notation.up_to(6).weights(classifier.output_weights)),
    ]
    if isinstance(shape, Straight) and data.dimension == 2 and not user.session.view.along_weights:
        assert shape.line.tolist() == classifier.weights[[0, *np.add(user.session.view.axes, 1)]].tolist()
    assert all(map(math.isfinite, plot.view.box))


@pytest.mark.parametrize("seed", range(4))
def test_anything_in_any_order(user, qtbot, monkeypatch, tmp_path, seed):
    stranger = Stranger(user, seed + int(os.environ.get("SURVIVAL_SEED", "0")), tmp_path)
    monkeypatch.setattr(choosing, "file_to_save", stranger.file_to_save)
    for number in range(int(os.environ.get("SURVIVAL_ACTIONS", "400"))):
        with qtbot.captureExceptions() as raised:
            stranger.act()
        if raised:
            raise AssertionError(f"action {number}") from raised[0][1]
        check(user)
