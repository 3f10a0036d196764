"""What a cell holds: a number, a gap (NaN), or anything else (`BAD`)."""

import contextlib
import math
import re
from collections.abc import Sequence

import numpy as np

from perceptron_gui.core.limits import MAX_MAGNITUDE
from perceptron_gui.core.numbers.arrays import Floats

BAD = math.inf
BOOLEANS = [
    *(("false", "true"), ("f", "t"), ("no", "yes"), ("n", "y"), ("falsch", "wahr"), ("nein", "ja")),
    *(("faux", "vrai"), ("non", "oui"), ("falso", "verdadero"), ("no", "sí"), ("não", "sim")),
    *(("ложь", "истина"), ("нет", "да"), ("hayır", "evet"), ("否", "是")),
]
_BOOLEAN_WORDS = {word for pair in BOOLEANS for word in pair}
NO_CLASS = frozenset({"", "?", "na", "n/a", "n.a.", "nan", "null", "<na>", "#n/a", "#nv", "\\n"})
# These are gaps among numbers, but among words they can be classes, as - is beside +.
_NO_NUMBER = NO_CLASS | {"-", "--", "—", ".", "none", "missing", "-nan", "+nan"}
_USUAL_GAPS = dict.fromkeys(("", "NA", "?"), "nan")

_MINUSES = "−–‒‐‑－"
_TIDY = str.maketrans(dict.fromkeys(_MINUSES, "-") | dict.fromkeys("\u200b\u200e\u200f\ufeff") | {"．": "."})
_PLAIN = re.compile(r"[+-]?(\d+([.,]\d*)?|[.,]\d+)([eE][+-]?\d+)?")
# A plain space is no thousands mark, since 100 200 may as well be two cells.
_GROUPED = re.compile(r"([+-]?[1-9]\d{0,2}([.,'’\xa0\u202f\u2009])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?")
_WITH_UNIT = re.compile(
    r"[(\[<>~≈'$€£¥ +-]*(\d+/\d+|[\d.,]*\d) ?([%$€£)\]-]|°[CF]?|[kcmµ]?[mgsl]|h|min|in|ft|lbs?)?"
)


def tidy(cell: str) -> str:
    """Without stray spaces, invisible marks and single quotes around it, and with a keyboard's minus."""
    text = (cell if cell.isascii() else cell.translate(_TIDY)).strip()
    return text[1:-1] if len(text) > 1 and text[0] == text[-1] == "'" else text


def read_number(cell: str) -> float:
    """The value of one cell. A lone point or comma is a decimal mark; `marks` checks the doubtful ones."""
    text = tidy(cell)
    if _PLAIN.fullmatch(text):
        return float(text.replace(",", "."))
    if grouped := _GROUPED.fullmatch(text):
        return float(f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or 0}")
    return math.nan if text.lower() in _NO_NUMBER else BAD


def read_numbers(cells: Sequence[str]) -> Floats:
    """`read_number` for many cells, where a number past the limit is bad too."""
    values = _read_plain_numbers(cells)
    if values is None:
        values = np.fromiter(map(read_number, cells), np.float64, len(cells))
    values[np.abs(values) > MAX_MAGNITUDE] = BAD
    return values


def _read_plain_numbers(cells: Sequence[str]) -> Floats | None:
    """The usual case, with no Python code run for each cell."""
    joined = "\0".join(cells)
    if "_" in joined:  # Python alone reads 1_2 as twelve
        return None
    if "," in joined or _MINUSES[0] in joined:
        cells = joined.replace(",", ".").replace(_MINUSES[0], "-").split("\0")
    for texts in (cells, map(_USUAL_GAPS.get, cells, cells, strict=True)):
        with contextlib.suppress(ValueError):
            return np.fromiter(map(float, texts), np.float64, len(cells))
    return None


def is_gap(cell: str) -> bool:
    """Whether the cell stands for a missing number."""
    return tidy(cell).lower() in _NO_NUMBER


def is_number(cell: str) -> bool:
    """Whether a number was meant, even one that we refuse, such as 12% or (1.5)."""
    text = tidy(cell)
    if _PLAIN.fullmatch(text) or _GROUPED.fullmatch(text):
        return not text.endswith(",")
    found = _WITH_UNIT.fullmatch(text)
    return found is not None and ("/" in found[1] or math.isfinite(read_number(found[1])))


def is_boolean(cell: str) -> bool:
    """Whether this is a word for true or false. Only its column tells if it is meant so."""
    return tidy(cell).casefold() in _BOOLEAN_WORDS


def is_word(cell: str) -> bool:
    """Whether the cell is neither a number nor a gap."""
    return not (is_number(cell) or is_gap(cell))


def is_spreadsheet_error(cell: str) -> bool:
    """Whether this is what a failed formula leaves, such as #REF!."""
    return bool(re.fullmatch(r"#(N/A|NV|[A-ZÄÖÜ/0]+[!?])", cell))


def filled_width(row: Sequence[str]) -> int:
    """The number of cells, less the empty ones at the end."""
    if not "".join(row).strip():
        return 0
    return next(width for width in range(len(row), 0, -1) if row[width - 1].strip())
