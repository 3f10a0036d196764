"""Centring and standardising. They happen only when a user asks."""

import numpy as np

from perceptron_gui.core.data.dataset import Dataset
from perceptron_gui.core.data.signed_points import signed_points
from perceptron_gui.core.numbers.arrays import Floats
from perceptron_gui.core.numbers.exact import as_decimal, places


def _rescaled(data: Dataset, shift: Floats, factors: Floats) -> Dataset:
    """(x − shift)·factor. Short decimals change by short decimals, so that points on a line stay on it."""
    decimals = signed_points(data, None).places
    if decimals is None:
        return data.moved(np.arange(len(data)), (data.X - shift) * factors)
    short = [float(f"{factor:.4g}") for factor in factors]
    columns = ((data.X - shift.round(decimals + 2)).round(decimals + 2) * short).T
    digits = [decimals + 2 + places([as_decimal(factor)]) for factor in short]
    return data.moved(
        np.arange(len(data)), np.column_stack(list(map(np.round, columns, digits, strict=True)))
    )


def centred(data: Dataset) -> Dataset:
    """Each feature less its mean. For short decimals the mean is rounded, so that they stay short."""
    return _rescaled(data, data.X.mean(axis=0), np.ones(data.dimension))


def standardised(data: Dataset) -> Dataset:
    """Each feature gets mean 0 and, to four digits, standard deviation 1. A constant one becomes 0."""
    spread = data.X.std(axis=0)
    varies = (np.ptp(data.X, axis=0) > 0) & (spread > 1e-200)
    return _rescaled(data, data.X.mean(axis=0), 1 / np.where(varies, spread, np.inf))
