"""How far a written number may lie from the true one.

An exact rule allows only the noise that a spreadsheet's floats add. A float rule also allows each number to
be rounded, and the roundings of the numbers that it was made from.
"""

from collections.abc import Sequence
from decimal import Decimal

from perceptron_gui.core.numbers.exact import Vector, as_decimal, places
from perceptron_gui.core.teaching.working import Turn, Visit, Working

_NOISE = 1e-13
_ENOUGH_DIGITS = 3


def fewest_places(eta: float) -> int:
    """How many decimal places a float rule's numbers need for its updates to show."""
    return max(2, -as_decimal(eta / 2).adjusted())


def half_unit(value: Decimal, eta: float) -> float:
    """The most that rounding can have changed a number by. A short one is taken to end in zeros."""
    written = places([value])
    if not value or value.adjusted() + 1 + written < _ENOUGH_DIGITS or not written:
        written = max(written, fewest_places(eta))
    return 0.5 * 10.0**-written


def _largest(values: Vector) -> float:
    return float(max(map(abs, values)))


def tolerances(
    turn: Turn, visit: Visit, before: Vector, slack: Sequence[float], answer: Working
) -> dict[str, list[float]]:
    """For each numeric field of an answer, the error that each of its numbers may have.

    `slack` is how far each of the weights `before` may lie from those that the student worked with.
    """
    rule, rates, applied = turn.method.rule, turn.method.rates, turn.applied(visit)
    reach = sum(float(sum(map(abs, each.inputs))) for each in applied or [visit])
    noise = _NOISE * (_largest(before) + _largest(rates) * reach)
    if rule.exact:
        vector = [noise] * len(before)
        return {
            "score": [noise * reach],
            "gain": [noise],
            "before": vector,
            "change": vector,
            "after": vector,
        }

    own = {
        name: [half_unit(value, turn.eta) for value in entries(getattr(answer, name))]
        for name in answer.given
        if name in ("before", "score", "gain", "change", "after")
    }
    unit = max(map(min, own.values()), default=0.0)  # what unwritten numbers may have been rounded by

    def of_score(point: Visit) -> float:
        return sum(s * abs(float(x)) for s, x in zip(slack, point.inputs, strict=True)) + noise * reach

    def of_gain(point: Visit) -> float:
        return rule.curvature * (of_score(point) + unit) + unit

    def of_change(point: Visit) -> list[float]:
        return [abs(float(rate * x)) * of_gain(point) for rate, x in zip(rates, point.inputs, strict=True)]

    summed = [sum(column) for column in zip(slack, *map(of_change, applied), strict=True)]
    carried = {
        "before": slack,
        "score": [of_score(visit)],
        "gain": [rule.curvature * (of_score(visit) + unit)],
        "change": of_change(visit),
        "after": [each + unit * len(applied) * turn.batch for each in summed],
    }
    return {
        name: [a + b + noise for a, b in zip(units, carried[name], strict=True)]
        for name, units in own.items()
    }


def entries(value: Decimal | Vector) -> Vector:
    """The numbers of a field, be it one number or a vector."""
    return value if isinstance(value, tuple) else (value,)
