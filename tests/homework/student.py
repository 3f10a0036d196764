"""A student with a pencil, who may have misunderstood something. It shares no code with the product."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from tests.pencil import inputs, prediction, shown

# The tie rule, where the bias stands, and how many times the usual step an update is.
BOOKS = {
    None: ("mistake", "first", 1),
    "mit": ("mistake", "last", 1),
    "cs229": ("positive", "first", 1),
    "raschka": ("positive", "last", 1),
    "hagan": ("positive", "last", 1),
    "mitchell": ("negative", "first", 2),
    "fausett": ("mistake", "last", 1),
    "threshold": ("positive", "threshold", 1),
}


@dataclass(frozen=True)
class Line:
    row: int
    before: list
    score: Fraction
    gain: Fraction
    after: list


@dataclass(frozen=True)
class Student:
    X: list
    y: list
    textbook: str | None = None
    rule: str = "perceptron"
    eta: float = 1
    start: tuple | None = None
    order: object = "cyclic"
    tie: str | None = None
    bias: bool = True
    margin: float = 0
    batch: bool = False
    lift: str | None = None
    max_epochs: int = 1000
    seed: int = 0
    # Misunderstandings
    times: Fraction = Fraction(1)
    strict_margin: bool = False
    misjudges: int | None = None
    slips: int | None = None
    shift: int = 0
    places: int | None = None

    def visits(self):
        n, random = len(self.X), np.random.RandomState(self.seed)
        random.random_sample(len(inputs(self.X[0], self.lift)))
        while True:
            if self.order in ("shuffle", "random"):
                rows = random.permutation(n) if self.order == "shuffle" else random.randint(n, size=n)
            else:
                rows = range(n) if self.order == "cyclic" else self.order
            yield from ((int(row) + self.shift) % n for row in rows)

    def gain(self, w, row):
        point, y = inputs(self.X[row], self.lift), self.y[row]
        score = self.rounded(sum(a * b for a, b in zip(w, point, strict=True)))
        if self.rule == "adaline":
            return score, y - score
        if self.rule == "logistic":
            return score, self.rounded((y > 0) - Fraction(1 / (1 + math.exp(-score))))
        tie = self.tie or BOOKS[self.textbook][0]
        if self.margin:
            return score, y * (
                y * score < shown(self.margin) or (y * score == shown(self.margin) and not self.strict_margin)
            )
        return score, y * (prediction(w, point, tie) != y and not (score == 0 and tie == "skip"))

    def rounded(self, value):
        return value if self.places is None else round(value, self.places)

    def change(self, row, gain):
        rate = shown(self.eta) * self.times * (BOOKS[self.textbook][2] if self.rule == "perceptron" else 1)
        return [rate * gain * x * (self.bias or j > 0) for j, x in enumerate(inputs(self.X[row], self.lift))]

    def work(self, steps):
        """That many lines of the table."""
        w = [shown(v) for v in self.start or ()]
        w += [Fraction(0)] * (len(inputs(self.X[0], self.lift)) - len(w))
        lines, saved = [], []
        for step, row in zip(range(1, steps + 1), self.visits(), strict=False):
            score, gain = self.gain(w, row)
            if step == self.misjudges:
                gain = 0 if gain else self.y[row]
            saved.append(self.change(row, gain))
            after = w
            if not self.batch or step % len(self.X) == 0:
                after, saved = [self.rounded(sum(column)) for column in zip(w, *saved, strict=True)], []
            if step == self.slips:
                after = [*after[:-1], after[-1] + Fraction(7, 3 if self.rule != "perceptron" else 1)]
            lines.append(Line(row, w, score, gain, after))
            w = after
        return lines

    def but(self, **changes):
        return replace(self, **changes)

    def written(self, w):
        """Weights in the book's order and sign, as text."""
        place = BOOKS[self.textbook][1]
        w = w if place == "first" else [*w[1:], -w[0] if place == "threshold" else w[0]]
        return [number(value) for value in w]

    def bracket(self, w):
        return f"({', '.join(self.written(w))})"

    def weights_table(self, lines, updates_only=False):
        return "".join(
            self.bracket(each.after) + "\n" for each in lines if not updates_only or each.after != each.before
        )

    def full_table(self, lines):
        rows = [
            (
                str(step),
                "abcdefghij"[each.row],
                self.bracket(each.before),
                number(each.score),
                "yes" if each.gain else "no",
                self.bracket(each.after),
            )
            for step, each in enumerate(lines, 1)
        ]
        headings = "Step", "Point", "Weights before", "Score", "Update?", "Weights after"
        return "".join("\t".join(row) + "\n" for row in [headings, *rows])


def number(value):
    return repr(float(value)).removesuffix(".0")
