"""What to try when no line separates the points, and whether each thing works on them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from perceptron_gui.core.analysis.remedies import judge
from perceptron_gui.core.errors import InputError
from perceptron_gui.core.jobs import Job
from perceptron_gui.core.training.experiment import Experiment
from perceptron_gui.core.training.frame import Frame
from perceptron_gui.core.training.run import Run

MAX_TRIAL_VALUES = 250_000
_TRIAL_UPDATES, _TRIAL_STEPS = 1_500, 200_000
_NETWORKS = [(2, 12), (4, 3), (8, 2)]  # hidden units, and how many seeds to try with them


@dataclass(frozen=True)
class WayOut:
    """A change of settings that allows more boundaries. Its texts are templates for `Notation.fill`."""

    name: str
    does: str
    changes: Mapping[str, Any]

    def is_taken(self, frame: Frame) -> bool:
        """Whether the frame's run has these settings."""
        return all(frame.settings.active(name) == value for name, value in self.changes.items())


LEARN_BIAS = WayOut("Learn the {bias_word}", "Lets the boundary slide as well as turn", {"bias": True})
WAYS_OUT = (
    LEARN_BIAS,
    WayOut("Add {x1}·{x2}", "Their product is a new feature", {"model": "linear", "lift": "product"}),
    WayOut(
        "Add {x1}² + {x2}²",
        "A new feature, for round shapes",
        {"model": "linear", "lift": "radius"},
    ),
    WayOut("Add each square", "New features, for oval shapes", {"model": "linear", "lift": "squares"}),
    WayOut("Kernel", "Compares with points it got wrong", {"model": "kernel", "lift": None}),
    WayOut("Network", "Combines several neurons' lines", {"model": "network", "lift": None}),
)


@dataclass(frozen=True)
class Trial:
    """How a way out does on some points."""

    changes: Mapping[str, Any]
    """The way's own, and any others that it took to make it work."""
    works: bool = False
    first: Frame | None = None
    """The start of its run; None if these points are not allowed to have one."""
    updates: int | None = None
    """For a model that is judged by a run and not by a proof: how many updates that run took."""


def _variants(way: WayOut, frame: Frame) -> Iterator[Mapping[str, Any]]:
    """Which network finds a solution depends on its random start, so a few are tried, the smallest first."""
    if way.changes.get("model") != "network" or way.is_taken(frame):
        yield way.changes
    else:
        seed = frame.settings.seed
        for hidden, seeds in _NETWORKS:
            for other in range(seed, seed + (1 if frame.settings.holdout else seeds)):
                yield {**way.changes, "hidden": hidden, "seed": other % 2**32}


def trial(way: WayOut, frame: Frame) -> Job[Trial]:
    """A linear way out is judged by the exact verdict, and any other by a short run."""
    failed = None
    for changes in _variants(way, frame):
        try:
            run = Run(Experiment.of(frame.data, frame.settings).restarted(frame.data, **changes))
        except InputError:
            return Trial(changes)
        first = run.frame(0)
        if first.model.linear:
            return Trial(changes, (yield from judge(first)).separable, first)
        yield from run.grow_briefly(_TRIAL_STEPS, _TRIAL_UPDATES)
        if run.ended and run.outcome == "converged":
            return Trial(changes, True, first, run.updates)
        failed = failed or Trial(changes, False, first)
    assert failed
    return failed
