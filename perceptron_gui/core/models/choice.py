"""The table of models: how each begins, afresh or with a classifier carried over from before an edit."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from perceptron_gui.core.classifier import Classifier, Learner
from perceptron_gui.core.dataset import Dataset
from perceptron_gui.core.errors import InputError
from perceptron_gui.core.exact import as_vector
from perceptron_gui.core.lifts import added_features
from perceptron_gui.core.limits import MAX_KERNEL_POINTS, MAX_POINTS
from perceptron_gui.core.models.kernel import KernelPerceptron
from perceptron_gui.core.models.network import Backpropagation, Network
from perceptron_gui.core.rule import Perceptron
from perceptron_gui.core.settings import Settings


def weight_count(settings: Settings, dimension: int) -> int:
    return 1 + dimension + len(added_features(settings.active_lift, dimension))


def start_weights(settings: Settings, dimension: int) -> tuple[float, ...]:
    """The perceptron's first weights. Those of lifted features may be left out, and are then 0."""
    count, start = weight_count(settings, dimension), settings.start
    if isinstance(start, str):
        return tuple(np.random.RandomState(settings.seed).random_sample(count).tolist())
    if start and len(start) not in (count, dimension + 1):
        raise InputError(f"start needs {count} numbers, the bias and then one a feature, not {len(start)}.")
    return (*(start or ()), *[0.0] * count)[:count]


def _linear(data: Dataset, settings: Settings, carried: Classifier | None) -> Learner:
    if carried and carried.exact:
        return Perceptron(data, settings, carried.exact)
    return Perceptron(data, settings, as_vector(start_weights(settings, data.dimension)))


def _network(data: Dataset, settings: Settings, carried: Classifier | None) -> Learner:
    if not isinstance(carried, Network):
        carried = Network.drawn(data, settings)
    return Backpropagation(data, settings, carried)


@dataclass(frozen=True)
class Model:
    begin: Callable[[Dataset, Settings, Classifier | None], Learner]
    most_points: int = MAX_POINTS
    random: bool = False
    """Whether the seed matters even in a fixed order."""


MODELS = {
    "linear": Model(_linear),
    "kernel": Model(KernelPerceptron, most_points=MAX_KERNEL_POINTS),
    "network": Model(_network, random=True),
}
