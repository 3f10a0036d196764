"""Pencil-and-paper arithmetic: a float means the decimal that it shows, and nothing is rounded.

Decimal's own operators round to 28 digits (even `-x` does), so every calculation on these values
happens in a function marked `@exactly`.
"""

import decimal
import functools
import operator
from collections.abc import Callable, Iterable
from decimal import Decimal
from fractions import Fraction

import msgspec

from perceptron_gui.core.numbers.arrays import Floats

type Vector = tuple[Decimal, ...]

ZERO, ONE = Decimal(0), Decimal(1)
_VECTORS = msgspec.json.Decoder(list[Vector])
_UNROUNDED = decimal.Context(prec=decimal.MAX_PREC, Emax=decimal.MAX_EMAX, Emin=decimal.MIN_EMIN)


def exactly[**P, T](function: Callable[P, T]) -> Callable[P, T]:
    """Run `function` with sums and products of Decimals unrounded. It must not divide them."""

    @functools.wraps(function)
    def unrounded(*args: P.args, **kwargs: P.kwargs) -> T:
        outer = decimal.getcontext()
        decimal.setcontext(_UNROUNDED)
        try:
            return function(*args, **kwargs)
        finally:
            decimal.setcontext(outer)

    return unrounded


def as_decimal(value: float) -> Decimal:
    """The shortest decimal that reads back as this float."""
    return Decimal(repr(float(value)))


def as_vector(values: Iterable[float]) -> Vector:
    """Each float as the decimal that it shows."""
    return tuple(map(as_decimal, values))


def as_vectors(rows: Floats) -> list[Vector]:
    """The same for many rows. msgspec writes the shortest decimals several times as fast as `repr`."""
    return _VECTORS.decode(msgspec.json.encode(rows.tolist()))


@exactly
def dot(left: Iterable[Decimal], right: Iterable[Decimal | int]) -> Decimal:
    """The dot product, unrounded."""
    return sum(map(operator.mul, left, right), ZERO)  # noqa: B912 (the keyword slows the trainer)


def sign(value: Decimal | Fraction | float) -> int:
    """−1, 0 or +1, for a number below, at or above 0."""
    return int(value > 0) - int(value < 0)


@exactly
def places(values: Iterable[Decimal]) -> int:
    """How many digits after the point it takes to write every one of the values."""
    return max([0, *(-int(value.normalize().as_tuple().exponent) for value in values)])
