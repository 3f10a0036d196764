"""Every weight as a labelled bar."""

import math
from collections.abc import Sequence
from functools import partial

import numpy as np

from perceptron_gui.core.numbers.arrays import Floats
from perceptron_gui.core.numbers.formatting import EVERY_DIGIT, ON_SCREEN, Number
from perceptron_gui.core.text.steps import model_text
from perceptron_gui.session.session import Session
from perceptron_gui.ui.plots.axes import Axes, Axis
from perceptron_gui.ui.plots.canvas import Canvas
from perceptron_gui.ui.plots.picture import Drawn, Picture
from perceptron_gui.ui.plots.plotter import Pen, Plotter, Style
from perceptron_gui.ui.plots.pointer import Pointer
from perceptron_gui.ui.side_views.side_view import Exhibit, SideView, noted
from perceptron_gui.ui.theme import class_role

_MOST_NAMED = 14


def _weights(session: Session) -> tuple[list[str], Sequence[Number]]:
    frame = session.cursor.shown_frame
    classifier, notation = frame.classifier, session.notation
    names = model_text(frame, notation).input_names(classifier)[-1]
    weights = classifier.layers(np.zeros(frame.data.dimension))[-1].weights[0]
    return notation.in_order([notation.fill("{bias}"), *names]), notation.arranged(weights)


class WeightBars(SideView):
    """The side view with a bar for each weight of the unit that gives the score."""

    title = "Weight bars"

    def applies(self, session: Session) -> bool:
        """Once there are more weights than the arrow and the line can show."""
        return len(session.frame.classifier.weights) > 3 or session.view.side == "bars"

    def show(self, session: Session) -> Exhibit:
        """The bars, in the textbook's order from the top, and a note on their colours."""
        names, weights = _weights(session)
        values, count = np.array(weights, dtype=np.float64), len(names)
        far = 1.35 * 1.5 ** math.ceil(
            math.log(np.clip(np.abs(values).max() or 1, 1e-90, 1e300), 1.5)
        )  # grows in jumps
        named = _longest_apart(values)
        axes = Axes(
            Axis("weight"), Axis(ticks=[(-row, names[row][:18]) for row in sorted(named)]), chart=True
        )
        picture = Picture(
            (-far, 0.5 - max(count, 6), far, 0.5), [Drawn(partial(_draw, weights, named))], axes, stretch=True
        )
        return noted(picture, "Blue bars are positive, and orange ones negative.")

    def hover(self, session: Session, canvas: Canvas, pointer: Pointer | None) -> str:
        """The name of the weight under the pointer, and its value with every digit."""
        names, weights = _weights(session)
        index = round(-pointer.place[1]) if pointer else -1
        return f"{names[index]}: {EVERY_DIGIT.number(weights[index])}" if 0 <= index < len(names) else ""


def _longest_apart(values: Floats) -> list[int]:
    """The bars to name. When they are too thin for a name each, the longest in each stretch has one."""
    free, apart, named = np.ones(len(values), dtype=bool), -(-len(values) // _MOST_NAMED), []
    for index in np.argsort(-np.abs(values), kind="stable").tolist():
        if free[index]:
            free[max(0, index - apart + 1) : index + apart] = False
            named.append(index)
    return named


def _draw(weights: Sequence[Number], named: list[int], plot: Plotter) -> None:
    values, rows, view = np.array(weights, dtype=np.float64), -np.arange(len(weights)), plot.view
    feet, tips = (
        view.pixels(np.column_stack(each)) for each in ((0 * values, rows + 0.32), (values, rows - 0.32))
    )
    for label in (-1, 1):
        plot.bars(feet[np.sign(values) == label], tips[np.sign(values) == label], class_role(label))
    plot.line([(feet[0, 0], 0), (feet[0, 0], view.height)], Pen("muted"), smooth=False)
    for row in named:
        side, at = 1 if values[row] >= 0 else -1, view.pixels((values[row], -row))
        text = str(ON_SCREEN.number(weights[row]))
        plot.text(at + (5 * side * plot.scale, 0), text, Style("weight", 12), (float(side < 0), 0.5))
