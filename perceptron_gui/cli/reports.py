"""What `train` and `check` print."""

import json
import math
from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from perceptron_gui.cli.source import Source
from perceptron_gui.cli.terminal import with_progress
from perceptron_gui.core.analysis import remedies
from perceptron_gui.core.analysis.max_margin import max_margin_line
from perceptron_gui.core.analysis.novikoff import Bound, Obstacle, novikoff, obstacle_in
from perceptron_gui.core.analysis.separability.proof import Proof
from perceptron_gui.core.api import TrainedRun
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


def _as_json(fields: dict[str, Any]) -> str:
    finite = {
        name: None if isinstance(value, float) and not math.isfinite(value) else value
        for name, value in fields.items()
    }
    return json.dumps(finite)


def train_report(source: Source, as_json: bool) -> str:
    """How the run ends, as text or as one JSON object."""
    run = TrainedRun(source.document.scene.experiment)
    with_progress(run.grow(), "Training")
    last, data, notation = run.last, run.last.data, notation_of(run.experiment.settings)
    stable = "{rule} ran at {rate} = {eta}, a rate that is stable on these points."
    chosen = [notation.fill(stable, rule=last.rule.title, eta=in_full(run.eta))] * (last.settings.eta is None)
    if as_json:
        fields = {
            "points": len(data),
            "features": data.features,
            "positive": data.classes[1],
            "negative": data.classes[0],
            "skipped_rows": source.skipped_rows,
            "notes": [*source.notes, *chosen],
        }
        fields |= {name: getattr(run, name) for name in ("eta", "outcome", "epochs", "updates", "steps")}
        fields |= {"weights": run.weights.tolist(), "accuracy": run.accuracy, "loss": last.loss}
        return _as_json(
            fields | ({} if last.held_accuracy is None else {"held_accuracy": last.held_accuracy})
        )
    text = model_text(last, notation.at(Precision(entries=None)))
    held = "" if last.held_accuracy is None else f", and {show_share(last.held_accuracy)} of those held out"
    epochs = counted(epochs_taken(run, notation), "epoch")
    lines = [
        f"{counted(len(data), 'point')} with {counted(data.dimension, 'feature')}. {source.summary}".strip(),
        *chosen,
        ending(last, notation),
        _outlook(last, notation),
        f"{epochs}, {counted(run.updates, 'update')}, {counted(run.steps, 'step')}",
        f"{'Training accuracy' if held else 'Accuracy'} {show_share(run.accuracy)}{held}",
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
