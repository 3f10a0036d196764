"""Novikoff's bound in words and numbers."""

import decimal
from dataclasses import astuple

from perceptron_gui.core.analysis.novikoff import Bound, Obstacle
from perceptron_gui.core.numbers.formatting import ABOUT, MINUS, Written, bracket, equals
from perceptron_gui.core.text.notation import Notation
from perceptron_gui.core.training.scope import Scope

_OBSTACLES = {
    Obstacle.NOT_SEPARABLE: "The theorem needs separable points.",
    Obstacle.NO_MARGIN: "The theorem needs a margin, and here a point must lie on the line.",
    Obstacle.HELD_BIAS: "The theorem needs a {bias_word} that is learned or 0.",
    Obstacle.OTHER_MODEL: "The theorem is about the plain perceptron, not this model.",
    Obstacle.OTHER_RULE: "The theorem is about the perceptron rule with no margin and no batches.",
    Obstacle.HUGE_START: "The weights carried over are too large for a bound.",
}


def why_no_bound(obstacle: Obstacle, notation: Notation) -> str:
    """Why the theorem does not apply."""
    return notation.fill(_OBSTACLES[obstacle])


def bound_formula(bound: Bound, notation: Notation) -> str:
    """The bound with its numbers. It keeps all whole digits, so it never reads as less than a run took."""
    digits = max(4, bound.updates.adjusted() + 1) if bound.updates < 10**9 else 4
    updates = notation.measurement(bound.updates, digits)
    if updates.rounded:  # downwards, or 173.96 would read as 174 beside "at most 173"
        lower = decimal.Context(prec=digits, rounding=decimal.ROUND_DOWN).plus(bound.updates)
        updates = Written(notation.measurement(lower, digits).text, rounded=True)
    if bound.start is None:
        radius, gamma = notation.measurement(bound.radius), notation.measurement(bound.gamma)
        relation = ABOUT if radius.rounded or gamma.rounded else "="
        return f"(R/γ)² {equals(updates)}, as R/γ {relation} {radius.text} / {gamma.text}"
    terms = [notation.measurement(value) for value in astuple(bound.start)]
    numbers = "{} + {}×k ≤ √({} + {}×k)".format(*(term.text for term in terms))
    doubled = notation.book.step_factor > 1
    return notation.fill(
        "{start}·u + {step}γ·k ≤ √(‖{start}‖² + {squared}R²·k): {about}{numbers}, so the bound is {updates}",
        start=_start(notation),
        step=notation.fill("2{rate}" if doubled else "{rate}"),
        squared=notation.fill("4{rate}²" if doubled else "{rate}²"),
        about="about " * any(term.rounded for term in terms),
        numbers=numbers,
        updates=updates,
    )


def _start(notation: Notation) -> str:
    return notation.fill("{all_weights}⁽⁰⁾")


def bound_terms(bound: Bound, scope: Scope, notation: Notation) -> list[str]:
    """What R and γ are, with their values."""
    constant = MINUS * notation.has_threshold + "1"
    inputs = bracket(notation.in_order([constant, notation.book.inputs]))
    space = "lifted " * bool(scope.lift) + (inputs if scope.fixed_bias is None else notation.book.inputs)
    space += " in training" * scope.training_only
    return [
        f"R {equals(notation.measurement(bound.radius))}, the longest {space}",
        f"γ {equals(notation.measurement(bound.gamma))}, the best margin of the {space}",
    ]


def start_note(notation: Notation) -> str:
    """What the symbols mean that only the formula for a start other than zero has."""
    return f"k counts updates from the start {_start(notation)}, and u is the unit vector with margin γ."
