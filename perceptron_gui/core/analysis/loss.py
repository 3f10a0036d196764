"""A rule's loss over a plane of weights, and the least-squares weights."""

from dataclasses import dataclass

import numpy as np

from perceptron_gui.core.data.signed_points import signed_points
from perceptron_gui.core.jobs import Job
from perceptron_gui.core.numbers.arrays import Box, Floats
from perceptron_gui.core.rules.adaline import Adaline
from perceptron_gui.core.training.frame import Frame

MOST_POINTS = 2_000
_VALUES_A_SLICE, _ROWS_A_SLICE = 60_000, 20_000


@dataclass(frozen=True)
class LossSurface:
    """The loss on a grid of two weights, with the others held."""

    box: Box
    values: Floats
    """The first row is the box's bottom."""
    sampled: bool
    """Whether it is estimated from some of the points."""


def loss_surface(frame: Frame, held: Floats, axes: list[int], box: Box, free: list[int]) -> Job[LossSurface]:
    """`held` has the other weights, and 0 on the two axes. The fewer the points, the finer the grid.

    For a squared error, some weights can be left `free`: at each place they take their best values.
    """
    data, signed = frame.training_data, signed_points(frame.training_data, frame.scope.lift).floats
    sampled = len(data) > MOST_POINTS
    rows = np.random.RandomState(0).randint(len(data), size=MOST_POINTS) if sampled else np.arange(len(data))
    y, side = data.y[rows], int(np.clip((400_000 / len(rows)) ** 0.5, 28, 110))
    inputs = signed[rows] * y[:, None]
    across, up = (np.linspace(low, high, side) for low, high in (box[::2], box[1::2]))
    grid, base = np.column_stack([np.tile(across, side), np.repeat(up, side)]), inputs @ held
    values, slopes = np.empty(len(grid)), inputs[:, axes]
    if free:
        others = inputs[:, free] / np.maximum(np.abs(inputs[:, free]).max(axis=0), 1e-300)
        fitted = others @ np.linalg.lstsq(others, np.column_stack([y - base, slopes]))[0]
        base, slopes = base + fitted[:, 0], slopes - fitted[:, 1:]
    for first in range(0, len(grid), size := 1 + _VALUES_A_SLICE // len(rows)):
        scores = grid[first : first + size] @ slopes.T + base
        values[first : first + size] = frame.rule.loss(y, scores).sum(axis=1)
        yield None
    return LossSurface(box, values.reshape(side, side) * len(data) / len(rows), sampled)


def least_squares(frame: Frame) -> Job[Floats | None]:
    """The weights with the least squared error, if that is the rule's loss. A fixed bias stays as it is."""
    signed = signed_points(frame.training_data, frame.scope.lift)
    if not isinstance(frame.rule, Adaline) or signed.width > 100:
        return None
    weights, first = np.zeros(signed.width), int(frame.fixed_bias is not None)
    weights[0] = frame.fixed_bias or 0
    # Since y² = 1, the error y − s is as large as 1 − y·s. The triangle of a QR stands for the rows so far.
    scales, triangle = (
        np.where(signed.reach > 0, signed.reach, 1)[first:],
        np.empty((0, signed.width - first + 1)),
    )
    for begin in range(0, len(signed.floats), size := max(200, _ROWS_A_SLICE // signed.width)):
        z = signed.floats[begin : begin + size]
        triangle = np.asarray(
            np.linalg.qr(
                np.vstack([triangle, np.column_stack([z[:, first:] / scales, 1 - z @ weights])]), "r"
            )
        )
        yield None
    with np.errstate(over="ignore"):
        found = np.linalg.lstsq(triangle[:, :-1], triangle[:, -1])[0]
        weights[first:] = np.where(np.abs(found) < 1e-13, 0, found) / scales  # the rest is rounding noise
    return weights if np.abs(weights).max() < 1e60 else None
