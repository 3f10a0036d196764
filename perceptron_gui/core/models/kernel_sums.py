"""Sums of kernel values in floats, with the right sign even where every term underflows."""

import math

import numpy as np

from perceptron_gui.core.numbers.arrays import Floats, Mask
from perceptron_gui.core.settings.settings import Settings

_CANCELLED = 1e-11  # terms that cancel to within this share of their size are a tie, as on paper
_UNDERFLOW = 1e-280
_SAME_DISTANCE = 1e-12
TINY = math.ulp(0)
"""Stands for any positive number that is too small for a float."""


def rbf_exponents(centres: Floats, X: Floats, gamma: float) -> Floats:
    """−gamma·distance², with one row a centre."""
    same = X[0] == X[-1]  # across a slice of the canvas, all but two features stay the same
    exponents = np.zeros((len(centres), len(X)))
    if same.any():
        same &= (X[0] == X).all(axis=0)
        exponents -= np.square(centres[:, same] - X[0, same]).sum(axis=1, keepdims=True)
    for feature in np.flatnonzero(~same).tolist():
        gap = np.subtract.outer(centres[:, feature], X[:, feature])
        gap *= gap
        exponents -= gap
    exponents *= gamma
    return exponents


def kernel_matrix(centres: Floats, X: Floats, settings: Settings) -> Floats:
    """K(centre, x), with one row a centre."""
    if settings.kernel == "polynomial":
        return (1 + centres @ X.T) ** settings.degree
    exponents = rbf_exponents(centres, X, settings.gamma)
    return np.exp(exponents, out=exponents)


def is_clear(totals: Floats, sizes: Floats) -> Mask:
    """Whether floats can vouch for the sign of each total, given the size of the terms that made it."""
    return np.abs(totals) > _CANCELLED * sizes + _UNDERFLOW


def small_rbf_sums(bias: float, votes: Floats, exponents: Floats) -> Floats:
    """bias + Σ vote·exp(exponent) for each column, where the plain sum underflows or cancels.

    Each sum is taken relative to its largest term. One that is too small for a float becomes ±TINY.
    """
    at_centre = exponents == 0
    constant = bias + votes @ at_centre
    terms = np.where(at_centre, -np.inf, exponents)
    largest = np.where(constant != 0, 0, terms.max(axis=0, initial=-1e300))
    terms -= largest
    shares = np.exp(terms, out=np.zeros_like(terms), where=terms > -50)
    totals = constant + votes @ shares
    for column in np.flatnonzero(~is_clear(totals, np.abs(votes) @ shares)).tolist():
        totals[column], largest[column] = _after_cancelling(
            np.append(votes, bias), np.append(exponents[:, column], 0)
        )
    return np.sign(totals) * np.maximum(np.abs(totals) * np.exp(largest), TINY)


def _after_cancelling(votes: Floats, exponents: Floats) -> tuple[float, float]:
    """One sum as (total, exponent), after the votes from equal distances have cancelled exactly."""
    order = np.argsort(exponents)
    votes, exponents = votes[order], exponents[order]
    firsts = np.flatnonzero(np.append(True, np.diff(exponents) > -_SAME_DISTANCE * exponents[1:]))
    votes = np.add.reduceat(votes, firsts)
    votes, exponents = votes[votes != 0], exponents[firsts][votes != 0]
    if not len(votes):
        return 0.0, 0.0
    below = exponents - exponents[-1]
    near = below > -1  # these terms are almost whole numbers, which are set apart so that they lose no digits
    terms = votes * np.where(near, np.expm1(below), np.exp(below))
    total = float(votes[near].sum() + terms.sum())
    return total if abs(total) > _CANCELLED * np.abs(terms).sum() else 0.0, float(exponents[-1])
