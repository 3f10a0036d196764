"""What the three learners of the linear model have in common."""

import functools
from abc import abstractmethod

import numpy as np

from perceptron_gui.core.data.dataset import Dataset
from perceptron_gui.core.data.signed_points import signed_points
from perceptron_gui.core.models.learner import Learner
from perceptron_gui.core.models.linear.classifier import LinearClassifier
from perceptron_gui.core.models.linear.rates import default_rate, stability_limit
from perceptron_gui.core.numbers.arrays import Floats, Ints
from perceptron_gui.core.numbers.exact import ZERO, Vector, as_decimal, dot
from perceptron_gui.core.rules.rule import Rule
from perceptron_gui.core.settings.settings import Settings

_BLOW_UP = 1e9  # times the largest gain at the start
_LARGEST_GAIN = 1e60  # one more update cannot take weights, scores or losses out of a float's range


class LinearLearner(Learner):
    """Makes the update w ← w + η·gain·(1, x), with the gain that its rule asks for."""

    def __init__(self, data: Dataset, settings: Settings, rule: Rule, start: Vector) -> None:
        super().__init__(data, settings, rule)
        self.start, self.lift = start, settings.active("lift")
        self.points = signed_points(data, self.lift)
        rate = dot([as_decimal(self.eta)], [self.step_factor])
        self.rates: Vector = (rate if settings.bias else ZERO, *[rate] * (len(start) - 1))
        """The rate for each weight. That of a held bias is 0."""

    @property
    def _learned_columns(self) -> Floats:
        return self.points.floats if self.settings.bias else self.points.floats[:, 1:]

    @functools.cached_property
    def eta(self) -> float:
        """The chosen rate, or else one that is stable on these points."""
        return self.settings.eta or default_rate(self._learned_columns, self.rule.curvature)

    @property
    def step_factor(self) -> int:
        """The textbook has a say only in a rule that it writes."""
        return 1 if self.rule.formula else self.settings.book.step_factor

    @functools.cached_property
    def stable_rates(self) -> float:
        """Any rate below this is sure not to diverge."""
        return stability_limit(self._learned_columns, self.rule.curvature, self.settings.active("batch"))

    @functools.cached_property
    def largest_gain(self) -> float:
        """A gain beyond this shows that the weights have blown up."""
        if self.eta < self.stable_rates:
            return _LARGEST_GAIN
        largest_score = float(self.points.reach @ np.abs(np.array(self.start, dtype=np.float64)))
        return min(_BLOW_UP * (1 + largest_score), _LARGEST_GAIN)

    @property
    def features(self) -> Floats:
        """The points, lifted if there is a lift."""
        return self.points.features

    @abstractmethod
    def after(self, updates: int) -> LinearClassifier:
        """The classifier after that many updates."""

    @abstractmethod
    def summed_changes(self, first: int, times: Ints) -> Vector:
        """The changes made by the updates that follow the first few, each taken so many times, added up."""

    def _signs_from_cutoff(self, updates: int) -> Ints:
        if not self.cutoff:
            return self.margin_signs(updates)
        return self.points.margin_signs(self.after(updates).exact, as_decimal(self.cutoff))
