"""A run in words and written-out arithmetic. The window and every export format these same records."""

from dataclasses import dataclass

from perceptron_gui.core.arrays import Floats
from perceptron_gui.core.classifier import Classifier, Part, Style
from perceptron_gui.core.exact import as_vector, exactly, sign
from perceptron_gui.core.frame import Frame
from perceptron_gui.core.limits import MAX_UPDATES
from perceptron_gui.core.notation import Number, counted, show_label
from perceptron_gui.core.ties import is_right, predicted

ON_SCREEN = Style()


@dataclass(frozen=True)
class Working:
    """One step, written out: as cells for a table, and as four parts to read."""

    step: int
    epoch: int
    name: str
    point: str
    label: str
    before: str
    score: str
    updated: bool
    after: str
    parts: tuple[Part, Part, Part, Part]


@exactly
def _check(score: Number, label: int, tie: str, style: Style) -> str:
    margin = score if label > 0 else -score
    side, shown = sign(margin), style.value(margin)
    verdict = "right" if is_right(side, label, tie) else "a mistake"
    if side or tie == "mistake":
        return f"y·s = {shown} {'>' if side > 0 else '≤' if tie == 'mistake' else '<'} 0: {verdict}"
    return (
        "s = 0: on the line, so skipped"
        if tie == "skip"
        else f"s = 0 predicts {show_label(predicted(0, tie))}: {verdict}"
    )


def working(frame: Frame, style: Style = ON_SCREEN) -> Working | None:
    """The step that led to this frame; None at the start."""
    if (visit := frame.visit) is None:
        return None
    data, row = visit.data, visit.row
    x, label, name = data.X[row], int(data.y[row]), data.name(row)
    point, score = style.vector(as_vector(x)), visit.before.score(x)
    before, after = (
        style.vector(state.exact or state.weights.tolist()) for state in (visit.before, visit.after)
    )
    parts = (
        Part("Point", "", (f"{name} = {point}, label y = {show_label(label)}",)),
        visit.before.explain_score(data, x, style),
        Part("Check", "", (_check(score, label, frame.leg.training.tie, style),)),
        visit.before.explain_update(data, row, visit.after, frame.settings, style)
        if visit.updated
        else Part("No update", "", (f"The weights stay {before}",)),
    )
    cells = name, point, show_label(label), before, style.value(score)
    return Working(frame.step, frame.epoch, *cells, visit.updated, after, parts)


def probed(frame: Frame, x: Floats) -> tuple[int, str]:
    """The class predicted for a point that is not trained on, and the sum behind it."""
    return int(frame.predict([x])[0]), frame.classifier.explain_score(frame.data, x, ON_SCREEN).lines[-1]


def ending(frame: Frame) -> str | None:
    """How the run ends, in a sentence that begins with the outcome."""
    training = frame.leg.training
    match frame.outcome:
        case "converged":
            return f"Converged: every point is right after {counted(frame.updates, 'update')}."
        case "stuck":
            lie = "lies" if frame.wrong_count == 1 else "lie"
            return f"Stuck: {counted(frame.wrong_count, 'point')} {lie} on the line, and ties are skipped."
        case "cycling" if training.cycle and training.cycle.updates:
            weights = training.after(training.updates_by(training.cycle.first)).readout()[1]
            period = f"{counted(training.cycle.updates, 'update')} ({counted(training.cycle.steps, 'step')})"
            return f"Cycling: back at {Style(most=4).vector(weights)} every {period}, for ever."
        case "cycling":
            return "Cycling: the order never visits the points that are still wrong."
        case "limit":
            full = training.reached < training.last_step
            limit = counted(MAX_UPDATES, "update") if full else counted(frame.settings.max_epochs, "epoch")
            numbers = f" ({frame.leg.epochs:,} to {frame.epoch:,})" * (
                not full and frame.settings.max_epochs > 1
            )
            return f"Limit reached: {frame.wrong_count:,} still wrong after {limit}{numbers}."
    return None


def why_no_boundary(classifier: Classifier) -> str | None:
    weights = classifier.exact or classifier.weights.tolist()
    if any(weights[1:]):
        return None
    if not weights[0]:
        return "w = 0: all scores are 0, so no boundary"
    return f"Only a bias: all is {show_label(sign(weights[0]))}, so no boundary"
