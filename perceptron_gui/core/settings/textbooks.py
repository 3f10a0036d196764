"""The conventions of well-known courses, and the adjustments that a user can make to them."""

import functools
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from perceptron_gui.core.errors import InputError

_LONGEST_SYMBOL = 8


@dataclass(frozen=True)
class Textbook:
    """How one book writes the perceptron. The defaults are the program's own way."""

    title: str = "None"
    tie: str = "mistake"
    labels: str = "±1"
    bias_place: str = "first"
    first_epoch: str = "0"
    update: str = "label"
    """Whether the update is written with the label, or with the error: the label less the output."""
    unit_rate: str = "written"
    weights: str = "w"
    bias: str = "bias"
    threshold: str = "θ"
    rate: str = "η"
    inputs: str = "x"
    target: str = "y"
    output: str = "ŷ"
    error: str = ""
    """A name for the label less the output, if the book has one."""
    score: str = "s"
    margin: str = "margin"

    @property
    def signed_labels(self) -> bool:
        """Whether the labels are −1 and +1, and not 0 and 1."""
        return self.labels == "±1"

    @property
    def step_factor(self) -> int:
        """How many times the usual step an update is: with labels of ±1, a mistake's error is ±2."""
        return 2 if self.update == "error" and self.signed_labels else 1

    @property
    def symbols(self) -> dict[str, str]:
        """The symbols that this way of writing makes use of, by part."""
        unused = {"bias" if self.bias_place == "threshold" else "threshold"}
        unused |= set() if self.update == "error" else {"output", "error"}
        return {part: getattr(self, part) for part in SYMBOLS if part not in unused and getattr(self, part)}


_FROM_ONE = Textbook(first_epoch="1")
_ZERO_ONE = replace(_FROM_ONE, labels="0/1", update="error", tie="positive", rate="α")
_BIAS_LAST: dict[str, Any] = {"bias_place": "last", "bias": "b"}

TEXTBOOKS: dict[str | None, Textbook] = {
    None: Textbook(),
    "mit": replace(_FROM_ONE, title="MIT", weights="θ", bias="θ₀", bias_place="last", unit_rate="unwritten"),
    "cs229": replace(_ZERO_ONE, title="Stanford CS229", weights="θ", bias="θ₀", output="h"),
    "raschka": replace(_ZERO_ONE, title="Raschka", rate="η", **_BIAS_LAST),
    "hagan": replace(
        _ZERO_ONE,
        title="Hagan",
        inputs="p",
        target="t",
        output="a",
        error="e",
        unit_rate="unwritten",
        **_BIAS_LAST,
    ),
    "mitchell": replace(
        _FROM_ONE, title="Mitchell", bias="w₀", target="t", output="o", update="error", tie="negative"
    ),
    "fausett": replace(_FROM_ONE, title="Fausett", rate="α", target="t", margin="θ", **_BIAS_LAST),
    "threshold": replace(_ZERO_ONE, title="Threshold unit", bias_place="threshold", target="t", output="o"),
}

CONVENTIONS: dict[str, tuple[str, dict[str, str]]] = {
    "labels": ("Labels", {"±1": "−1 and +1", "0/1": "0 and 1"}),
    "bias_place": ("The bias", {"first": "comes first", "last": "comes last", "threshold": "is a threshold"}),
    "first_epoch": ("First epoch", {"0": "0", "1": "1"}),
    "update": ("The update uses", {"label": "the label", "error": "the label less the output"}),
    "unit_rate": ("A rate of 1 is", {"written": "written", "unwritten": "left out"}),
}
"""The adjustable parts that are a choice: each one's title, and its choices with theirs."""

SYMBOLS = {
    "weights": "Weights",
    "bias": "Bias",
    "threshold": "Threshold",
    "rate": "Learning rate",
    "inputs": "Inputs",
    "target": "Label",
    "output": "Output",
    "error": "Error",
    "score": "Score",
    "margin": "Margin",
}
"""The adjustable parts that are a symbol, with their titles."""


def _pairs(text: str, name: str) -> dict[str, str]:
    pairs = [item.partition("=") for item in text.split(",") if item.strip()]
    if not all(sign for _, sign, _ in pairs):
        raise InputError(f"{name} must be a list such as labels=0/1,rate=r, not “{text[:40]}”.")
    return {part.strip(): value for part, _, value in pairs}


def _part(part: str, value: str) -> str:
    if part in CONVENTIONS:
        value = re.sub(r"^(\+/?-1|-1/\+?1)$", "±1", value)
        if value not in (choices := CONVENTIONS[part][1]):
            raise InputError(f"{part} must be one of {', '.join(choices)}, not “{value[:40]}”.")
    elif part not in SYMBOLS:
        parts = ", ".join([*CONVENTIONS, *SYMBOLS])
        raise InputError(f"The notation has no part “{part[:40]}”. The parts are {parts}.")
    elif value or part != "error":
        plain = all(unicodedata.category(character)[0] in "LMN" or character in "′_" for character in value)
        if not (plain and value[:1].isalpha() and len(value) <= _LONGEST_SYMBOL):
            raise InputError(
                f"The symbol for the {SYMBOLS[part].lower()} must be a letter or a word of at most "
                f"{_LONGEST_SYMBOL} letters and digits, not “{value[:40]}”."
            )
    return value


def as_adjustments(value: Any, name: str) -> str:
    """The check for the `notation` setting. It takes a mapping or text, and gives text in one spelling.

    >>> as_adjustments({"rate": "r", "labels": "0/1"}, "notation")
    'labels=0/1,rate=r'
    """
    if not isinstance(value, str | Mapping):
        raise InputError(f"{name} must be a dict, or text such as labels=0/1,rate=r.")
    parts = _pairs(value, name) if isinstance(value, str) else {str(k): v for k, v in value.items()}
    return ",".join(f"{part}={_part(part, str(parts[part]).strip())}" for part in sorted(parts))


@functools.lru_cache(maxsize=64)
def adjusted(textbook: str | None, adjustments: str) -> Textbook:
    """A textbook with a user's adjustments. No symbol may come to mean two things."""
    book = replace(TEXTBOOKS[textbook], **_pairs(adjustments, "notation"))
    owners: dict[str, str] = {}
    for part, symbol in book.symbols.items():
        if (owner := owners.setdefault(symbol, part)) != part:
            both = f"the {SYMBOLS[owner].lower()} and the {SYMBOLS[part].lower()}"
            raise InputError(f"{symbol} cannot stand for both {both}. Give one of them another symbol.")
    return book
