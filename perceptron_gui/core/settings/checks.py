"""Checks for settings. Each takes a value, or text as a user would type it, and returns the clean value."""

import math
import numbers
from collections.abc import Callable
from typing import Any

import numpy as np

from perceptron_gui.core.errors import InputError
from perceptron_gui.core.limits import MAX_MAGNITUDE
from perceptron_gui.core.numbers.parsing import check_number, parse_number, parse_numbers

Check = Callable[[Any, str], Any]
"""The second argument is the name to use in a message."""


def as_number(value: Any, name: str) -> float:
    """Any number within the limit."""
    if isinstance(value, str):
        return parse_number(value, name)
    try:
        if not isinstance(value, bool):
            return check_number(float(value), name)
    except TypeError, OverflowError:
        pass
    raise InputError(f"{name} must be a number of at most 1e12 in size, not {str(value)[:40]}.")


def as_positive(value: Any, name: str) -> float:
    """A number above 0."""
    number = as_number(value, name)
    if not 0 < number <= MAX_MAGNITUDE:
        raise InputError(f"{name} must be greater than 0, not {number:g}.")
    return number


def as_non_negative(value: Any, name: str) -> float:
    """A number that is 0 or above."""
    number = as_number(value, name)
    if number < 0:
        raise InputError(f"{name} must be 0 or more, not {number:g}.")
    return number + 0.0


def as_share(value: Any, name: str) -> float:
    """A share from 0 to 0.9, which may be typed as a percentage."""
    percent = isinstance(value, str) and value.strip().endswith("%")
    number = round(as_number(value.strip()[:-1], name) / 100, 12) if percent else as_number(value, name)
    if not 0 <= number <= 0.9:
        raise InputError(f"{name} must be a share from 0 to 0.9, such as 0.2 or 20%, not {number:g}.")
    return number


def whole(least: int, most: int) -> Check:
    """A check for a whole number in a range."""

    def check(value: Any, name: str) -> int:
        number = value if type(value) is int else as_number(value, name)
        if not least <= number <= most or number != math.floor(number):
            raise InputError(
                f"{name} must be a whole number from {least} to {most:,}, not {str(value)[:40]}."
            )
        return int(number)

    return check


def list_of(check: Check) -> Check:
    """A check for a list whose entries each pass `check`."""

    def check_all(values: Any, name: str) -> tuple[Any, ...]:
        each = f"Each number in {name}"
        if isinstance(values, str):
            values = parse_numbers(values, each)
        if not np.iterable(values) or not (cleaned := tuple(check(value, each) for value in values)):
            raise InputError(f"{name} must be a list of numbers.")
        return cleaned

    return check_all


def as_switch(value: Any, name: str) -> bool:
    """True or false."""
    if not (isinstance(value, numbers.Integral) or getattr(value, "shape", None) == ()) or value not in (
        0,
        1,
    ):
        raise InputError(f"{name} must be true or false, not {str(value)[:40]}.")
    return bool(value)
