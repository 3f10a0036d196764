"""`train` and `separability`: the core as a Python library."""

import functools
import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields

import numpy as np
from numpy.typing import ArrayLike

from perceptron_gui.core.analysis.averaged import Averaged
from perceptron_gui.core.analysis.dual import UpdateCounts
from perceptron_gui.core.analysis.history import (
    accuracy_after_each_step,
    loss_after_each_epoch,
)
from perceptron_gui.core.analysis.max_margin import max_margin_line
from perceptron_gui.core.analysis.novikoff import Bound, novikoff
from perceptron_gui.core.analysis.pocket import Pocket
from perceptron_gui.core.analysis.separability.verdict import Verdict, decide
from perceptron_gui.core.data.dataset import Dataset
from perceptron_gui.core.errors import InputError
from perceptron_gui.core.jobs import finish
from perceptron_gui.core.numbers.arrays import Floats, Ints
from perceptron_gui.core.settings.settings import DEFAULTS, SPECS
from perceptron_gui.core.training.experiment import Experiment
from perceptron_gui.core.training.frame import Frame
from perceptron_gui.core.training.run import Run


class TrainedRun(Run):
    """A run with its results ready to read. Weights come bias first and labels are ±1, in every textbook."""

    @property
    def weights(self) -> Floats:
        """The final weights."""
        return self.last.weights

    @property
    def eta(self) -> float:
        """The learning rate that was used."""
        return self.last.eta

    @property
    def accuracy(self) -> float:
        """The share of the training points that the final weights get right."""
        return self.last.accuracy

    @property
    def accuracies(self) -> Floats:
        """The accuracy at the start and after every step."""
        return accuracy_after_each_step(self)

    @property
    def losses(self) -> Floats:
        """The rule's own loss at the start and after every epoch."""
        return loss_after_each_epoch(self)

    @property
    def mistakes(self) -> Ints:
        """How many updates each point took part in."""
        return finish(self.analysis(UpdateCounts).by(self.steps))

    @property
    def averaged(self) -> Floats:
        """The mean of the weights after each step."""
        return finish(self.analysis(Averaged).at(self.steps)).weights

    @functools.cached_property
    def pocket(self) -> Frame:
        """The first step with the best accuracy."""
        return self.at(finish(self.analysis(Pocket).best_step(self.steps, sliced=False)))

    def predict(self, X: ArrayLike) -> Ints:
        """+1 or −1 for each row; 0 on the line, unless the tie rule names a class."""
        return self.last.predict(X)


def _naming_unknown_settings[**P](function: Callable[P, TrainedRun]) -> Callable[P, TrainedRun]:
    """A misspelt keyword is bad input like any other, and its message lists the settings."""

    @functools.wraps(function)
    def checked(*args: P.args, **keywords: P.kwargs) -> TrainedRun:
        if unknown := keywords.keys() - SPECS.keys() - {"data"}:
            DEFAULTS.changed(**dict.fromkeys(unknown))
        return function(*args, **keywords)

    return checked


@_naming_unknown_settings
def train(
    data: Dataset,
    *,
    rule: str = "perceptron",
    eta: float | None = None,
    start: Sequence[float] | str | None = "zeros",
    order: Sequence[int] | str = "cyclic",
    tie: str | None = None,
    margin: float = 0,
    batch: bool = False,
    bias: bool = True,
    max_epochs: int = 1000,
    seed: int = 0,
    holdout: float = 0,
    model: str = "linear",
    lift: str | None = None,
    kernel: str = "rbf",
    gamma: float = 1,
    degree: int = 2,
    hidden: int = 4,
    scale_inputs: bool = True,
    textbook: str | None = None,
    notation: Mapping[str, object] | str = "",
) -> TrainedRun:
    """Train to the end, and return a run that can be read at any step.

    >>> run = train(Dataset([[0, 1], [2, 0], [1, 1]], [-1, -1, 1]), eta=0.1)
    >>> run.updates, run.weights
    (45, array([-0.5,  0.2,  0.4]))

    Args:
        data: The points and their labels.
        rule: "perceptron", "adaline" or "logistic".
        eta: The learning rate. By default 1 for the perceptron, and a stable rate for the other rules.
        start: "zeros", "random", or the bias and then a weight for each feature.
        order: "cyclic", "shuffle", "random", "random-mistake", or a list of rows.
        tie: What a score of 0 means: "mistake", "positive", "negative" or "skip". By default, the textbook's.
        margin: Above 0, the perceptron updates whenever y·s ≤ margin.
        batch: Whether to apply the sum of an epoch's changes as one update.
        bias: False holds the bias at its start.
        max_epochs: Stop after this many epochs.
        seed: The same seed gives the same random draws.
        holdout: The share of the points that is never trained on, up to 0.9.
        model: "linear", "kernel" or "network".
        lift: Features to add: "product", "squares", "radius" or "quadratic".
        kernel: "rbf" or "polynomial".
        gamma: The sharpness of the RBF kernel.
        degree: The degree of the polynomial kernel.
        hidden: How many hidden units the network has.
        scale_inputs: Whether the network centres and scales its inputs.
        textbook: Whose conventions to follow, such as "cs229" or "mitchell".
        notation: Adjustments to the textbook, such as {"labels": "0/1"}.

    Raises:
        InputError: For a bad value, or a setting that the chosen model or rule would ignore.
    """
    given = {
        name: value for name, value in locals().items() if value is not _DEFAULT_KEYWORDS.get(name, value)
    }
    if not isinstance(data, Dataset):
        raise InputError("train needs a Dataset, such as Dataset([[0, 1], [2, 0]], [-1, 1]).")
    if not len(data):
        raise InputError("There are no points to train on.")
    run = TrainedRun(Experiment.of(data, DEFAULTS.asked(**given)))
    finish(run.grow())
    return run


_DEFAULT_KEYWORDS: dict[str, object] = inspect.unwrap(train).__kwdefaults__


class Separability(Verdict):
    """A verdict with the margin and the bound ready to read."""

    @functools.cached_property
    def margin(self) -> float | None:
        """From the widest line to the nearest point. None too if there is no widest line."""
        widest = finish(max_margin_line(self))
        return None if widest is None else widest.margin

    @functools.cached_property
    def bound(self) -> float | None:
        """Novikoff's (R/γ)²: the most updates that a run from zero can take."""
        bound = finish(novikoff(self))
        return float(bound.updates) if isinstance(bound, Bound) else None


def separability(
    data: Dataset, *, bias: bool = True, lift: str | None = None, tie: str = "mistake"
) -> Separability:
    """Decide exactly whether a line separates the classes; with `bias=False`, one through the origin.

    A point on the line is wrong, unless `tie` is "positive" or "negative" and names its class.

    >>> separability(Dataset([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0])).witness
    [0, 1, 2, 3]
    """
    if not isinstance(data, Dataset):
        raise InputError("The data must be a Dataset, such as Dataset([[0, 1], [2, 0]], [-1, 1]).")
    if not len(data):
        raise InputError("There are no points to separate.")
    if not isinstance(bias, bool | np.bool_):
        raise InputError(f"The bias setting must be true or false, not “{bias}”.")
    verdict = finish(
        decide(data, fixed_bias=None if bias else 0, lift=lift, tie=SPECS["tie"].clean(tie, "tie"))
    )
    return Separability(**{part.name: getattr(verdict, part.name) for part in fields(verdict)})
