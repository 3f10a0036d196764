"""What `train` and `check` print."""

import json
import math
from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from perceptron_gui.cli.source import Source
from perceptron_gui.cli.terminal import with_progress
from perceptron_gui.core import proofs, remedies
from perceptron_gui.core.classifier import Style
from perceptron_gui.core.explain import ending, outlook_claim, verdict_claim
from perceptron_gui.core.frame import Frame
from perceptron_gui.core.notation import counted, show_label, show_rounded, show_share, show_vector
from perceptron_gui.core.run import Run


def _as_json(fields: dict[str, Any]) -> str:
    finite = {
        name: None if isinstance(value, float) and not math.isfinite(value) else value
        for name, value in fields.items()
    }
    return json.dumps(finite)


def train_report(source: Source, as_json: bool) -> str:
    run = Run(source.document.scene.experiment)
    with_progress(run.grow(), "Training")
    last, data = run.last, run.last.data
    if as_json:
        fields = {
            "points": len(data),
            "features": data.features,
            "positive": data.classes[1],
            "negative": data.classes[0],
        }
        fields |= {"skipped_rows": source.skipped_rows, "notes": source.notes}
        fields |= {name: getattr(run, name) for name in ("outcome", "epochs", "updates", "steps")}
        fields |= {"weights": run.weights.tolist(), "accuracy": run.accuracy}
        return _as_json(
            fields | ({} if last.held_accuracy is None else {"held_accuracy": last.held_accuracy})
        )
    heading, weights = last.classifier.readout()
    held = "" if last.held_accuracy is None else f", and {show_share(last.held_accuracy)} of those held out"
    lines = [
        f"{counted(len(data), 'point')} with {counted(data.dimension, 'feature')}. {source.summary}".strip(),
        ending(last),
        _outlook(last),
        f"{counted(run.epochs, 'epoch')}, {counted(run.updates, 'update')}, {counted(run.steps, 'step')}",
        f"{'Training accuracy' if held else 'Accuracy'} {show_share(run.accuracy)}{held}",
        f"{' '.join(heading.split())} = {Style(most=None).vector(weights)}",
    ]
    return "\n".join(filter(None, lines))


def _outlook(last: Frame) -> str:
    """What would help a run that has not converged, with the flags that do it."""
    if not remedies.has_outlook(last):
        return ""
    outlook = with_progress(remedies.outlook(last), "Looking for a remedy")
    if outlook.remedy is None:
        return outlook_claim(outlook, last)
    flags = ["--standardise"] * outlook.remedy.standardise + [
        f"--{name.replace('_', '-')}" + ("" if value is True else f" {value}")
        for name, value in outlook.remedy.changes.items()
    ]
    return f"{outlook_claim(outlook, last)} Use {' '.join(flags)}."


def _exact_numbers(weights: Iterable[Fraction]) -> list[int | float]:
    """JSON has no fractions, but its whole numbers are of any size, and scaling keeps a line the same."""
    weights = list(weights)
    if all(abs(weight) < 1e300 and Fraction(repr(float(weight))) == weight for weight in weights):
        return [int(weight) if weight.denominator == 1 else float(weight) for weight in weights]
    common = math.lcm(*(weight.denominator for weight in weights))
    return [int(weight * common) for weight in weights]


def check_report(source: Source, as_json: bool) -> str:
    scene = source.document.scene
    frame = Run(scene.experiment.restarted(scene.data, holdout=0)).frame(0)
    verdict = with_progress(remedies.judge(frame), "Deciding")
    widest = with_progress(proofs.widest_line(verdict), "Finding the widest line")
    bound = with_progress(proofs.novikoff(verdict), "Finding the bound")
    margin, updates = widest.margin if widest else None, bound.updates if bound else None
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
    lines, claim = [source.summary], verdict_claim(verdict.separable, frame.scope)
    if scene.experiment.settings.holdout:
        lines.append("This judges all the points, those held out too.")
    if verdict.weights is not None:
        lines.append(f"Separable. {claim}, for instance with the weights {show_vector(verdict.weights)}.")
        if verdict.needs_ties:
            lines.append(f"That counts on a score of 0 predicting {show_label(verdict.tie_class)}.")
        lines.append("" if margin is None else f"The widest one has a margin of {show_rounded(margin)}.")
        if bound and frame.scope.binds_model:
            lines.append(bound.reason or f"Novikoff's bound on the updates from zero: {bound.formula}.")
    else:
        proof, rows = proofs.proof(verdict), verdict.witness or []
        lines.append(f"Not separable. {claim}, even for just {counted(len(rows), 'point')}:")
        lines += [f"  {scene.data.name(row)} = {show_vector(scene.data.X[row].tolist(), 6)}" for row in rows]
        lines += [sentence for sentence, _ in proof.sentences]
    return "\n".join(filter(None, lines))
