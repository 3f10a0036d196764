"""Numbers as people write and read them."""

import decimal
import re
import sys
from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import TypeAlias

from perceptron_gui.core.errors import InputError
from perceptron_gui.core.exact import as_decimal, exactly
from perceptron_gui.core.limits import MAX_MAGNITUDE

Number: TypeAlias = Decimal | Fraction | float

MINUS = "−"
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_WHOLE_DIGITS = 8  # a number this short is shown in full, so blackboard numbers are never cut
_CUT = decimal.Context(prec=4, rounding=decimal.ROUND_DOWN)
_TYPED = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?", re.IGNORECASE | re.ASCII)


@exactly
def in_full(value: Decimal | float) -> str:
    """Every digit, in plain ASCII: for files, and for fields that are read back."""
    tidy = (value if isinstance(value, Decimal) else as_decimal(value)).normalize() + 0
    return (
        format(tidy, "f") if -7 < tidy.adjusted() < 16 else format(tidy.normalize(), "e").replace("e+", "e")
    )


def show_in_full(value: Decimal | float) -> str:
    """Every digit, for reading."""
    return in_full(value).replace("-", MINUS)


def vector_in_full(values: Iterable[Decimal | float]) -> str:
    return bracket([show_in_full(value) for value in values])


def show(value: Number) -> str:
    """For reading. Every digit shown is a true one, and … marks that more follow.

    >>> show(-0.5), show(2 / 3), show(Fraction(1, 3))
    ('−0.5', '0.6666…', '1/3')
    """
    if isinstance(value, Fraction):
        if 10**6 % value.denominator and value.denominator < 1000 and abs(value.numerator) < 10**6:
            return str(value).replace("-", MINUS)
        value = decimal.Context(prec=60, rounding=decimal.ROUND_DOWN).divide(
            value.numerator, value.denominator
        )
    number = value if isinstance(value, Decimal) else as_decimal(value)
    text = in_full(number)
    if len(text.partition("e")[0].replace(".", "").strip("-0")) > _WHOLE_DIGITS and (
        "." in text or "e" in text
    ):
        if 3 <= number.adjusted() < 16:
            text = text[: text.index(".") + 2] + "…"
        elif -5 < number.adjusted() < 3:
            text = format(_CUT.plus(number), "f") + "…"
        else:
            text = format(_CUT.plus(number), "e").replace("e+", "e").replace("e", "…e")
    return text.replace("-", MINUS)


def show_rounded(value: float, digits: int = 4) -> str:
    """For measurements that were never exact, such as a margin or a network's weights."""
    if 0 < abs(value) < sys.float_info.min:  # so small that a float keeps only its sign
        return "tiny" if value > 0 else f"{MINUS}tiny"
    return in_full(float(f"{value:.{digits}g}")).replace("-", MINUS)


def show_label(label: int) -> str:
    return "+1" if label > 0 else f"{MINUS}1" if label < 0 else "0"


def show_share(share: float) -> str:
    """A percentage that says 100% or 0% only when it is true."""
    percent = 100 * share if share in (0, 1) else min(max(100 * share, 0.1), 99.9)
    return f"{percent:.1f}".removesuffix(".0") + "%"


def bracket(texts: Sequence[str], most: int | None = None) -> str:
    """A vector, with its middle left out if it has more than `most` entries."""
    if most is not None and len(texts) > most:
        texts = [*texts[: most - 1], "⋯", texts[-1]]
    return f"({', '.join(texts)})"


def show_vector(values: Sequence[Number], most: int | None = None) -> str:
    if most is not None and len(values) > most + 1:
        values = [*values[:most], values[-1]]
    return bracket([show(value) for value in values], most)


def factor(text: str) -> str:
    """A number as the second half of a product."""
    return f"({text})" if text.startswith((MINUS, "+")) else text


def add_up(terms: Iterable[str]) -> str:
    """Terms as a sum, where adding a negative term reads as a subtraction."""
    return " + ".join(terms).replace(f"+ {MINUS}", f"{MINUS} ")


def subscript(letter: str, index: int) -> str:
    return letter + str(index).translate(_SUBSCRIPTS)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def check_number(value: float, what: str) -> float:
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
        raise InputError(f"{what} must be a number, such as 0.5, not “{text.strip()[:40]}”.")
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
