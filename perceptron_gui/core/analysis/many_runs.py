"""The same points trained on again and again."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, field

import msgspec

from perceptron_gui.core.data.dataset import Dataset
from perceptron_gui.core.jobs import Job
from perceptron_gui.core.models.catalogue import MODELS
from perceptron_gui.core.models.classifier import Classifier
from perceptron_gui.core.rules.ties import is_right
from perceptron_gui.core.settings.settings import Settings
from perceptron_gui.core.training.experiment import Experiment
from perceptron_gui.core.training.lockstep import FEWEST_RUNS, Lockstep, suits_lockstep
from perceptron_gui.core.training.run import Run
from perceptron_gui.core.training.trainer import Trainer

# A larger group in lockstep is quicker for each run, but keeps a view waiting longer for any result.
_SMALLEST_GROUP, _STEPS_A_GROUP = 250, 10_000_000
_VALUES_A_GROUP = 250_000  # runs × (points + features), which bounds the work of a slice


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
        """Train with each variant, and add the results in that order."""
        for _ in self._train():
            yield len(self.results) / len(self.variants)

    def _train(self) -> Job[None]:
        """One run goes alone, and shows whether those that follow it are better taken in lockstep."""
        while len(self.results) < len(self.variants):
            trainer = yield from self._train_alone(self.variants[len(self.results)])
            if not suits_lockstep(trainer) or len(group := self._next_group(trainer)) < FEWEST_RUNS:
                continue
            endings = yield from Lockstep(trainer, group).run()
            for place, settings in enumerate(group):
                if ending := endings.get(place):
                    signs = ending.classifier.margin_signs(self.data)
                    right = bool(is_right(signs, self.data.y, trainer.tie).all())
                    self.results.append(
                        Result(settings, right, ending.updates, ending.epochs, ending.classifier)
                    )
                    yield None
                else:
                    yield from self._train_alone(settings)

    def _train_alone(self, settings: Settings) -> Job[Trainer]:
        """Add the result of one run."""
        run = Run(Experiment.of(self.data, settings))
        yield from run.grow()
        last = run.last
        self.results.append(
            Result(settings, last.outcome == "converged", last.updates, run.epochs, last.classifier)
        )
        return run.segments[0].trainer

    def _next_group(self, trainer: Trainer) -> list[Settings]:
        """Some of the next variants, as far as they differ from a finished trainer's only by their seeds."""
        first, model = len(self.results), trainer.settings
        room = _VALUES_A_GROUP // (len(self.data) + self.data.dimension)
        size = min(max(_SMALLEST_GROUP, _STEPS_A_GROUP // trainer.reached), room)
        return list(
            itertools.takewhile(
                lambda settings: msgspec.structs.replace(settings, seed=model.seed) == model,
                self.variants[first : first + size],
            )
        )


def depends_on_seed(settings: Settings) -> bool:
    """Whether a run draws anything at random: its order, its start or the points that it holds out."""
    drawn_order = settings.order in ("shuffle", "random", "random-mistake")
    drawn_start = settings.start == "random" and settings.uses("start")
    return drawn_order or drawn_start or settings.holdout > 0 or MODELS[settings.model].random


def seeded(settings: Settings, seed: int) -> Settings:
    """The variant for a seed. If nothing depends on it, the order is shuffled so that something does."""
    return settings.changed(seed=seed, order=settings.order if depends_on_seed(settings) else "shuffle")
