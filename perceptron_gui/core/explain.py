"""A run in words and written-out arithmetic. The window and every export format these same records."""

from dataclasses import dataclass

from perceptron_gui.core.arrays import Floats
from perceptron_gui.core.classifier import Classifier, Part, Style
from perceptron_gui.core.exact import as_vector, exactly, sign
from perceptron_gui.core.frame import Frame
from perceptron_gui.core.notation import Number, counted, show, show_label
from perceptron_gui.core.remedies import Outlook, Remedy
from perceptron_gui.core.scope import Scope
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
    training, point = frame.leg.training, point_noun(frame.scope)
    match frame.outcome:
        case "converged":
            said = f"Converged: every {point} is right after {counted(frame.updates, 'update')}."
            held = frame.leg.split.held_rows
            return said + f" Held out: {frame.wrong[held].sum():,} of {len(held):,} wrong." * bool(len(held))
        case "stuck":
            line = "line" if frame.classifier.line and frame.data.dimension == 2 else "boundary"
            lie = "lies" if frame.wrong_count == 1 else "lie"
            return f"Stuck: {counted(frame.wrong_count, point)} {lie} on the {line}, and ties are skipped."
        case "cycling" if training.cycle and training.cycle.updates:
            weights = training.after(training.updates_by(training.cycle.first)).readout()[1]
            period = f"{counted(training.cycle.updates, 'update')} ({counted(training.cycle.steps, 'step')})"
            return f"Cycling: back at {Style(most=4).vector(weights)} every {period}, for ever."
        case "cycling":
            return "Cycling: the order never visits a point that would change the weights."
        case "limit":
            full = training.reached < training.last_step
            limit = counted(frame.updates, "update") if full else counted(frame.settings.max_epochs, "epoch")
            numbers = f" ({frame.leg.epochs:,} to {frame.epoch:,})" * (
                not full and frame.settings.max_epochs > 1
            )
            wrong = (
                counted(frame.wrong_count, point) if frame.scope.training_only else f"{frame.wrong_count:,}"
            )
            since = " since the last edit" * (not full and frame.leg.step > 0)
            return f"Limit reached: {wrong} still wrong after {limit}{since}{numbers}."
    return None


def point_noun(scope: Scope) -> str:
    """What to call a point that a claim is about."""
    return "training point" if scope.training_only else "point"


def boundary_noun(scope: Scope) -> str:
    """The kind of boundary that a claim is about, such as "line through the origin"."""
    if scope.lift:
        noun = "curve" if scope.dimension == 2 else "lifted boundary"
    elif scope.binds_model:
        noun = {1: "threshold", 2: "line"}.get(scope.dimension, "plane")
    else:
        noun = {1: "single threshold", 2: "straight line"}.get(scope.dimension, "flat plane")
    if scope.fixed_bias is None:
        return noun
    return f"{noun} with bias {show(scope.fixed_bias)}" if scope.fixed_bias else f"{noun} through the origin"


def verdict_claim(separable: bool, scope: Scope) -> str:
    """The verdict in a few words."""
    task = "separate the training points" if scope.training_only else "do it"
    return f"{'A' if separable else 'No such' if scope.lift else 'No'} {boundary_noun(scope)} can {task}"


_CHANGES = {
    "tie": ("ties counted as mistakes", "Count ties as mistakes"),
    "order": ("the points in turn", "Take the points in turn"),
    "bias": ("a learned bias", "Learn the bias"),
}


def remedy_action(remedy: Remedy) -> str:
    """The name of a remedy's button."""
    if remedy.standardise:
        return "Standardise"
    return next((_CHANGES[name][1] for name in remedy.changes if name in _CHANGES), "Raise the limit")


def outlook_claim(outlook: Outlook, frame: Frame) -> str:
    """What can be added to the ending of a run that has not converged."""
    if (remedy := outlook.remedy) is None:
        if frame.outcome != "limit":
            return ""
        return f"{verdict_claim(True, frame.scope)}." if outlook.separable else "It can never converge."
    if remedy.updates is None:
        return "With ties counted as mistakes, it goes on."
    parts = ["standardised features"] * remedy.standardise + [
        _CHANGES[name][0] if name in _CHANGES else f"a limit of {counted(value, 'epoch')}"
        for name, value in remedy.changes.items()
    ]
    return f"With {' and '.join(parts)}, it converges after {counted(remedy.updates, 'update')}."


def why_no_boundary(classifier: Classifier) -> str | None:
    weights = classifier.exact or classifier.weights.tolist()
    if any(weights[1:]):
        return None
    if not weights[0]:
        return "w = 0: all scores are 0, so no boundary"
    return f"Only a bias: all is {show_label(sign(weights[0]))}, so no boundary"
