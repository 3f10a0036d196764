"""The table of a run's steps, as the window and the worked solutions both show it."""

from perceptron_gui.core.numbers.exact import sign
from perceptron_gui.core.rules.ties import predicted
from perceptron_gui.core.text.linear_text import LinearText
from perceptron_gui.core.text.model_text import ModelText
from perceptron_gui.core.training.step import Step

FIRST_HEADINGS, LAST_HEADING = ("Step", "Epoch", "Point"), "Weights after"


def step_headings(text: ModelText) -> tuple[str, ...]:
    """The heading of each column."""
    book = text.notation.book
    target = text.target_symbol if text.has_own_targets else book.target
    decision = text.gain_formula if isinstance(text, LinearText) and text.shows_gain else "Update?"
    return (
        *(
            *FIRST_HEADINGS,
            book.inputs,
            target,
            "Weights before",
            "Score",
            *[book.output] * text.writes_error,
        ),
        "Change" if text.settings.active("batch") else decision,
        LAST_HEADING,
    )


def step_cells(step: Step, text: ModelText) -> tuple[str, ...]:
    """One step's row."""
    notation = text.notation
    if step.batch:
        decision: object = notation.weights(step.change) if step.gain else "none"
    else:
        decision = text.number(step.gain) if text.shows_gain else "yes" if step.updated else "no"
    output = [notation.label(predicted(sign(step.score), text.frame.tie))] * text.writes_error
    cells = (
        *(step.number, notation.epoch(step.epoch), step.data.name(step.row), notation.point(step.x)),
        text.target(step.y) if text.has_own_targets else notation.label(step.y),
        *(
            text.all_weights(step.before),
            text.number(step.score),
            *output,
            decision,
            text.all_weights(step.after),
        ),
    )
    return tuple(map(str, cells))
