"""How points with any number of features are laid on the flat canvas."""

import functools

import numpy as np

from perceptron_gui.core.data.dataset import Dataset
from perceptron_gui.core.document.view import View
from perceptron_gui.core.models.classifier import Classifier
from perceptron_gui.core.numbers.arrays import Floats


class Slice:
    """Two features as they are; any others are held at their means, or a third at a given depth."""

    editable = True

    def __init__(self, data: Dataset, axes: tuple[int, int], depth: float | None = None) -> None:
        self.data, self._depth = data, depth if data.dimension == 3 else None
        self.axes = list(axes) if data.dimension > 1 else [0]
        self.whole = data.dimension <= 2
        """Whether nothing is left out, so that distances and sides on the canvas are the true ones."""

    @functools.cached_property
    def points(self) -> Floats:
        """The place of every point on the canvas."""
        return self.flat(self.data.X)

    @property
    def extent(self) -> Floats:
        """Places that a fitted camera should show."""
        return self.points

    @functools.cached_property
    def anchor(self) -> Floats:
        """The point at the plot's origin, which has the values that the other features are held at."""
        anchor = np.full(self.data.dimension, self._depth or 0.0)
        if not self.whole and len(self.data) and self._depth is None:
            anchor[:] = [
                float(f"{mean:.4g}") for mean in np.ones(len(self.data)) @ self.data.X / len(self.data)
            ]
        anchor[self.axes] = 0
        return anchor

    def flat(self, X: Floats) -> Floats:
        """The places of some points on the canvas, as (across, up). With one feature, up is 0."""
        if self.data.dimension == 1:
            return np.column_stack([X[:, 0], np.zeros(len(X))])
        return X if self.whole and self.axes == [0, 1] else X.take(self.axes, axis=1)

    def full(self, places: Floats, like: Floats | None = None) -> Floats:
        """The points at these places on the canvas, their other features taken from `like`."""
        X = np.tile(self.anchor, (len(places), 1)) if like is None else like.copy()
        X[:, self.axes] = places[:, : len(self.axes)]
        return X

    def line(self, weights: Floats) -> Floats | None:
        """Where a flat boundary meets the canvas, as (bias, across, up)."""
        return np.array([weights[0] + weights[1:] @ self.anchor, *self.flat(weights[None, 1:])[0]])

    def arrows(self, weights: Floats) -> Floats:
        """The tips of the arrows for some rows of weights."""
        return self.flat(weights[:, 1:])

    def boundary(self, classifier: Classifier) -> Floats | None:
        """The boundary as a line on the canvas, if it is one."""
        return self.line(classifier.weights) if classifier.line else None


class AlongWeights(Slice):
    """A projection with the distance from the boundary across it, so that every point's side is true."""

    editable = False

    def __init__(self, data: Dataset, axes: tuple[int, int], classifier: Classifier) -> None:
        super().__init__(data, axes)
        self.classifier, self.whole = classifier, False
        self.length = float(np.hypot.reduce(classifier.weights[1:])) if classifier.exact else 0.0
        """Of the features' weights. If it is 0, the score runs across in place of the distance."""

    def flat(self, X: Floats) -> Floats:
        """For each point: its signed distance from the boundary, and the feature that runs up."""
        with np.errstate(over="ignore"):
            across = self.classifier.scores(X) / (self.length or 1)
        return np.column_stack([across.clip(-1e14, 1e14), X[:, self.axes[-1]]])

    @property
    def extent(self) -> Floats:
        """Room on both sides of the boundary, since the points spread out as the weights change."""
        reach = float(np.linalg.norm(self.data.X[:5000].std(axis=0))) if len(self.data) else 1.0
        return np.vstack(
            [self.points, *([(side * reach, up)] for side in (-1, 1) for up in self.points[:1, 1])]
        )

    def line(self, weights: Floats) -> None:
        """None: other weights have no line in this projection."""
        return

    def arrows(self, weights: Floats) -> Floats:
        """Each points straight across, at its full length."""
        return np.column_stack([np.hypot.reduce(weights[:, 1:], axis=1), np.zeros(len(weights))])

    def boundary(self, classifier: Classifier) -> Floats | None:
        """The upright line through 0 for the projection's own classifier, and None for any other."""
        return np.array([0, self.length or 1, 0]) if classifier is self.classifier else None


def project(data: Dataset, view: View, classifier: Classifier) -> Slice:
    """The projection that a view asks for: along the weights, or a slice of two features."""
    return (
        AlongWeights(data, view.axes, classifier)
        if view.along_weights
        else Slice(data, view.axes, view.depth)
    )
