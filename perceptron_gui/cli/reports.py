"""What `train` and `check` print."""

import json
import math
import time
from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from perceptron_gui.cli.output import write_out
from perceptron_gui.cli.source import Source
from perceptron_gui.cli.terminal import remark, stopped_between_slices, with_progress
from perceptron_gui.core.analysis import remedies
from perceptron_gui.core.analysis.max_margin import max_margin_line
from perceptron_gui.core.analysis.novikoff import Bound, Obstacle, novikoff, obstacle_in
from perceptron_gui.core.analysis.separability.proof import Proof
from perceptron_gui.core.jobs import Job
from perceptron_gui.core.numbers.formatting import (
    AS_DATA,
    Precision,
    counted,
    equals,
    in_full,
    measurement,
    show_share,
)
from perceptron_gui.core.text.bound_text import bound_formula, why_no_bound
from perceptron_gui.core.text.claims import verdict_claim
from perceptron_gui.core.text.endings import ending, epochs_taken, outlook_claim
from perceptron_gui.core.text.notation import Notation, notation_of
from perceptron_gui.core.text.proof_text import ProofText
from perceptron_gui.core.text.steps import model_text
from perceptron_gui.core.training.frame import Frame
from perceptron_gui.core.training.run import Run

_PATIENCE = 1.0  # seconds of training before asking whether it can succeed


def _as_json(fields: dict[str, Any]) -> str:
    finite = {
        name: None if isinstance(value, float) and not math.isfinite(value) else value
        for name, value in fields.items()
    }
    return json.dumps(finite)


def train_report(source: Source, as_json: bool) -> str:
    """How the run ends, as text or as one JSON object. Ctrl+C prints the run so far, and is raised again."""
    run = Run(source.document.scene.experiment)
    try:
        with_progress(stopped_between_slices(_training(run)), "Training")
        outlook = "" if as_json else _outlook(run.last, notation_of(run.experiment.settings))
    except KeyboardInterrupt:
        write_out((_run_as_json(source, run) if as_json else _run_as_text(source, run)) + "\n")
        raise
    return _run_as_json(source, run) if as_json else _run_as_text(source, run, outlook)


def _training(run: Run) -> Job[None]:
    """Train to the end. The warning takes turns with the training, so a slow verdict cannot hold it up."""
    warning = _warning(run)
    for share in run.grow():
        yield share
        next(warning, None)


def _warning(run: Run) -> Job[None]:
    """If a run that is looking for a line goes on for long, and there is no such line, say so."""
    due = time.monotonic() + _PATIENCE
    while time.monotonic() < due or len(run.segments) < len(run.experiment.stages):
        yield None
    frame = run.frame(run.reached)
    if frame.can_settle and frame.scope.binds_model and not (yield from remedies.judge(frame)).separable:
        claim = verdict_claim(False, frame.scope, notation_of(frame.settings))
        remark(f"{claim}, so this run can never converge. Ctrl+C stops it and prints the run so far.")


def _chosen_rate(last: Frame) -> list[str]:
    """A sentence about the rate, if the program chose it."""
    stable = "{rule} ran at {rate} = {eta}, a rate that is stable on these points."
    said = notation_of(last.settings).fill(stable, rule=last.rule.title, eta=in_full(last.eta))
    return [said] if last.settings.eta is None else []


def _run_as_json(source: Source, run: Run) -> str:
    """The run as far as it has got."""
    last = run.frame(run.reached)
    fields = {
        "points": len(last.data),
        "features": last.data.features,
        "positive": last.data.classes[1],
        "negative": last.data.classes[0],
        "skipped_rows": source.skipped_rows,
        "notes": [*source.notes, *_chosen_rate(last)],
        "eta": last.eta,
        "outcome": last.outcome if run.ended else "interrupted",
        "epochs": run.epochs_by(last.step),
        "updates": last.updates,
        "steps": last.step,
        "weights": last.weights.tolist(),
        "accuracy": last.accuracy,
        "loss": last.loss,
    }
    return _as_json(fields | ({} if last.held_accuracy is None else {"held_accuracy": last.held_accuracy}))


def _run_as_text(source: Source, run: Run, outlook: str = "") -> str:
    """The run as far as it has got."""
    last, notation = run.frame(run.reached), notation_of(run.experiment.settings)
    data, text = last.data, model_text(last, notation.at(Precision(entries=None)))
    held = "" if last.held_accuracy is None else f", and {show_share(last.held_accuracy)} of those held out"
    epochs = epochs_taken(run, notation) if run.ended else run.epochs_by(last.step)
    lines = [
        f"{counted(len(data), 'point')} with {counted(data.dimension, 'feature')}. {source.summary}".strip(),
        *_chosen_rate(last),
        ending(last, notation) if run.ended else "Interrupted: this is the run so far.",
        outlook,
        f"{counted(epochs, 'epoch')}, {counted(last.updates, 'update')}, {counted(last.step, 'step')}",
        f"{'Training accuracy' if held else 'Accuracy'} {show_share(last.accuracy)}{held}",
        f"{' '.join(text.readout_heading.split())} {equals(text.readout(last.classifier))}",
    ]
    return "\n".join(filter(None, lines))


def _outlook(last: Frame, notation: Notation) -> str:
    """What would help a run that has not converged, with the flags that do it."""
    if not remedies.has_outlook(last):
        return ""
    outlook = with_progress(remedies.outlook(last), "Looking for a remedy")
    if outlook.remedy is None:
        return outlook_claim(outlook, last, notation)
    flags = ["--standardise"] * outlook.remedy.standardise + [
        f"--{name.replace('_', '-')}" + ("" if value is True else f" {value}")
        for name, value in outlook.remedy.changes.items()
    ]
    return f"{outlook_claim(outlook, last, notation)} Use {' '.join(flags)}."


def _exact_numbers(weights: Iterable[Fraction]) -> list[int | float]:
    """JSON has no fractions, but its whole numbers are of any size, and scaling keeps a line the same."""
    weights = list(weights)
    if all(abs(weight) < 1e300 and Fraction(repr(float(weight))) == weight for weight in weights):
        return [int(weight) if weight.denominator == 1 else float(weight) for weight in weights]
    common = math.lcm(*(weight.denominator for weight in weights))
    return [int(weight * common) for weight in weights]


def check_report(source: Source, as_json: bool) -> str:
    """Whether a line can separate the points, with the evidence, as text or as one JSON object."""
    scene = source.document.scene
    frame = Run(scene.experiment.restarted(scene.data, holdout=0)).frame(0)
    verdict = with_progress(remedies.judge(frame), "Deciding")
    widest = with_progress(max_margin_line(verdict), "Finding the widest line")
    bound = with_progress(novikoff(verdict), "Finding the bound")
    margin, updates = (
        widest.margin if widest else None,
        float(bound.updates) if isinstance(bound, Bound) else None,
    )
    if as_json:
        weights = None if verdict.weights is None else _exact_numbers(verdict.weights)
        return _as_json(
            {
                "separable": verdict.separable,
                "weights": weights,
                "witness": verdict.witness,
                "margin": margin,
                "bound": updates,
                "notes": source.notes,
            }
        )
    notation = notation_of(frame.settings).at(Precision(entries=None))
    lines, claim = [source.summary], verdict_claim(verdict.separable, frame.scope, notation)
    if scene.experiment.settings.holdout:
        lines.append("This judges all the points, those held out too.")
    if verdict.weights is not None:
        written = notation.at(AS_DATA).weights(verdict.weights)
        lines.append(f"Separable. {claim}, for instance with the weights {written}.")
        if verdict.needs_ties:
            lines.append(f"That counts on a score of 0 predicting {notation.label(verdict.tie_class)}.")
        lines.append("" if margin is None else f"The widest one has a margin of {measurement(margin)}.")
        if isinstance(bound, Obstacle) and frame.model.linear:
            lines.append(why_no_bound(bound, notation))
        elif isinstance(bound, Bound) and not (obstacle_in(frame) or frame.rule.margin):
            lines.append(f"Novikoff's bound on the updates from zero: {bound_formula(bound, notation)}.")
    else:
        rows = verdict.witness or []
        lines.append(f"Not separable. {claim}, even for just {counted(len(rows), 'point')}:")
        lines += [
            f"  {scene.data.name(row)} {equals(notation.up_to(6).point(scene.data.X[row]))}" for row in rows
        ]
        lines += [sentence for sentence, _ in ProofText(Proof(verdict), notation).sentences]
    return "\n".join(filter(None, lines))
