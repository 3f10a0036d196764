"""A proof that no line works: in sentences, and as inequalities that add up to 0 > 0."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from perceptron_gui.core.analysis.separability.constraints import HELD
from perceptron_gui.core.analysis.separability.proof import Proof
from perceptron_gui.core.jobs import finish
from perceptron_gui.core.numbers.formatting import (
    MINUS,
    OMITTED,
    ON_SCREEN,
    TIMES,
    Written,
    add_up,
    listed,
    show,
    subscript,
)
from perceptron_gui.core.rules.ties import predicted
from perceptron_gui.core.text.notation import Notation

_MOST_TERMS = 6  # of a sum, a point or a list of names
_SHORT = 10**6


@dataclass(frozen=True)
class Inequality:
    """What one point asks of the weights, and what to multiply that by."""

    name: str
    multiplier: str
    text: str


class ProofText:
    """One proof in one notation."""

    def __init__(self, proof: Proof, notation: Notation, tie: str = "mistake") -> None:
        """Under a `tie` rule that predicts a class, the points of that class may lie on the line."""
        self._tie_class = proof.verdict.tie_class or predicted(0, tie)
        self._proof, self._verdict, self._notation = proof, proof.verdict, notation

    @functools.cached_property
    def sentences(self) -> list[tuple[str, int]]:
        """Two sentences, each with the class that it is about, and the conclusion with 0."""
        proof, lift = self._proof, self._verdict.lift
        first = min((1, -1), key=lambda label: (proof.corners(label) > 1, label == proof.origin, -label))
        if proof.corners(first) > 1:
            point = self._point("one point" if lift else "One point")
            opening = f"{'After the lift, ' * bool(lift)}{point} {self._among(first)}"
            closing = f"It also {self._among(-first)}"
        else:
            opening, closing = self._alone(first), self._beside_one(-first)
        return [(opening, first), (closing, -first), ("No weights can do both.", 0)]

    @property
    def betweenness(self) -> str | None:
        """Why an average of points has their class; None if the proof takes no average."""
        if max(map(self._proof.corners, (1, -1))) == 1:
            return None
        where = "After the lift, the" if self._verdict.lift else "A neuron's"
        return (
            f"{where} score changes evenly along any straight path. So between two positive scores it is "
            "positive, and between two negative scores it is negative."
        )

    @property
    def premise(self) -> str:
        """The sentence above the inequalities."""
        tie_class = self._tie_class
        unless = f", or ≥ 0 for a point of class {self._notation.label(tie_class)}" if tie_class else ""
        return self._notation.fill(
            "Each point asks for {sign}·{s} > 0{unless}. Multiply and add:", unless=unless
        )

    @functools.cached_property
    def inequalities(self) -> list[Inequality]:
        """y·s > 0 for each witness point; last, if it is needed, the sign of a held bias."""
        verdict = self._verdict
        rows = sorted(verdict.multipliers, key=lambda row: row == HELD)
        shares = [verdict.multipliers[row] for row in rows]
        largest, constraints = max(shares), verdict.constraints
        # Unlifted floats already show their decimals, and only a few of a thousand are ever written out.
        signed = np.array(finish(constraints.exact(rows))) if verdict.lift else constraints.floats(rows)
        return [
            Inequality(
                self._notation.fill("fixed {bias_word}") if row == HELD else verdict.data.name(row),
                str(share if largest < _SHORT else ON_SCREEN.number(Fraction(share, largest))),
                f"{self._left_side(z)} {'≥' if self._may_tie(row) else '>'} 0",
            )
            for row, share, z in zip(rows, shares, signed, strict=True)
        ]

    @property
    def total(self) -> str:
        """The sum of the inequalities, each times its multiplier."""
        columns = range(int(self._verdict.fixed_bias == 0), self._verdict.constraints.width)
        terms = [OMITTED if j is None else f"0{TIMES}{self._weight(j)}" for j in self._shortened(columns)]
        return f"{add_up(terms)} > 0, that is 0 > 0"

    def _may_tie(self, row: int) -> bool:
        return row != HELD and self._verdict.data.y[row] == self._tie_class

    def _weight(self, column: int) -> str:
        return subscript(self._notation.book.weights, column) if column else self._notation.fill("{bias}")

    def _shortened(self, columns: Sequence[int]) -> Sequence[int | None]:
        """In the textbook's order, with None for the middle of a long sum."""
        if columns and columns[0] == 0:
            columns = self._notation.in_order(columns)
        return columns if len(columns) <= _MOST_TERMS else [*columns[: _MOST_TERMS - 2], None, columns[-1]]

    def _left_side(self, z: NDArray[Any]) -> str:
        terms, rounded = [], False
        for j in self._shortened(np.flatnonzero(z).tolist()):
            if j:
                number = self._notation.precision.number(Decimal(str(z[j])))
                terms.append(f"{number.text}{TIMES}{self._weight(j)}")
                rounded |= number.rounded
            else:
                terms.append(
                    OMITTED
                    if j is None
                    else MINUS * int(self._notation.bias_value(z[0]) < 0) + self._weight(0)
                )
        return str(Written(add_up(terms) or "0", rounded))

    def _class(self, label: int) -> str:
        return self._notation.class_name(self._verdict.data, label)

    def _names(self, label: int) -> str:
        names = [self._verdict.data.name(row) for row in self._proof.rows[label]]
        if len(names) > _MOST_TERMS:
            names[_MOST_TERMS - 2 :] = [f"{len(names) - _MOST_TERMS + 2} more points"]
        if label == self._proof.origin:
            names.append("the origin")
        return listed(names)

    def _point(self, nameless: str) -> str:
        short = self._verdict.constraints.width <= _MOST_TERMS
        return str(self._notation.precision.vector(self._proof.meeting)) if short else nameless

    def _alone(self, label: int) -> str:
        """The opening, for a class that brings only one corner."""
        if label != self._proof.origin:
            return f"{self._names(label)} is labelled {self._class(label)}."
        held = show(self._notation.bias_value(self._verdict.fixed_bias or 0))
        word = self._notation.fill("{bias_word}")
        return f"The {word} is fixed at {held}, so the origin {self._origin_rule()}."

    def _beside_one(self, label: int) -> str:
        """The sentence about the other class that follows such an opening."""
        if self._proof.corners(label) > 1:
            return f"{'After the lift, it' if self._verdict.lift else 'It'} {self._among(label)}"
        if self._proof.origin:
            return f"It lies at the origin, {self._origin_score()}, so it {self._origin_rule()}."
        return f"{self._names(label)} is at the same place and is labelled {self._class(label)}."

    def _among(self, label: int) -> str:
        """The end of the sentence for a class that brings several corners."""
        ways = {2: "lies between", 3: "lies inside the triangle of"}
        way = ways.get(self._proof.corners(label), "is a weighted average of")
        aside = f", {self._origin_score()}" if label == self._proof.origin else ""
        return f"{way} {self._names(label)}{aside}, so it must be {self._class(label)}."

    def _origin_score(self) -> str:
        score = show(self._verdict.fixed_bias or 0)
        return self._notation.fill("where the fixed {bias_word} makes the score {score}", score=score)

    def _origin_rule(self) -> str:
        origin = self._proof.origin
        return (
            f"must be {self._class(origin)}"
            if self._verdict.fixed_bias
            else f"cannot be {self._class(-origin)}"
        )
