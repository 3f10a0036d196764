"""Every weight as a labelled bar."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QRectF

from perceptron_gui.core.numbers.exact import sign
from perceptron_gui.core.numbers.formatting import EVERY_DIGIT, ON_SCREEN, Number
from perceptron_gui.core.text.steps import model_text
from perceptron_gui.session.session import Session
from perceptron_gui.ui.plots.canvas import Canvas, Pointer
from perceptron_gui.ui.plots.ink import Ink
from perceptron_gui.ui.plots.picture import Drawn, Picture
from perceptron_gui.ui.side_views.side_view import SideView
from perceptron_gui.ui.theme import class_role

_TALLEST, _LEAST_LABELLED = 34, 16


def _weights(session: Session) -> tuple[list[str], Sequence[Number]]:
    frame = session.cursor.shown_frame
    classifier, notation = frame.classifier, session.notation
    names = model_text(frame, notation).input_names(classifier)[-1]
    weights = classifier.layers(np.zeros(frame.data.dimension))[-1].weights[0]
    return notation.in_order([notation.fill("{bias}"), *names]), notation.arranged(weights)


class WeightBars(SideView):
    """The side view with a bar for each weight of the unit that gives the score."""

    title = "Weights as bars"

    def show(self, session: Session) -> tuple[Picture, str]:
        """The bars, in the textbook's order, and a note on their colours."""
        names, weights = _weights(session)
        note = "Blue bars are positive, and orange ones negative."
        return Picture(marks=[Drawn(lambda ink: _draw(ink, names, weights))]), note

    def hover(self, session: Session, canvas: Canvas, pointer: Pointer | None) -> str:
        """The name of the weight under the pointer, and its value with every digit."""
        names, weights = _weights(session)
        index = (
            int(pointer.pixel[1] / min(_TALLEST * canvas.theme.scale, canvas.height() / len(names)))
            if pointer
            else -1
        )
        return f"{names[index]}: {EVERY_DIGIT.number(weights[index])}" if 0 <= index < len(names) else ""


def _draw(ink: Ink, names: Sequence[str], weights: Sequence[Number]) -> None:
    """When the bars are too thin for a label each, the longest in each stretch has one."""
    values = np.array(weights, dtype=np.float64)
    height, left, right = (
        min(_TALLEST * ink.scale, ink.height / len(values)),
        0.3 * ink.width,
        ink.width - 78 * ink.scale,
    )
    middle, reach = (left + right) / 2, (right - left) / 2 / (np.abs(values).max() or 1)
    for index, value in enumerate(values.tolist()):
        bar = QRectF(middle, (index + 0.18) * height, value * reach, max(1, 0.64 * height)).normalized()
        ink.painter.fillRect(bar, ink.theme.colour(class_role(sign(value))))
    ink.stroke((middle, 0), (middle, height * len(values)), "muted")
    free = np.ones(len(values), dtype=bool)
    apart = int(np.ceil(_LEAST_LABELLED * ink.scale / height))
    for index in np.argsort(-np.abs(values), kind="stable").tolist():
        if free[index]:
            free[max(0, index - apart + 1) : index + apart] = False
            y = min(max((index + 0.5) * height, 7 * ink.scale), ink.height - 7 * ink.scale)
            ink.text((left - 6, y), names[index], "ink", (1, 0.5), 12, room=left - 6)
            ink.text((ink.width - 2, y), str(ON_SCREEN.number(weights[index])), "weight", (1, 0.5), 12)
