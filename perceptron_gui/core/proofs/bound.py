"""Novikoff's bound on the number of updates.

Let u be the unit weights whose least y·s is greatest, γ that least y·s, and R the longest (1, x). Each
update adds at least ηγ to w·u and at most η²R² to ‖w‖². As w·u ≤ ‖w‖, k updates from w₀ need

    w₀·u + kηγ ≤ √(‖w₀‖² + kη²R²)

and from zero that is k ≤ (R/γ)².
"""

from __future__ import annotations

import decimal
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import TYPE_CHECKING

import numpy as np

from perceptron_gui.core.errors import InputError
from perceptron_gui.core.exact import ZERO, Vector, as_decimal, as_vector, dot
from perceptron_gui.core.jobs import Job
from perceptron_gui.core.notation import MINUS, check_number, in_full, show
from perceptron_gui.core.proofs.constraints import Constraints
from perceptron_gui.core.proofs.widest import WORKING, least_weights, measured

if TYPE_CHECKING:
    from perceptron_gui.core.proofs.verdict import Verdict


@dataclass(frozen=True)
class Bound:
    radius: float | None
    gamma: float | None
    updates: float | None
    formula: str
    reason: str | None = None
    """Why the theorem does not apply, if it does not. Then there are no figures and no formula."""
    tight: list[int] = field(default_factory=list, repr=False, compare=False)
    """Rows that γ rests on: a head start for the next search."""


def novikoff(
    verdict: Verdict, *, eta: float = 1, start: Sequence[float] | None = None, previous: Bound | None = None
) -> Job[Bound | None]:
    """The bound for a run from `start`, or the reason why there is none. None if there are no points."""
    constraints = verdict.constraints
    if not check_number(eta, "η") > 0:
        raise InputError(f"η must be above 0, not {show(eta)}.")
    begin = as_vector(check_number(value, "Each start weight") for value in (() if start is None else start))
    if start is not None and len(begin) != constraints.width:
        raise InputError(f"The start needs {constraints.width} weights, not {len(begin)}.")
    if not len(verdict.data):
        return None
    if not verdict.separable:
        return Bound(None, None, None, "", "The theorem needs separable points.")
    if verdict.needs_ties:
        return Bound(
            None, None, None, "", "The theorem needs a margin, and here a point must lie on the line."
        )
    if verdict.fixed_bias:
        reason = (
            f"The theorem needs a bias that is learned or 0; this one is held at {show(verdict.fixed_bias)}."
        )
        return Bound(None, None, None, "", reason)
    if verdict.fixed_bias == 0:
        begin = (ZERO, *begin[1:])

    hints = previous.tight if previous is not None and previous.tight else verdict.tight
    weights, tight = yield from least_weights(constraints, hints)
    radius = yield from _radius(constraints)
    with decimal.localcontext(WORKING):
        gamma = 1 / dot(weights, weights).sqrt()
        if any(begin):
            updates, formula = _from_start(begin, as_decimal(eta), weights, radius, gamma)
        else:
            updates = (radius / gamma) ** 2
            formula = f"(R/γ)² = ({_figure(radius)} / {_figure(gamma)})² = {_count(updates)}"
    return Bound(measured(radius), measured(gamma), measured(updates), formula, tight=tight)


def _radius(constraints: Constraints) -> Job[Decimal]:
    first = int(constraints.fixed_bias == 0)
    scale = float(constraints.reach[first:].max())
    longest, row = -1.0, 0
    for offset, block in constraints.blocks:
        scaled = block.floats[:, first:] / scale
        lengths = np.einsum("ij,ij->i", scaled, scaled)
        longest, row = max((longest, row), (float(lengths.max()), offset + int(lengths.argmax())))
        yield None
    (z,) = yield from constraints.exact([row])
    return WORKING.sqrt(dot(z, z))


def _from_start(
    start: Vector, eta: Decimal, weights: Vector, radius: Decimal, gamma: Decimal
) -> tuple[Decimal, str]:
    """The larger root of the inequality above, squared."""
    squared, product = dot(start, start), dot(start, weights)
    along = product * gamma
    # ‖w₀‖² − (w₀·u)², by exact products: the two nearly cancel for a good start.
    aside = dot((squared, product), (dot(weights, weights), product.copy_negate())) * gamma**2
    gain, growth = eta * gamma, (eta * radius) ** 2
    middle = growth - 2 * along * gain
    root = (middle**2 + 4 * gain**2 * aside).sqrt()
    updates = (middle + root) / (2 * gain**2) if middle >= 0 else 2 * aside / (root - middle)
    numbers = f"{_figure(along)} + {_figure(gain)}·k ≤ √({_figure(squared)} + {_figure(growth)}·k)"
    return updates, f"w₀·u + ηγ·k ≤ √(‖w₀‖² + η²R²·k): {numbers}, so k ≤ {_count(updates)}"


def _figure(value: Decimal, digits: int = 4) -> str:
    return in_full(decimal.Context(prec=digits).plus(value)).replace("-", MINUS)


def _count(updates: Decimal) -> str:
    """With all of its whole digits while they are few, so that it never reads as less than a run took."""
    return _figure(updates, max(4, updates.adjusted() + 1) if updates < 10**9 else 4)
