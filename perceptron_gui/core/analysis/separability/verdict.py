"""Can a line separate the points? Floats propose, and only an exact check is believed."""

import functools
import numbers
from dataclasses import dataclass, field, replace
from decimal import Decimal
from fractions import Fraction

from perceptron_gui.core.analysis.separability.constraints import HELD, Constraints, constraints_of
from perceptron_gui.core.analysis.separability.lp import propose
from perceptron_gui.core.analysis.separability.on_the_line import allowing_ties
from perceptron_gui.core.analysis.separability.qp import FLOAT_DIGITS, more_digits, shortest
from perceptron_gui.core.analysis.separability.tidy import as_fractions, tidied
from perceptron_gui.core.analysis.separability.witness import Witness, confirm
from perceptron_gui.core.data.dataset import Dataset
from perceptron_gui.core.errors import InputError
from perceptron_gui.core.jobs import Job
from perceptron_gui.core.numbers.exact import ZERO, Vector, sign
from perceptron_gui.core.numbers.parsing import check_number
from perceptron_gui.core.rules.ties import predicted

_WIDE = 100  # past this, HiGHS's sparse factorisation of dense points is slow and cannot be sliced
_CLEAR = Decimal("0.25")  # any level above 0 separates, and a low one ends the search sooner


@dataclass(frozen=True, eq=False)
class Verdict:
    """Whether some weights get every point right, with the evidence either way."""

    constraints: Constraints = field(repr=False)
    direction: Vector | None = field(default=None, repr=False)
    """The weights before they are scaled to a held bias."""
    multipliers: Witness = field(default_factory=dict, repr=False)
    tight: list[int] = field(default_factory=list, repr=False)
    """Rows that the answer rests on: a head start for the next search."""
    tie_class: int = 0
    """The class whose points count as right on the line, where that can change the answer; else 0."""
    needs_ties: bool = False
    """Whether the only weights that work leave some of those points on the line."""

    def __repr__(self) -> str:
        return "<Verdict: separable>" if self.separable else f"<Verdict: not separable, rows {self.witness}>"

    @property
    def data(self) -> Dataset:
        """The points that were judged."""
        return self.constraints.data

    @property
    def lift(self) -> str | None:
        """The lift that the points were judged with, if any."""
        return self.constraints.lift

    @property
    def fixed_bias(self) -> float | None:
        """The value that the bias is held at, or None if it is learned."""
        return self.constraints.fixed_bias

    @property
    def separable(self) -> bool:
        """Whether some weights get every point right."""
        return self.direction is not None

    @functools.cached_property
    def weights(self) -> tuple[Fraction, ...] | None:
        """Weights that separate exactly, bias first."""
        return None if self.direction is None else as_fractions(self.direction, self.fixed_bias)

    @property
    def witness(self) -> list[int] | None:
        """At most d + 2 rows that cannot be separated, though they can without any one of them."""
        return None if self.separable else [row for row in self.multipliers if row != HELD]


def decide(
    data: Dataset,
    *,
    fixed_bias: float | None = None,
    lift: str | None = None,
    tie: str = "mistake",
    previous: Verdict | None = None,
) -> Job[Verdict]:
    """The verdict, with the bias learned or held at `fixed_bias`. No points at all are separable.

    The evidence of a `previous` verdict is checked afresh, and kept for as long as it holds.
    """
    if fixed_bias is not None:
        if not isinstance(fixed_bias, numbers.Real):
            raise InputError(f"The bias must be a number, not “{fixed_bias}”.")
        fixed_bias = check_number(float(fixed_bias), "The bias")
    constraints = yield from constraints_of(data, lift, fixed_bias)
    verdict = yield from _strictly(constraints, previous)
    if not (tie_class := predicted(0, tie) if fixed_bias == 0 else 0):
        return verdict
    if verdict.witness and (data.y[verdict.witness] == tie_class).all():
        weights, witness = yield from allowing_ties(constraints, tie_class)
        return Verdict(
            constraints, weights, witness, list(witness), tie_class, needs_ties=weights is not None
        )
    return replace(verdict, tie_class=tie_class)


def _strictly(constraints: Constraints, previous: Verdict | None) -> Job[Verdict]:
    """The verdict if no point may lie on the line."""
    labels, fixed_bias = constraints.labels, constraints.fixed_bias
    side = max(labels, default=1) if fixed_bias is None else sign(fixed_bias)
    if labels <= {side}:
        return Verdict(constraints, (Decimal(side), *[ZERO] * (constraints.width - 1)))

    hints: list[int] = []
    if previous and previous.constraints.width == constraints.width and previous.fixed_bias == fixed_bias:
        hints = constraints.known(previous.tight)
        if previous.direction is None:
            candidates = [HELD, *hints] if HELD in previous.multipliers else hints
            if kept := (yield from _checked(constraints, None, candidates)):
                return kept
        elif broken := (yield from constraints.broken_by(previous.direction)):
            hints += broken
        else:
            return Verdict(constraints, previous.direction, tight=hints)
    return (yield from _search(constraints, hints))


def _search(constraints: Constraints, hints: list[int]) -> Job[Verdict]:
    """Ask ever more careful proposers until an answer passes its check."""
    rows = constraints.held + hints + constraints.sample
    if constraints.width > _WIDE:
        search = yield from shortest(constraints, rows, FLOAT_DIGITS, _CLEAR)
        if verdict := (yield from _checked(constraints, search.weights, search.rows)):
            return verdict
    proposal = yield from propose(constraints, rows)
    verdict = yield from _checked(constraints, proposal.weights, proposal.rows)
    rows = constraints.held + proposal.rows if proposal.rows else rows
    attempts = enumerate(more_digits(), 1)
    while verdict is None:
        attempt, digits = next(attempts)
        search = yield from shortest(constraints, rows, digits, _CLEAR)
        verdict = yield from _checked(constraints, search.weights, search.rows, attempt)
    return verdict


def _checked(
    constraints: Constraints, weights: Vector | None, rows: list[int], attempt: int = 0
) -> Job[Verdict | None]:
    """The verdict from weights that have passed every point, or else from candidates, if they prove it."""
    if weights is not None:
        return Verdict(constraints, (yield from tidied(constraints, weights, rows)), tight=rows)
    witness = yield from confirm(constraints, rows, attempt)
    return None if witness is None else Verdict(constraints, multipliers=witness, tight=list(witness))
