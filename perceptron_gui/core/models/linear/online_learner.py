"""What the two learners that update one point at a time share: judging many of their past weights at once."""

import itertools
from abc import abstractmethod
from collections.abc import Sequence

import numpy as np

from perceptron_gui.core.data.counting import count_positive
from perceptron_gui.core.data.signed_points import clear_signs
from perceptron_gui.core.models.linear.learner import LinearLearner
from perceptron_gui.core.numbers.arrays import Floats, Ints
from perceptron_gui.core.rules.ties import is_right

_VALUES_AT_ONCE = 200_000


class OnlineLearner(LinearLearner):
    """Its log gives past weights in floats cheaply. Exact weights judge only what those leave unclear."""

    stretch: int
    """The most updates that one `_float_path` may span."""

    @abstractmethod
    def _float_path(self, first: int, last: int) -> tuple[Floats, float]:
        """The weights after `first` to `last` updates, and an error bound on their scores."""

    def _unclear_means_tie(self, error: float) -> bool:
        """Whether a score within this error bound of 0 must be 0."""
        return False

    def _float_weights(self, updates: Sequence[int]) -> tuple[Floats, float]:
        """The same as a path, for any rising counts of updates."""
        paths, errors = [], []
        for _, stretch in itertools.groupby(updates, lambda count: (count - updates[0]) // self.stretch):
            counts = np.array(list(stretch))
            path, error = self._float_path(counts.item(0), counts.item(-1))
            paths.append(path[counts - counts[0]])
            errors.append(error)
        return np.concatenate(paths), max(errors)

    def margin_signs_after(self, updates: Sequence[int]) -> Ints:
        """Counts that are close together are judged in one product of matrices."""
        if len(updates) < 3 or updates[-1] - updates[0] > self.stretch:
            return super().margin_signs_after(updates)
        weights, error = self._float_weights(updates)
        signs = clear_signs(weights @ self.points.floats.T, error)
        if not signs.all() and not self._unclear_means_tie(error):
            for index in np.flatnonzero(~signs.all(axis=1)).tolist():
                signs[index] = self.after(updates[index]).margin_signs(self.data)
        return signs

    @property
    def sets_at_once(self) -> int:
        """Many, since they share the work of sorting the points into boxes."""
        return max(self.sets_per_slice, _VALUES_AT_ONCE // self.points.width)

    def right_counts(self, updates: Sequence[int]) -> Ints:
        """For more weights than one slice takes, whole boxes of points are counted at a time."""
        if len(updates) <= self.sets_per_slice:
            return super().right_counts(updates)
        weights, error = self._float_weights(updates)
        right, unclear = np.zeros((2, len(updates)), dtype=np.int64)
        for label in (-1, 1):
            surely, perhaps = count_positive(self.points.floats[self.data.y == label], weights, error)
            right += perhaps if is_right(0, label, self.settings.tie_rule) else surely
            unclear += perhaps - surely
        if not self._unclear_means_tie(error):
            for index in np.flatnonzero(unclear).tolist():
                right[index] = super().right_counts([updates[index]])[0]
        return right
