"""Centring and standardising. They happen only when a user asks."""

import numpy as np

from perceptron_gui.core.dataset import Dataset
from perceptron_gui.core.signed import signed_points


def centred(data: Dataset) -> Dataset:
    """Short decimals move by a short decimal, so that points on one line stay exactly on one."""
    mean, places = data.X.mean(axis=0), signed_points(data, None).places
    moved = data.X - mean if places is None else (data.X - mean.round(places + 2)).round(places + 2)
    return data.moved(np.arange(len(data)), moved)


def standardised(data: Dataset) -> Dataset:
    """Each feature gets mean 0 and standard deviation 1; a constant one becomes 0."""
    varies = np.ptp(data.X, axis=0) > 0
    spread = np.where(varies & (data.X.std(axis=0) > 0), data.X.std(axis=0), np.inf)
    return data.moved(np.arange(len(data)), ((data.X - data.X.mean(axis=0)) / spread).round(12))
