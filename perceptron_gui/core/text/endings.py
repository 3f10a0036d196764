"""How a run ends, and what would help, in sentences."""

import decimal
import math

from perceptron_gui.core.analysis.remedies import Outlook, Remedy
from perceptron_gui.core.numbers.formatting import EVERY_DIGIT, counted, equals, show
from perceptron_gui.core.text.claims import point_noun, verdict_claim
from perceptron_gui.core.text.notation import Notation
from perceptron_gui.core.training.frame import Frame
from perceptron_gui.core.training.run import Run


def ending(frame: Frame, notation: Notation) -> str | None:
    """How the run ends, in a sentence. None if it does not end here."""
    if frame.outcome is None:
        return None
    if frame.outcome == "diverged":
        return _diverged(frame, notation)
    if not frame.can_settle:
        return _finished(frame, notation) + _held_out(frame)
    return {"converged": _converged, "stuck": _stuck, "cycling": _cycling, "limit": _limit}[frame.outcome](
        frame, notation
    )


def _held_out(frame: Frame) -> str:
    held = frame.held_rows
    return f" Held out: {frame.wrong[held].sum():,} of {len(held):,} wrong." if len(held) else ""


def _converged(frame: Frame, notation: Notation) -> str:
    right = f"every {point_noun(frame.scope)} is right after {counted(frame.updates, 'update')}"
    if frame.rule.margin and (inside := frame.needy_count):
        return f"Limit reached: {right}, with {inside:,} still inside the margin.{_held_out(frame)}"
    return f"Converged: {right}.{_held_out(frame)}"


def _stuck(frame: Frame, notation: Notation) -> str:
    wrong = counted(frame.wrong_count, point_noun(frame.scope))
    if frame.tie != "skip":
        return f"Stuck: {wrong} still wrong, and the rule asks for no update."
    line = "line" if frame.classifier.line and frame.data.dimension == 2 else "boundary"
    return (
        f"Stuck: {wrong} {'lies' if frame.wrong_count == 1 else 'lie'} on the {line}, and ties are skipped."
    )


def _cycling(frame: Frame, notation: Notation) -> str:
    cycle = frame.cycle
    assert cycle
    if not cycle.updates:
        return "Cycling: the order never visits a point that would change the weights."
    weights = (notation if notation.precision is EVERY_DIGIT else notation.up_to(4)).weights(
        frame.in_cycle(0).output_weights
    )
    if cycle.updates == 1 and frame.settings.active("batch"):
        return f"Cycling: each epoch's changes cancel, so the weights stay {weights} for ever."
    period = f"{counted(cycle.updates, 'update')} ({counted(cycle.steps, 'step')})"
    return f"Cycling: back at {weights} every {period}, for ever."


def _length(frame: Frame, notation: Notation) -> str:
    """How long a run lasted that went on to its limit."""
    if frame.out_of_updates:
        return counted(frame.updates, "update")
    start, epochs = frame.stage_start, frame.settings.max_epochs
    numbers = f" ({notation.epoch(start.epoch):,} to {notation.epoch(frame.epoch):,})"
    plain = epochs == 1 or notation.epoch(start.epoch) == 1
    return counted(epochs, "epoch") + " since the last edit" * (start.step > 0) + numbers * (not plain)


def _still_wrong(frame: Frame) -> str:
    count, scope = frame.wrong_count, frame.scope
    return f"{counted(count, point_noun(scope)) if scope.training_only else f'{count:,}'} still wrong"


def _limit(frame: Frame, notation: Notation) -> str:
    return f"Limit reached: {_still_wrong(frame)} after {_length(frame, notation)}."


def _finished(frame: Frame, notation: Notation) -> str:
    """For a rule that only ever lowers its loss, and has no reason to stop early."""
    state = _still_wrong(frame) if frame.wrong_count else f"every {point_noun(frame.scope)} is right"
    said = f"Finished: {state}, with a loss of {notation.measurement(frame.loss)}."
    if frame.eta >= frame.stable_rates and frame.loss > frame.stage_start.loss:
        said += f" The loss has grown. {stable_rates(frame)}"
    return said


def _diverged(frame: Frame, notation: Notation) -> str:
    if frame.eta < frame.stable_rates:
        return "Diverged: the weights carried over are too large to go on from. Reset the run."
    said = notation.fill(
        "Diverged: with {rate} {eta} the updates overshoot, by more and more.",
        eta=equals(notation.precision.number(frame.eta)),
    )
    return f"{said} {stable_rates(frame)}"


def stable_rates(frame: Frame) -> str:
    """Which rates cannot make a rule diverge."""
    if math.isinf(frame.stable_rates):
        return "No rate can make it diverge on these points."
    limit = decimal.Context(prec=2, rounding=decimal.ROUND_DOWN).create_decimal(f"{frame.stable_rates:.14g}")
    return f"Rates below {show(limit)} are stable on these points, and lower ones settle better."


def epochs_taken(run: Run, notation: Notation) -> int:
    """How many epochs a run took. Books that count from 1 include the last one, which changes nothing."""
    return notation.epoch(run.last.epoch) if notation.epoch(0) and run.steps else run.epochs


_CHANGES = {
    "tie": ("ties counted as mistakes", "Count ties as mistakes"),
    "order": ("the points in turn", "Take the points in turn"),
    "bias": ("a learned {bias_word}", "Learn the {bias_word}"),
}


def remedy_action(remedy: Remedy, notation: Notation) -> str:
    """The name of a remedy's button."""
    if remedy.standardise:
        return "Standardise"
    actions = (_CHANGES[name][1] for name in remedy.changes if name in _CHANGES)
    return notation.fill(next(actions, "Raise the limit"))


def outlook_claim(outlook: Outlook, frame: Frame, notation: Notation) -> str:
    """What can be added to the ending of a run that has not converged."""
    possible = verdict_claim(outlook.separable, frame.scope, notation)
    if not frame.can_settle:
        return f"{possible}, but this rule aims at a low loss, not at no errors." if outlook.separable else ""
    if (remedy := outlook.remedy) is None:
        if frame.outcome != "limit":
            return ""
        return f"{possible}." if outlook.separable else "It can never converge."
    if remedy.updates is None:
        return "With ties counted as mistakes, it goes on."
    parts = ["standardised features"] * remedy.standardise + [
        notation.fill(_CHANGES[name][0]) if name in _CHANGES else f"a limit of {counted(value, 'epoch')}"
        for name, value in remedy.changes.items()
    ]
    return f"With {' and '.join(parts)}, it converges after {counted(remedy.updates, 'update')}."
