"""A learner applies a rule to one unchanging dataset, and can recall its state after any update."""

import functools
import math
from abc import ABC, abstractmethod
from array import array
from collections.abc import Hashable, Sequence
from fractions import Fraction

import numpy as np

from perceptron_gui.core.data.dataset import Dataset
from perceptron_gui.core.models.classifier import Classifier
from perceptron_gui.core.numbers.arrays import Floats, Ints, Mask
from perceptron_gui.core.rules.rule import Rule, Score
from perceptron_gui.core.rules.ties import is_right
from perceptron_gui.core.settings.settings import Settings


class Learner(ABC):
    """The part of training that differs from model to model. `Trainer` tells it which points to visit."""

    stops_when_right = False
    """Whether to stop as soon as every point is right, whatever the order."""
    diverged = False
    """Whether the weights have blown up, which ends the run."""

    def __init__(self, data: Dataset, settings: Settings, rule: Rule) -> None:
        self.data, self.settings, self.rule = data, settings, rule
        self.rows = array("I")
        """The row that was being visited at each update."""
        self._signs: tuple[int, Ints] | None = None

    @property
    def eta(self) -> float:
        """The learning rate, as the user's textbook counts it."""
        return self.settings.fixed_eta

    @property
    def step_factor(self) -> int:
        """What the textbook multiplies the rule's gain by."""
        return 1

    @property
    def stable_rates(self) -> float:
        """Any rate below this is sure not to diverge."""
        return math.inf

    @property
    def features(self) -> Floats:
        """The points as the rule is given them."""
        return self.data.X

    @abstractmethod
    def visit(self, rows: range | Ints) -> tuple[list[int], int]:
        """Look at these rows in turn, for a few milliseconds at most.

        Returns the places in `rows` where it updated, and how many rows it got through.
        """

    @abstractmethod
    def after(self, updates: int) -> Classifier:
        """The classifier after that many updates."""

    def gain(self, classifier: Classifier, row: int) -> Score:
        """What the rule makes of one point."""
        score = classifier.score(self.data.X[row])
        exact = score if isinstance(score, float) else Fraction(score)
        return self.rule.gain(self.data.y.item(row), exact, self.features[row])

    @functools.cached_property
    def cutoff(self) -> float:
        """The y·s above which the rule does nothing, or infinity if it must be asked about every point.

        A rule's word is not taken for it, so one whose `gain` has been edited still runs as written.
        """
        rule = self.rule
        if not rule.mistake_driven or not len(self.data):
            return math.inf
        margin, x = float(rule.margin), self.features[0]
        for gap in (max(2 * math.ulp(margin), 1e-300), 1 + margin, 1e15):
            for y in (-1, 1):
                if rule.gain(y, y * (margin + gap), x) or not rule.gain(y, y * (margin - gap), x):
                    return math.inf
        return margin

    @property
    def corrects_every_mistake(self) -> bool:
        """Whether a point that needs no update is sure to be right."""
        tie = self.settings.tie_rule
        return self.cutoff < math.inf and all(
            is_right(0, y, tie) or self.rule.gain(y, 0.0, self.features[0]) for y in (-1, 1)
        )

    def needs_update(self, updates: int) -> Mask:
        """Which points the rule would update on, after that many updates."""
        if self.cutoff == math.inf:
            classifier = self.after(updates)
            return np.array([bool(self.gain(classifier, row)) for row in range(len(self.data))], dtype=bool)
        signs = self._signs_from_cutoff(updates)
        needed = signs < 0
        if not signs.all():
            for y in (-1, 1):
                if self.rule.gain(y, y * self.rule.margin, self.features[0]):
                    needed |= (signs == 0) & (self.data.y == y)
        return needed

    def _signs_from_cutoff(self, updates: int) -> Ints:
        return self.margin_signs(updates)

    def update_counts(self, first: int, last: int) -> Ints:
        """How often each point took part in the updates that take the count from `first` to `last`."""
        return np.bincount(np.array(self.rows[first:last], dtype=np.intp), minlength=len(self.data))

    def margin_signs(self, updates: int) -> Ints:
        """The sign of y·s for every point. The latest answer is kept."""
        if self._signs is None or self._signs[0] != updates:
            self._signs = updates, self.margin_signs_after([updates])[0]
        return self._signs[1]

    def margin_signs_after(self, updates: Sequence[int]) -> Ints:
        """The same, with one row for each of the rising counts of updates."""
        return np.array([self.after(count).margin_signs(self.data) for count in updates])

    def right_counts(self, updates: Sequence[int]) -> Ints:
        """How many points are right after each of the rising counts of updates."""
        right = is_right(self.margin_signs_after(updates), self.data.y, self.settings.tie_rule)
        return np.array([np.count_nonzero(row) for row in right])

    @property
    def cost_of_scoring(self) -> int:
        """About how many operations it takes to try one set of weights on all the points."""
        return len(self.data) * (self.data.dimension + 1)

    @property
    def sets_per_slice(self) -> int:
        """How many sets of weights to try on all the points in one slice of work."""
        return min(128, max(1, 400_000 // (1 + self.cost_of_scoring)))

    @property
    def sets_at_once(self) -> int:
        """How many are best tried together when the work need not come in slices."""
        return self.sets_per_slice

    def fingerprint(self) -> Hashable | None:
        """Equal whenever the weights are exactly equal. None if the model cannot tell."""
        return None
