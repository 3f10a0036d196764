"""A negative verdict in words, and as inequalities that add up to 0 > 0."""

import functools
import operator
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from perceptron_gui.core.dataset import PLAIN_CLASSES
from perceptron_gui.core.errors import InputError
from perceptron_gui.core.exact import exactly, sign
from perceptron_gui.core.jobs import finish
from perceptron_gui.core.notation import MINUS, add_up, show, show_label, show_vector, subscript
from perceptron_gui.core.proofs.constraints import HELD, whole
from perceptron_gui.core.proofs.verdict import Verdict

_MOST_TERMS = 6  # of a sum, a point or a list of names
_SHORT = 10**6


@dataclass(frozen=True)
class Inequality:
    name: str
    multiplier: str
    text: str


class Proof:
    """An average of +1 points that is also an average of −1 points: its score cannot have both signs.

    A held bias fixes the score of the origin, which then may join one of the averages.
    """

    def __init__(self, verdict: Verdict) -> None:
        self._verdict = verdict
        rows, labels = verdict.witness or [], verdict.data.y
        self.positive = [row for row in rows if labels[row] > 0]
        self.negative = [row for row in rows if labels[row] < 0]
        self._rows = {1: self.positive, -1: self.negative}
        self._totals = {
            label: sum(verdict.multipliers[row] for row in side) for label, side in self._rows.items()
        }
        self.origin = sign(self._totals[-1] - self._totals[1])
        """The class whose average takes in the origin, or 0 if neither does."""

    @functools.cached_property
    def meeting(self) -> tuple[Fraction, ...]:
        """The point in both hulls, in the lifted space if there is a lift."""
        label = -self.origin or (1 if len(self.positive) <= len(self.negative) else -1)
        rows = self._rows[label]
        shares = [self._verdict.multipliers[row] for row in rows]
        columns = list(zip(*finish(self._verdict.constraints.exact(rows)), strict=True))[1:]
        return tuple(
            Fraction(label * sum(map(operator.mul, shares, numbers)), common * self._totals[label])
            for numbers, common in map(whole, columns)
        )

    @functools.cached_property
    def sentences(self) -> list[tuple[str, int]]:
        """Two sentences, each with the class that it is about, and the conclusion with 0."""
        first = min((1, -1), key=lambda label: (self._corners(label) > 1, label == self.origin, -label))
        alone = self._corners(first) == 1
        opening = self._place(first) if alone else f"{self._point()} {self._among(first)}"
        if self._corners(-first) > 1:
            closing = f"It {'' if alone else 'also '}{self._among(-first)}"
        elif self.origin:
            closing = f"It lies at the origin, {self._origin_score()}, so it {self._origin_rule()}."
        else:
            closing = f"{self._names(-first)} is at the same place and is labelled {self._class(-first)}."
        if self._verdict.lift and self._corners(-first) > 1:
            if alone:
                closing = f"After the lift, i{closing[1:]}"
            else:
                opening = f"After the lift, {opening[0].lower()}{opening[1:]}"
        return [(opening, first), (closing, -first), ("No weights can do both.", 0)]

    @functools.cached_property
    def inequalities(self) -> list[Inequality]:
        """y·s > 0 for each witness point; last, if it is needed, the sign of a held bias."""
        verdict = self._verdict
        rows = sorted(verdict.multipliers, key=lambda row: row == HELD)
        shares = [verdict.multipliers[row] for row in rows]
        largest = max(shares)
        constraints = verdict.constraints
        # Unlifted floats already show their decimals, and only a few of a thousand are ever written out.
        signed = np.array(finish(constraints.exact(rows))) if verdict.lift else constraints.floats(rows)
        return [
            Inequality(
                "held bias" if row == HELD else verdict.data.name(row),
                str(share) if largest < _SHORT else _share(share, largest),
                f"{_left_side(z)} {'≥' if self._may_tie(row) else '>'} 0",
            )
            for row, share, z in zip(rows, shares, signed, strict=True)
        ]

    @property
    def total(self) -> str:
        """The sum of the inequalities, each times its multiplier."""
        columns = range(int(self._verdict.fixed_bias == 0), self._verdict.constraints.width)
        terms = ["⋯" if j is None else f"0·{_weight(j)}" for j in _shortened(columns)]
        return f"{add_up(terms)} > 0, that is 0 > 0"

    def _may_tie(self, row: int) -> bool:
        return row != HELD and self._verdict.data.y[row] == self._verdict.tie_class

    def _corners(self, label: int) -> int:
        return len(self._rows[label]) + (label == self.origin)

    def _class(self, label: int) -> str:
        classes = self._verdict.data.classes
        return show_label(label) if classes == PLAIN_CLASSES else classes[label > 0]

    def _names(self, label: int) -> str:
        names = [self._verdict.data.name(row) for row in self._rows[label]]
        if len(names) > _MOST_TERMS:
            names[_MOST_TERMS - 2 :] = [f"{len(names) - _MOST_TERMS + 2} more points"]
        if label == self.origin:
            names.append("the origin")
        return names[0] if len(names) == 1 else f"{', '.join(names[:-1])} and {names[-1]}"

    def _point(self) -> str:
        return show_vector(self.meeting) if self._verdict.constraints.width <= _MOST_TERMS else "One point"

    def _place(self, label: int) -> str:
        """The sentence for a class that brings only one corner."""
        if label == self.origin:
            return f"The bias is held at {self._bias()}, so the origin {self._origin_rule()}."
        return f"{self._names(label)} is labelled {self._class(label)}."

    def _among(self, label: int) -> str:
        """The end of the sentence for a class that brings several."""
        ways = {2: "lies between", 3: "lies inside the triangle of"}
        way = ways.get(self._corners(label), "is a weighted average of")
        aside = f", {self._origin_score()}" if label == self.origin else ""
        return f"{way} {self._names(label)}{aside}, so it must be {self._class(label)}."

    def _bias(self) -> str:
        return show(self._verdict.fixed_bias or 0)

    def _origin_score(self) -> str:
        return f"where the held bias makes the score {self._bias()}"

    def _origin_rule(self) -> str:
        if self._verdict.fixed_bias:
            return f"must be {self._class(self.origin)}"
        return f"cannot be {self._class(-self.origin)}"


def proof(verdict: Verdict) -> Proof:
    if verdict.separable:
        raise InputError("These points are separable, so there is nothing to disprove.")
    return Proof(verdict)


def _weight(column: int) -> str:
    return subscript("w", column) if column else "bias"


def _shortened(columns: Sequence[int]) -> Sequence[int | None]:
    """With None for the middle of a long sum."""
    return columns if len(columns) <= _MOST_TERMS else [*columns[: _MOST_TERMS - 2], None, columns[-1]]


@exactly
def _share(share: int, largest: int) -> str:
    """A long multiplier, as a part of the largest. Cutting it short first keeps every digit true."""
    places = 20 + (largest.bit_length() - share.bit_length()) // 3
    digits, rest = divmod(share * 10**places, largest)
    return show(Decimal(10 * digits + bool(rest)).scaleb(-places - 1))


def _left_side(z: NDArray[Any]) -> str:
    def term(j: int) -> str:
        return f"{show(z[j])}·{_weight(j)}" if j else f"{MINUS if z[0] < 0 else ''}bias"

    columns = _shortened(np.flatnonzero(z).tolist())
    return add_up("⋯" if j is None else term(j) for j in columns) or "0"
