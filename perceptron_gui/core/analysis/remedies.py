"""What would make a run converge. A remedy is offered only after a trial run has shown that it works."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from perceptron_gui.core.analysis.separability.verdict import Verdict, decide
from perceptron_gui.core.data.scaling import standardised
from perceptron_gui.core.errors import InputError
from perceptron_gui.core.jobs import Job
from perceptron_gui.core.limits import MAX_STEPS
from perceptron_gui.core.training.experiment import Experiment
from perceptron_gui.core.training.frame import Frame
from perceptron_gui.core.training.run import Run

_TRIAL_EPOCHS, _TRIAL_UPDATES, _TRIAL_VALUES = 10_000, 50_000, 200_000_000  # each takes under half a second


@dataclass(frozen=True)
class Remedy:
    """Settings to change, whether to standardise, and what a run from the start then takes."""

    changes: Mapping[str, Any] = field(default_factory=dict)
    standardise: bool = False
    updates: int | None = None
    """None if the change only gets a stuck run moving."""


@dataclass(frozen=True)
class Outlook:
    """For a run that has not converged: whether its points are separable, and what would help."""

    separable: bool
    remedy: Remedy | None


def judge(frame: Frame, previous: Verdict | None = None) -> Job[Verdict]:
    """The verdict on the points that are trained on, counting as right just what the run does."""
    scope = frame.scope
    data = frame.training_data
    return decide(data, fixed_bias=scope.fixed_bias, lift=scope.lift, tie=scope.tie, previous=previous)


def has_outlook(frame: Frame) -> bool:
    """Whether a linear run has ended here, or is known to cycle, with points still wrong."""
    return frame.outcome not in (None, "converged", "diverged") and frame.scope.binds_model


def outlook(frame: Frame) -> Job[Outlook]:
    """Whether any weights could do better, and the smallest change that is seen to find them."""
    separable, skipping = (yield from judge(frame)).separable, (frame.outcome, frame.tie) == ("stuck", "skip")
    if not frame.can_settle:
        return Outlook(separable, None)
    for idea in _ideas(frame, separable):
        if remedy := (yield from _tried(frame, idea)):
            return Outlook(separable, remedy)
    return Outlook(separable, Remedy({"tie": "mistake"}) if skipping else None)


def _ideas(frame: Frame, separable: bool) -> Iterator[Remedy]:
    settings, changes = frame.settings, dict[str, Any]()
    if separable and frame.outcome == "limit":
        yield Remedy()
    if frame.outcome == "stuck":
        yield Remedy(changes := {"tie": "mistake"})
    if separable and not isinstance(settings.order, str):
        yield Remedy(changes := changes | {"order": "cyclic"})
    if not settings.bias:
        yield Remedy(changes := changes | {"bias": True})
    if separable or not settings.bias:
        yield Remedy(changes, standardise=True)


def _tried(frame: Frame, idea: Remedy) -> Job[Remedy | None]:
    """The idea with its result, and a higher epoch limit if it needs one; None if it is not seen to work."""
    data, limit = frame.data, frame.settings.max_epochs
    epochs = min(_TRIAL_EPOCHS, MAX_STEPS // len(data), max(20, _TRIAL_VALUES // data.X.size))
    if idea == Remedy() and epochs <= limit:
        return None
    try:
        settings = frame.settings.changed(**idea.changes, max_epochs=epochs)
        run = Run(Experiment.of(standardised(data) if idea.standardise else data, settings))
    except InputError:  # the edited points may not suit these settings from the start
        return None
    if not (yield from judge(run.frame(0))).separable:
        return None
    yield from run.grow_briefly(MAX_STEPS, _TRIAL_UPDATES)
    if not run.ended:
        return None
    needed = run.last.epoch + 1
    if run.outcome != "converged" or (idea == Remedy() and needed <= limit):
        return None
    return Remedy(
        {**idea.changes, **({"max_epochs": needed} if needed > limit else {})}, idea.standardise, run.updates
    )
