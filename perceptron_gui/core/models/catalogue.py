"""The table of models: how each begins, afresh or with a classifier carried over from before an edit."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from perceptron_gui.core.data.dataset import Dataset
from perceptron_gui.core.data.lifts import added_features
from perceptron_gui.core.errors import InputError
from perceptron_gui.core.limits import MAX_KERNEL_POINTS, MAX_POINTS
from perceptron_gui.core.models.classifier import Classifier
from perceptron_gui.core.models.kernel import KernelPerceptron
from perceptron_gui.core.models.learner import Learner
from perceptron_gui.core.models.linear.batch_learner import BatchLearner
from perceptron_gui.core.models.linear.exact_learner import ExactLearner
from perceptron_gui.core.models.linear.float_learner import FloatLearner
from perceptron_gui.core.models.network import Backpropagation, Network
from perceptron_gui.core.numbers.exact import as_vector
from perceptron_gui.core.settings.settings import Settings


def weight_count(settings: Settings, dimension: int) -> int:
    """How many weights the linear model has, with the bias and any lifted features."""
    return 1 + dimension + len(added_features(settings.active("lift"), dimension))


def start_weights(settings: Settings, dimension: int) -> tuple[float, ...]:
    """The linear model's first weights. Those of lifted features may be left out, and are then 0."""
    count, start = weight_count(settings, dimension), settings.start
    if isinstance(start, str):
        return tuple(np.random.RandomState(settings.seed).random_sample(count).tolist())
    if start and len(start) not in (count, dimension + 1):
        raise InputError(f"start needs {count} numbers, the bias and then one a feature, not {len(start)}.")
    return (*(start or ()), *[0.0] * count)[:count]


def _linear(data: Dataset, settings: Settings, carried: Classifier | None) -> Learner:
    start = carried.exact if carried and carried.exact else as_vector(start_weights(settings, data.dimension))
    rule = settings.make_rule()
    if settings.active("batch"):
        return BatchLearner(data, settings, rule, start)
    return (ExactLearner if rule.exact else FloatLearner)(data, settings, rule, start)


def _network(data: Dataset, settings: Settings, carried: Classifier | None) -> Learner:
    if not isinstance(carried, Network):
        carried = Network.drawn(data, settings)
    return Backpropagation(data, settings, carried)


@dataclass(frozen=True)
class Model:
    """What a model can do. The rest of the program asks this, and never compares a model's name."""

    begin: Callable[[Dataset, Settings, Classifier | None], Learner]
    linear: bool = False
    """Whether the score is a weighted sum of the (perhaps lifted) features, so that verdicts bind it."""
    most_points: int = MAX_POINTS
    random: bool = False
    """Whether the seed matters even in a fixed order."""


MODELS = {
    "linear": Model(_linear, linear=True),
    "kernel": Model(KernelPerceptron, most_points=MAX_KERNEL_POINTS),
    "network": Model(_network, random=True),
}
