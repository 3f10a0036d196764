"""The same points trained on again and again."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from perceptron_gui.core.data.dataset import Dataset
from perceptron_gui.core.jobs import Job
from perceptron_gui.core.models.catalogue import MODELS
from perceptron_gui.core.models.classifier import Classifier
from perceptron_gui.core.settings.settings import Settings
from perceptron_gui.core.training.experiment import Experiment
from perceptron_gui.core.training.run import Run


@dataclass(frozen=True)
class Result:
    """How one run of a set ended, and the settings that it had."""

    settings: Settings
    converged: bool
    updates: int
    epochs: int
    classifier: Classifier


@dataclass
class RunSet:
    """A run on the same points for each of several settings. A view can read `results` as it fills."""

    data: Dataset
    variants: Sequence[Settings]
    results: list[Result] = field(default_factory=list)

    def run(self) -> Job[None]:
        """Train with each variant in turn, and add its result."""
        for settings in self.variants:
            run = Run(Experiment.of(self.data, settings))
            for _ in run.grow():
                yield len(self.results) / len(self.variants)
            last = run.last
            self.results.append(
                Result(settings, last.outcome == "converged", last.updates, run.epochs, last.classifier)
            )


def depends_on_seed(settings: Settings) -> bool:
    """Whether a run draws anything at random: its order, its start or the points that it holds out."""
    drawn_order = settings.order in ("shuffle", "random", "random-mistake")
    drawn_start = settings.start == "random" and settings.uses("start")
    return drawn_order or drawn_start or settings.holdout > 0 or MODELS[settings.model].random


def seeded(settings: Settings, seed: int) -> Settings:
    """The variant for a seed. If nothing depends on it, the order is shuffled so that something does."""
    return settings.changed(seed=seed, order=settings.order if depends_on_seed(settings) else "shuffle")
