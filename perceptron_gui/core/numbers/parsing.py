"""Numbers as people type them."""

import re

from perceptron_gui.core.errors import InputError
from perceptron_gui.core.limits import MAX_MAGNITUDE
from perceptron_gui.core.numbers.formatting import MINUS

_TYPED = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?", re.IGNORECASE | re.ASCII)


def check_number(value: float, what: str) -> float:
    """The value, if it is finite and within the limit. `what` names it in the message."""
    if not abs(value) <= MAX_MAGNITUDE:
        raise InputError(f"{what} must be a finite number of at most 1e12 in size, not {value}.")
    return value


def parse_number(text: str, what: str = "The value") -> float:
    """One typed number, with a point or a comma, and perhaps an exponent or a typographic minus."""
    plain = text.strip().replace(MINUS, "-").replace("–", "-")
    if re.fullmatch(r"[+-]?[1-9]\d{0,2},\d{3}", plain):
        raise InputError(f"“{plain}” could mean {plain.replace(',', '.')} or {plain.replace(',', '')}.")
    plain = plain.replace(",", ".")
    if not _TYPED.fullmatch(plain):
        kind = "a decimal" if "/" in plain else "a number"
        raise InputError(f"{what} must be {kind}, such as 0.5, not “{text.strip()[:40]}”.")
    return check_number(float(plain), what)


def parse_numbers(text: str, what: str = "Each value") -> tuple[float, ...]:
    """A typed list. Commas part the numbers, unless semicolons or bare spaces do."""
    inner = text.strip().strip("()[]").strip()
    if ";" in inner:
        parts = inner.split(";")
    elif re.search(r"[^,\s]\s+[^,\s]", inner):
        parts = [part.rstrip(",") for part in inner.split()]
    else:
        parts = inner.split(",")
    return tuple(parse_number(part, what) for part in parts if part.strip())
