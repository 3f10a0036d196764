"""A window to time, and matplotlib drawing the same picture."""

import gc
import time
from dataclasses import replace

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PySide6.QtCore import QEvent, qInstallMessageHandler

from perceptron_gui.core.document.new_scenes import scene_of
from perceptron_gui.core.document.scene import Document
from perceptron_gui.core.jobs import finish
from perceptron_gui.core.settings.settings import DEFAULTS
from perceptron_gui.ui.application import application
from perceptron_gui.ui.main.window import Window

qInstallMessageHandler(lambda *_: None)
app = application()


def settle(window):
    for _ in range(2):
        app.processEvents()
        finish(window.session.worker.settle())


def answered(window, action):
    """Until the window is repainted. Background work that this sets off waits, and is timed as stalls."""
    worker, begin = window.session.worker, time.perf_counter()
    action()
    worker.children()[0].stop()
    for _ in range(2):
        app.processEvents()
    taken = time.perf_counter() - begin
    worker.wake()
    app.processEvents()
    return taken


def window_on(data, view=None, **settings):
    scene = scene_of(data, DEFAULTS.changed(**settings))
    window = Window(Document((replace(scene, view=scene.view.but(**view or {})),)))
    window.resize(1366, 768)
    window.show()
    settle(window)
    gc.collect()
    gc.freeze()  # as the program does once it has started
    return window


def close(window):
    gc.unfreeze()
    window.session.editor.mark_saved(window.session.editor.document, None)
    window.close()
    window.deleteLater()
    app.sendPostedEvents(None, QEvent.Type.DeferredDelete)


class Matplotlib:
    """Points, tinted sides, the line, the arrow and the counters. They are made once, then moved."""

    def __init__(self, data, size=(1366, 768)):
        self.figure = Figure(figsize=(size[0] / 100, size[1] / 100), dpi=100)
        self.canvas, axes = FigureCanvasAgg(self.figure), self.figure.add_subplot(aspect="equal")
        self.sides = [axes.fill([0, 1, 1], [0, 0, 1], colour)[0] for colour in ("#e9f1fa", "#fcf1e9")]
        for label, marker in ((1, "o"), (-1, "s")):
            axes.scatter(*data.X[data.y == label].T, marker=marker, s=20, zorder=2)
        (self.line,), self.arrow, self.title = (
            axes.plot([], [], "k"),
            axes.arrow(0, 0, 1, 1),
            axes.set_title(""),
        )
        axes.set(xlim=(-6, 6), ylim=(-4, 4))
        axes.grid(True)

    def show(self, frame):
        bias, across, up = frame.weights
        x = np.array([-6, 6])
        y = -(bias + across * x) / (up or 1e-9)
        self.line.set_data(x, y)
        for side, edge in zip(self.sides, (9, -9), strict=True):
            side.set_xy([(-6, y[0]), (6, y[1]), (6, edge), (-6, edge)])
        self.arrow.set_data(dx=across, dy=up)
        self.title.set_text(f"Epoch {frame.epoch}, {frame.updates} updates")
