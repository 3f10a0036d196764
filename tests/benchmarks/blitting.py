"""The peer for a frame: matplotlib in Qt, redrawing only what moves."""

import numpy as np
from matplotlib.backends.backend_qtagg import FigureCanvasQTAgg
from matplotlib.figure import Figure


class Blitting(FigureCanvasQTAgg):
    """The points are drawn once. Each key press shows the next line, arrow, rings and five lines of text."""

    def __init__(self, data, weights):
        super().__init__(Figure())
        self.data, self.weights, self.shown, self.background = data, weights, 0, None
        self.axes = axes = self.figure.add_axes((0.04, 0.05, 0.5, 0.92), xlim=(-6, 6), ylim=(-6, 6))
        for label, marker in ((1, "o"), (-1, "s")):
            axes.scatter(*data.X[data.y == label].T, marker=marker, s=20)
        axes.grid(True)
        (self.line,) = axes.plot([], [], "k", animated=True)
        (self.rings,) = axes.plot([], [], "o", mfc="none", mec="k", ms=9, animated=True)
        self.arrow = axes.arrow(0, 0, 1, 1, width=0.03, animated=True)
        self.texts = [self.figure.text(0.58, 0.9 - 0.06 * k, "", size=13, animated=True) for k in range(5)]
        self.mpl_connect("draw_event", self.keep_background)
        self.mpl_connect("key_press_event", self.show_next)
        self.resize(1366, 768)
        self.show()

    def keep_background(self, _):
        self.background = self.copy_from_bbox(self.figure.bbox)

    def show_next(self, event):
        if event.key != "shift+right":
            return
        self.shown += 1
        old, (bias, across, up) = self.weights[self.shown - 1], (new := self.weights[self.shown])
        wrong = self.data.y * (self.data.X @ new[1:] + bias) <= 0
        x = np.array([-6, 6])
        self.line.set_data(x, -(bias + across * x) / (up or 1e-9))
        self.rings.set_data(*self.data.X[wrong].T)
        self.arrow.set_data(dx=across, dy=up)
        lines = (
            f"Update {self.shown}, {wrong.sum()} of {len(wrong)} wrong",
            f"x = {np.abs(new - old)[1:].round(3)}",
            f"s = {old[0]:.3f} + {old[1]:.3f}×{across - old[1]:.3f} + {old[2]:.3f}×{up - old[2]:.3f}",
            f"{old.round(3)} + {(new - old).round(3)}",
            f"w = {new.round(3)}",
        )
        for text, line in zip(self.texts, lines, strict=True):
            text.set_text(line)
        self.restore_region(self.background)
        for artist in (self.line, self.rings, self.arrow, *self.texts):
            self.figure.draw_artist(artist)
        self.blit(self.figure.bbox)
