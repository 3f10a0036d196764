"""Seeded point sets. Coordinates have two decimals, so their arithmetic stays readable."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from perceptron_gui.core.data.dataset import Dataset
from perceptron_gui.core.errors import InputError
from perceptron_gui.core.limits import check_size
from perceptron_gui.core.numbers.arrays import Floats, Ints


@dataclass(frozen=True)
class Recipe:
    """What `generate` is to make: a shape from `SHAPES`, its size, its noise and a seed."""

    shape: str = "clouds"
    count: int = 100
    features: int = 2
    spread: float = 0.6
    positive_centre: tuple[float, ...] = (1.5, 1.0)
    negative_centre: tuple[float, ...] = (-1.5, -1.0)
    random_covariance: bool = False
    seed: int = 0


def _clouds(recipe: Recipe, y: Ints, random: np.random.RandomState) -> Floats:
    centres = np.zeros((2, recipe.features))
    for centre, given in zip(centres, (recipe.negative_centre, recipe.positive_centre), strict=True):
        if len(given) > recipe.features:
            raise InputError(f"A centre has {len(given)} numbers, which is more than there are features.")
        centre[: len(given)] = given
    return centres[(y + 1) // 2]


def _xor(recipe: Recipe, y: Ints, random: np.random.RandomState) -> Floats:
    across = random.choice([-2.0, 2.0], len(y))
    return np.column_stack([across, -y * across])


def _rings(recipe: Recipe, y: Ints, random: np.random.RandomState) -> Floats:
    angle, radius = random.uniform(0, 2 * np.pi, len(y)), np.where(y > 0, 1.0, 4.0)
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def _moons(recipe: Recipe, y: Ints, random: np.random.RandomState) -> Floats:
    angle = random.uniform(0, np.pi, len(y))
    return y[:, None] * np.column_stack([4 * np.cos(angle) - 2, 4 * np.sin(angle) - 1])


SHAPES: dict[str, tuple[str, Callable[[Recipe, Ints, np.random.RandomState], Floats]]] = {
    "clouds": ("Two Gaussian clouds", _clouds),
    "xor": ("XOR clusters", _xor),
    "rings": ("Rings", _rings),
    "moons": ("Moons", _moons),
}


def generate(recipe: Recipe) -> Dataset:
    """A shape in the first features, with Gaussian noise in all of them."""
    check_size(recipe.count, recipe.features)
    if recipe.spread < 0:
        raise InputError("The spread cannot be negative.")
    random, d = np.random.RandomState(recipe.seed), recipe.features
    y = random.permutation(np.resize([1, -1], recipe.count))
    shape = SHAPES[recipe.shape][1](recipe, y, random)
    if shape.shape[1] > d:
        raise InputError("This shape needs at least two features.")
    X = recipe.spread * random.standard_normal((recipe.count, d))
    if recipe.random_covariance:
        for label in (-1, 1):
            X[y == label] = X[y == label] @ random.standard_normal((d, d)) / np.sqrt(d)
    X[:, : shape.shape[1]] += shape
    return Dataset(X.round(2) + 0.0, y)
