"""Novikoff's bound in words and numbers."""

import decimal

from perceptron_gui.core.analysis.novikoff import Bound, Obstacle
from perceptron_gui.core.numbers.formatting import ABOUT, Written, equals
from perceptron_gui.core.text.notation import Notation

_OBSTACLES = {
    Obstacle.NOT_SEPARABLE: "The theorem needs separable points.",
    Obstacle.NO_MARGIN: "The theorem needs a margin, and here a point must lie on the line.",
    Obstacle.HELD_BIAS: "The theorem needs a {bias_word} that is learned or 0.",
    Obstacle.OTHER_MODEL: "The theorem is about the plain perceptron, not this model.",
    Obstacle.OTHER_RULE: "The theorem is about the perceptron rule, applied point by point.",
    Obstacle.HUGE_START: "The weights carried over are too large for a bound.",
    Obstacle.GIVEN_FAILS: "The start weights cannot stand in for u, as they do not separate the points.",
}


def why_no_bound(obstacle: Obstacle, notation: Notation) -> str:
    """Why the theorem does not apply."""
    return notation.fill(_OBSTACLES[obstacle])


def most_updates(bound: Bound, notation: Notation) -> Written:
    """The bound. It keeps all whole digits, so it never reads as less than a run took."""
    digits = max(4, bound.updates.adjusted() + 1) if bound.updates < 10**9 else 4
    updates = notation.measurement(bound.updates, digits)
    if updates.rounded:  # downwards, or 173.96 would read as 174 beside "at most 173"
        lower = decimal.Context(prec=digits, rounding=decimal.ROUND_DOWN).plus(bound.updates)
        updates = Written(notation.measurement(lower, digits).text, rounded=True)
    return updates


def bound_formula(bound: Bound, notation: Notation) -> str:
    """The bound from zero and with no margin, with its numbers."""
    radius, gamma = notation.measurement(bound.ceiling.radius), notation.measurement(bound.gamma)
    relation = ABOUT if radius.rounded or gamma.rounded else "="
    return f"(R/γ)² {equals(most_updates(bound, notation))}, as R/γ {relation} {radius.text} / {gamma.text}"
