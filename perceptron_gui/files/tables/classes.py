"""The classes of a label column: which spellings are one class, and which class is +1."""

import math
import re
import unicodedata
from collections.abc import Sequence

from perceptron_gui.core.data.dataset import PLAIN_CLASSES
from perceptron_gui.core.numbers.formatting import in_full
from perceptron_gui.files.tables.cells import (
    BOOLEANS,
    NO_CLASS,
    is_gap,
    is_number,
    is_word,
    read_number,
    tidy,
)

_OPPOSITES = [
    *(pair for pair in BOOLEANS if pair[0] not in ("f", "n")),  # a lone letter may stand for anything
    *(PLAIN_CLASSES, ("0", "1"), ("-", "+"), ("negative", "positive"), ("neg", "pos"), ("minus", "plus")),
    *(("off", "on"), ("fail", "pass"), ("failed", "passed"), ("failure", "success"), ("reject", "accept")),
    *(("rejected", "accepted"), ("denied", "approved"), ("rejected", "admitted"), ("bad", "good")),
    ("absent", "present"),
]
_SIGNS = {word: sign for pair in _OPPOSITES for word, sign in zip(pair, (-1, 1), strict=True)}


def spelled(cell: str) -> str:
    """The one spelling of a class: 1, 1.0 and +1 are all “1”."""
    value = read_number(cell)
    if math.isfinite(value):
        return in_full(value)
    text = unicodedata.normalize("NFC", " ".join(cell.replace("\ufeff", "").split()))
    return tidy(text) if tidy(text) == "-" or text.startswith("'") else text


def name_classes(cells: Sequence[str]) -> list[str | None]:
    """The class of each distinct cell of a column, or None for a gap."""
    numeric = not any(map(is_word, cells)) and any(map(is_number, cells))
    gaps = [is_gap(cell) if numeric else tidy(cell).lower() in NO_CLASS for cell in cells]
    names = [None if gap else spelled(cell) for cell, gap in zip(cells, gaps, strict=True)]
    if set(names) <= {"-1", "1", None}:
        return [PLAIN_CLASSES[1] if name == "1" else name for name in names]
    first = {name.casefold(): name for name in reversed(names) if name is not None}
    if len(first) < 2:  # then the case is all that tells the classes apart, as with A and a
        return names
    return [None if name is None else first[name.casefold()] for name in names]


def sign(name: str) -> int:
    """+1 for an affirmative word, −1 for a negative one, else 0."""
    word = name.casefold()
    return _SIGNS.get(word, -1 if re.match(r"(not|non|no)[ _-]", word) else 0)


def order(name: str) -> tuple[int, float, str, str]:
    """Of two classes the later is +1: the larger number, the affirmative word, else by the alphabet."""
    value = read_number(name)
    if math.isfinite(value):
        return 0, value, "", ""
    return sign(name), math.inf, name.casefold(), name


def opposite(name: str) -> str:
    """A name for the class that has no rows, or for all the other classes together."""
    for pair in _OPPOSITES:
        if name.casefold() in pair:
            return pair[1 - pair.index(name.casefold())]
    return f"not {name}"


def find_class(wanted: str, names: Sequence[str]) -> str | None:
    """The name that is spelled like `wanted`, if there is just one."""
    for fold in (str, str.casefold):
        found = [name for name in names if fold(spelled(name)) == fold(spelled(wanted))]
        if len(found) == 1:
            return found[0]
    return None
