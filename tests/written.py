"""Texts of a frame, in its own notation."""

from perceptron_gui.core.text.notation import notation_of
from perceptron_gui.core.text.steps import step_parts


def parts(frame):
    return step_parts(frame, notation_of(frame.settings))


def lines(frame):
    """The arithmetic of the last step, a line at a time."""
    return [line for part in parts(frame) for line in (*part.lines, part.result) if line]
