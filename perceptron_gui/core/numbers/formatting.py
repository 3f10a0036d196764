"""Numbers as people read them. A rounded number is always marked, and never loses its sign."""

import decimal
import functools
import math
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from perceptron_gui.core.numbers.exact import as_decimal, exactly

type Number = Decimal | Fraction | float

MINUS, TIMES, ABOUT, OMITTED = "−", "×", "≈", "⋯"
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


@exactly
def in_full(value: Decimal | float) -> str:
    """Every digit, in plain ASCII: for files, and for fields that are read back."""
    tidy = (value if isinstance(value, Decimal) else as_decimal(value)).normalize() + 0
    return (
        format(tidy, "f") if -7 < tidy.adjusted() < 16 else format(tidy.normalize(), "e").replace("e+", "e")
    )


@dataclass(frozen=True)
class Written:
    """A number or a vector as text, and whether digits were rounded away."""

    text: str
    rounded: bool = False

    def __str__(self) -> str:
        return ABOUT * self.rounded + self.text

    @property
    def factor(self) -> str:
        """The text as the second half of a product, in brackets if it has a sign."""
        return f"({self.text})" if self.text.startswith((MINUS, "+")) else self.text


def equals(result: Written, *operands: Written) -> str:
    """The end of an equation: "= 2", or "≈ 2" if any number in the equation was rounded.

    >>> equals(Written("0.5"), Written("0.3333", rounded=True))
    '≈ 0.5'
    """
    return f"{ABOUT if any(each.rounded for each in (result, *operands)) else '='} {result.text}"


@dataclass(frozen=True)
class Precision:
    """How much of a number or a vector is written."""

    whole: float = 8
    """A number with at most this many digits is written in full, so blackboard numbers are never cut."""
    rounded: int = 4
    """How many digits a longer one keeps."""
    float_digits: int = 14
    """The digits of a float beyond these are taken as noise, so that 0.1 + 0.2 reads as 0.3."""
    entries: int | None = 8
    """Longer vectors and sums have their middle left out."""

    @functools.lru_cache(maxsize=1024, typed=True)  # noqa: B019 (there are only a few precisions)
    def number(self, value: Number) -> Written:
        """One number. Decimals and fractions are exact; a float is the result of float arithmetic.

        >>> print(*map(ON_SCREEN.number, [Decimal("-0.5"), 2 / 3, Fraction(1, 3), 0.1 + 0.2]))
        −0.5 ≈0.6667 1/3 0.3
        """
        if isinstance(value, Fraction):
            simple = value.denominator < 1000 and abs(value.numerator) < 10**6
            if 10**6 % value.denominator and (simple or self.whole == math.inf):
                return Written(str(value).replace("-", MINUS))
            value = _as_long_decimal(value)
        elif not isinstance(value, Decimal):
            if 0 < abs(value) < sys.float_info.min:  # so small that a float keeps only its sign
                return Written(MINUS * (value < 0) + "tiny")
            value = as_decimal(float(f"{value:.{self.float_digits}g}"))
            if value.adjusted() >= max(8, self.whole):  # as in a run that diverges
                short = decimal.Context(prec=self.rounded).normalize(value)
                return Written(f"{short:e}".replace("e+", "e").replace("-", MINUS), short != value)
        text = in_full(value)
        digits = text.partition("e")[0].replace(".", "").strip("-0")
        if len(digits) <= self.whole or (self.whole > 4 and text.lstrip("-").isdigit()):
            return Written(text.replace("-", MINUS))
        before_point = value.adjusted() + 1
        kept = max(self.rounded, before_point if self.whole > 4 and before_point < 16 else 0)
        short = decimal.Context(prec=kept).plus(value)
        return Written(in_full(short).replace("-", MINUS), short != value)

    def kept(self, count: int) -> Sequence[int | None]:
        """The places in a vector or a sum that are written, with None for its omitted middle."""
        if (
            self.entries is None or count <= self.entries + 1
        ):  # to leave out a single entry would save nothing
            return range(count)
        return [*range(self.entries - 1), None, count - 1]

    def vector(self, values: Sequence[Number]) -> Written:
        """Numbers in brackets."""
        parts = [Written(OMITTED) if j is None else self.number(values[j]) for j in self.kept(len(values))]
        return Written(bracket([part.text for part in parts]), any(part.rounded for part in parts))

    def apart(self, one: Number, other: Number) -> tuple[Written, Written]:
        """Two numbers that are being compared, with enough digits to differ if they do."""
        pair = self.number(one), self.number(other)
        if one != other and pair[0].text == pair[1].text:
            return AS_DATA.number(one), AS_DATA.number(other)
        return pair


ON_SCREEN = Precision()
EVERY_DIGIT = Precision(whole=math.inf, entries=20)
AS_DATA = Precision(whole=math.inf, float_digits=17, entries=None)


def _as_long_decimal(value: Fraction) -> Decimal:
    """Exact if the fraction has a decimal of up to 60 digits; else never rounded to a short one."""
    return decimal.Context(prec=60, rounding=decimal.ROUND_05UP).divide(value.numerator, value.denominator)


def show(value: Number) -> str:
    """A number that a user gave, for reading. A float means the decimal that it shows."""
    return str(ON_SCREEN.number(as_decimal(value) if isinstance(value, float) else value))


def measurement(value: Number, digits: int = 4) -> Written:
    """A figure that needs only a few digits, such as a margin or a loss."""
    return Precision(whole=min(4, digits), rounded=digits).number(value)


def show_share(share: float) -> str:
    """A percentage that says 100% or 0% only when it is true."""
    percent = 100 * share if share in (0, 1) else min(max(100 * share, 0.1), 99.9)
    return f"{percent:.1f}".removesuffix(".0") + "%"


def bracket(texts: Sequence[str], most: int | None = None) -> str:
    """A list in brackets, with its middle left out if it has more than `most` entries."""
    if most is not None and len(texts) > most:
        texts = [*texts[: most - 1], OMITTED, texts[-1]]
    return f"({', '.join(texts)})"


def add_up(terms: Iterable[str]) -> str:
    """Terms as a sum, where adding a negative term reads as a subtraction."""
    return " + ".join(terms).replace(f"+ {MINUS}", f"{MINUS} ")


def subscript(letter: str, index: int) -> str:
    """A letter with a number below the line."""
    return letter + str(index).translate(_SUBSCRIPTS)


def counted(count: int, noun: str) -> str:
    """A count and its noun, such as "1 point" or "2,000 points"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(names: Sequence[str]) -> str:
    """Some names as a sentence lists them, such as "a, b and c"."""
    return names[0] if len(names) == 1 else f"{', '.join(names[:-1])} and {names[-1]}"
