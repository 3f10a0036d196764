"""Someone at the window: real mouse and key events in, and what is on the screen out."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QKeySequence, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QDialog, QLineEdit, QWidget

from perceptron_gui.core.jobs import finish
from perceptron_gui.files.bundled import example
from perceptron_gui.ui.dialogs import choosing
from perceptron_gui.ui.main.window import Window
from perceptron_gui.ui.plots.counters import Counters

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
PLAIN, SHIFT, CTRL = (getattr(Qt.KeyboardModifier, f"{name}Modifier") for name in ("No", "Shift", "Control"))
THREE = [(0, 1, -1), (2, 0, -1), (1, 1, 1)]
XOR = [(0, 0, -1), (0, 1, 1), (1, 0, 1), (1, 1, -1)]


class User:
    def __init__(self, qtbot, monkeypatch):
        self.qtbot, self.file, self.answer, self.questions = qtbot, None, "discard", 0
        monkeypatch.setattr(choosing, "file_to_open", lambda *_: self.file)
        monkeypatch.setattr(choosing, "file_to_save", lambda *_: self.file)
        self.folder = None
        monkeypatch.setattr(choosing, "folder", lambda *_: self.folder)
        monkeypatch.setattr(choosing, "save_or_discard", self._asked)
        self.on_change, self.on_export = "cancel", "stop"
        monkeypatch.setattr(choosing, "keep_both_or_replace", lambda *_: self.on_change)
        monkeypatch.setattr(choosing, "finish_or_stop", lambda *_: self.on_export)
        self.window = None
        self.start()

    def _asked(self, *_):
        self.questions += 1
        return self.answer

    def start(self, size=(1024, 738)):
        self.leave()
        self.window = Window()
        self.window.resize(*size)
        self.window.show()
        self.settle()

    def leave(self):
        if self.window:
            self.answer, self.on_export = "discard", "stop"
            self.window.close()
            self.window.deleteLater()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            self.window = None

    @property
    def front(self):
        return self.window.presenter.front if self.window.presenter else self.window

    @property
    def session(self):
        return self.front.session

    @property
    def plot(self):
        return self.slide.plot if self.window.presenter else self.window.plot

    @property
    def slide(self):
        return self.window.presenter.hall.slide

    def present(self, size=(1024, 768)):
        self.key("F5")
        self.window.presenter.hall.showNormal()
        self.window.presenter.hall.resize(*size)
        self.settle()

    def settle(self):
        for _ in range(2):
            QApplication.processEvents()
            for owner in filter(None, (self, self.window.practising.page)):
                finish(owner.session.worker.settle())
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        QApplication.processEvents()

    def load(self, name):
        self.window.session.editor.open(example(name))
        self.settle()

    # Hands

    def key(self, *names, times=1):
        for name in names * times:
            if not self.front.isActiveWindow():
                self.front.activateWindow()
                QApplication.processEvents()
            keys = QKeySequence(name)[0]
            QTest.keyClick(self.front.focusWidget() or self.front, keys.key(), keys.keyboardModifiers())
            self.settle()

    def spot(self, place, canvas=None, off=(0, 0)):
        return (canvas or self.plot).position(place).toPoint() + QPoint(*off)

    def under(self, canvas, spot):
        """Where a real mouse would land: in a lecture, the ink lies over the slide."""
        if self.window.presenter and self.window.presenter.switches.tool != "edit":
            return self.window.presenter.hall.ink, canvas.mapTo(self.slide, spot)
        return canvas.viewport(), spot

    def click(self, *place, button=LEFT, keys=PLAIN, canvas=None, off=(0, 0)):
        widget, at = self.under(canvas or self.plot, self.spot(place, canvas, off))
        QTest.mouseClick(widget, button, keys, at)
        self.settle()

    def place(self, points):
        """Casually: each click is a few pixels off."""
        for (x, y, label), off in zip(
            points, [(3, -2), (-4, 3), (2, 5), (-5, -4)] * len(points), strict=False
        ):
            self.click(x, y, button=LEFT if label > 0 else RIGHT, off=off)

    def drag(self, start, end, button=LEFT, keys=PLAIN, canvas=None, each=None):
        canvas = canvas or self.plot
        (widget, first), (_, last) = (self.under(canvas, self.spot(place, canvas)) for place in (start, end))
        QTest.mousePress(widget, button, keys, first)
        for share in np.linspace(0, 1, 7)[1:]:
            QTest.mouseMove(widget, first + (last - first) * share)
            if each:
                each()
        QTest.mouseRelease(widget, button, keys, last)
        self.settle()

    def point_at(self, *place, canvas=None):
        QTest.mouseMove((canvas or self.plot).viewport(), self.spot(place, canvas))
        self.settle()

    def wheel(self, place, notches):
        self.scroll(self.plot.viewport(), self.spot(place), QPoint(0, 120 * notches))

    def scroll(self, widget, at, turn, fingers=None, keys=PLAIN, settle=True):
        """With `fingers`, it is a trackpad that moves by those pixels."""
        at, phase = QPointF(at), Qt.ScrollPhase.ScrollUpdate if fingers else Qt.ScrollPhase.NoScrollPhase
        event = QWheelEvent(
            at, widget.mapToGlobal(at), fingers or QPoint(), turn, Qt.MouseButton.NoButton, keys, phase, False
        )
        QApplication.sendEvent(widget, event)
        if settle:
            self.settle()

    def choose(self, text):
        """From the menu that is open."""
        menu = QApplication.activePopupWidget()
        action = next(each for each in menu.actions() if each.text().replace("&", "").startswith(text))
        QTest.mouseClick(menu, LEFT, PLAIN, menu.actionGeometry(action).center())
        self.settle()

    def probe(self, text):
        self.tab("Points")
        self.type("Probe", text)
        self.tab("Steps")

    def find(self, name, kind=QWidget):
        """A visible control, by its accessible name or its text."""
        found = [
            each
            for each in self.front.findChildren(kind)
            if each.isVisible()
            and name
            in (each.accessibleName(), each.text().strip() if isinstance(each, QAbstractButton) else None)
        ]
        assert found, f"no {name} in sight"
        return found[-1]

    def press(self, name):
        button = self.find(name, QAbstractButton)
        QTest.mouseClick(button, LEFT, PLAIN, QPoint(8, button.height() // 2))
        self.settle()

    def type(self, name, text, enter=True):
        field = self.find(name, QLineEdit)
        field.setFocus()
        field.selectAll()
        QTest.keyClick(field, Qt.Key.Key_Delete)
        QTest.keyClicks(field, text)
        if enter:
            QTest.keyClick(field, Qt.Key.Key_Return)
        self.settle()

    def pick(self, name, text):
        box = self.find(name, QComboBox)
        box.showPopup()
        box.view().setCurrentIndex(box.model().index(box.findText(text), 0))
        QTest.keyClick(box.view(), Qt.Key.Key_Return)
        self.settle()
        assert box.findText(text) >= 0 or name == "Unpin"

    def menu(self, *titles):
        menu = self.window.menuBar()
        for title in titles:
            action = next(each for each in menu.actions() if each.text().replace("&", "").startswith(title))
            if menu := action.menu():
                menu.aboutToShow.emit()
        assert action.isEnabled()
        action.trigger()
        self.settle()

    def tab(self, title):
        tabs = self.window.pane.tabs
        if not tabs.isVisible():
            self.press("Done")
        index = [tabs.tabText(k) for k in range(tabs.count())].index(title)
        QTest.mouseClick(tabs, LEFT, PLAIN, tabs.tabRect(index).center())
        self.settle()

    def view(self, title):
        self.tab("Pictures")
        self.pick("Picture", title)
        return self.window.pane.pages["views"].host.canvas

    def run(self):
        """At full speed, until it stops by itself."""
        self.menu("Run", "Speed", "10,000")
        self.press("Run")
        self.qtbot.waitUntil(lambda: not self.window.session.playback.playing)
        self.settle()

    # Eyes

    @property
    def counters(self):
        canvas = self.slide.counters if self.window.presenter else self.plot
        return [value for _, value in self.marks(Counters, canvas)[0].cells]

    def read(self, name):
        return self.find(name).text

    @property
    def status(self):
        return self.read("Status")

    @property
    def badge(self):
        button = self.window.workspace.plot_area.badge
        return button.text().replace("\n", " ") if button.isVisible() else None

    @property
    def message(self):
        return self.window.banner.label.text() if self.window.banner.isVisible() else ""

    @property
    def dialog(self):
        return next((each for each in self.front.findChildren(QDialog) if each.isVisible()), None)

    @property
    def points(self):
        data = self.session.data
        return [(*x, y) for x, y in zip(data.X.tolist(), data.y.tolist(), strict=True)]

    def marks(self, kind, canvas=None):
        return [mark for mark in (canvas or self.plot).picture.marks if isinstance(mark, kind)]

    def items(self, kind, canvas=None):
        """The pyqtgraph items of a kind that are on show."""
        canvas = canvas or self.plot
        canvas.stop_animation()
        canvas.grab()
        return [item for item in canvas.scene().items() if isinstance(item, kind) and item.isVisible()]

    def texts(self, canvas=None):
        return [item.toPlainText() for item in self.items(pg.TextItem, canvas)]

    def colour_at(self, *place, off=(0, 0), canvas=None):
        canvas = canvas or self.plot
        canvas.stop_animation()
        return canvas.grab().toImage().pixelColor(self.spot(place, canvas, off)).name()
