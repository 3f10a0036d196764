"""The numbers in a student's answer, as they are typed."""

import functools
import re
from collections.abc import Sequence
from decimal import Decimal

from perceptron_gui.core.errors import InputError
from perceptron_gui.core.numbers.exact import Vector, as_decimal, as_vector
from perceptron_gui.core.numbers.parsing import parse_number, parse_numbers
from perceptron_gui.core.text.notation import Notation

_FRACTION = re.compile(r"(?<![\d.])(\d{1,15}) ?/ ?(\d{1,15})(?![\d.])")


def _plain(text: str) -> str:
    """With fractions as decimals, no ≈, and no space after a sign."""

    def divided(fraction: re.Match[str]) -> str:
        if not int(fraction[2]):
            raise InputError(f"“{fraction[0]}” divides by 0.")
        return repr(int(fraction[1]) / int(fraction[2]))

    return _FRACTION.sub(divided, re.sub(r"[≈~]|(?<=[-−–+]) +", "", text))


@functools.lru_cache(maxsize=1024)  # a table repeats its numbers, and a class repeats them more
def typed_number(text: str, what: str) -> Decimal:
    """One number. Sums by hand have no thousands marks, so a comma is a decimal mark.

    >>> typed_number("−1,250", "It"), typed_number("3/4", "It")
    (Decimal('-1.25'), Decimal('0.75'))
    """
    return as_decimal(parse_number(_plain(text).replace(",", "."), what))


@functools.lru_cache(maxsize=1024)
def typed_numbers(text: str, what: str, count: int) -> Vector:
    """A list of numbers, with brackets or without. The `count` that is expected settles what a comma is."""
    inner, bracketed = re.subn(r"[()\[\]{}]", " ", _plain(text))
    inner = inner.strip(" ,")
    parts = [part for part in re.split(r"[;\t]|, ", inner) if part.strip()]
    if ";" in inner or "\t" in inner or (len(parts) == count and (count > 1 or not bracketed)):
        return tuple(typed_number(part, what) for part in parts)
    return as_vector(parse_numbers(inner, what))


def bias_first(values: Sequence[Decimal], notation: Notation) -> Vector:
    """Weights, from the notation's order and sign into the program's."""
    return as_vector(notation.from_arranged([float(value) for value in values]))
