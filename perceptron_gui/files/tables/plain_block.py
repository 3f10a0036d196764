"""A shortcut for large tables: `numpy.loadtxt` reads a block of lines that is just like the rows before it.

Whatever is unusual makes it give up, and the block is then read cell by cell, with the same result.
"""

import warnings
from collections.abc import Sequence

import numpy as np

from perceptron_gui.core.limits import MAX_MAGNITUDE
from perceptron_gui.core.numbers.arrays import Floats
from perceptron_gui.files.tables.columns import Column
from perceptron_gui.files.tables.splitting import BRACKETS, SPACES

_UNUSUAL = "#%`/"  # these may start a comment


def read_plain_block(
    block: list[str], columns: Sequence[Column], separator: str
) -> list[Floats | list[str]] | None:
    """Each column's numbers, or its cells if it has had words or gaps. None if the block is unusual."""
    mark = "," if separator != "," and any("," in column.marks.decimal for column in columns) else "."
    text, kinds = "".join(block), [_kind(column, mark) for column in columns]
    if not _is_plain(text, separator, mark) or set(kinds) == {object}:
        return None
    lines = block if mark == "." else text.replace(",", ".").split("\n")[: len(block)]
    try:
        found = _load(lines, kinds, None if separator == SPACES else separator)
    except ValueError, Warning:
        return None
    return found if len(found[0]) == len(block) and all(_is_sound(each, mark) for each in found) else None


def _load(lines: list[str], kinds: list[type], delimiter: str | None) -> list[Floats | list[str]]:
    with warnings.catch_warnings(action="error"):  # older numpy only warns of 1.5 among whole numbers
        dtype = [("", kind) for kind in kinds]
        rows = np.loadtxt(lines, dtype, comments=None, delimiter=delimiter, quotechar='"', ndmin=1)
    fields = (rows[name] for name in rows.dtype.names or ())
    return [field.tolist() if field.dtype == object else field.astype(np.float64) for field in fields]


def _kind(column: Column, mark: str) -> type:
    """A column gets fractions only once its own cells have shown what the mark means in it."""
    if column.first_bad or column.blank or column.marks.thousands:
        return object
    return np.float64 if mark in {*column.marks.decimal, *column.marks.doubtful} else np.int64


def _is_plain(text: str, separator: str, mark: str) -> bool:
    if separator == BRACKETS or (separator == SPACES and not text.isascii()) or (mark == "," and "." in text):
        return False
    odd_quotes = '"' in text and (' "' in text or text.count('"') % 2)
    return not odd_quotes and not any(symbol in text for symbol in _UNUSUAL)


def _is_sound(cells: Floats | list[str], mark: str) -> bool:
    if isinstance(cells, list):
        return mark == "." or "." not in "".join(cells)  # else a comma of the text was replaced
    return bool(np.abs(cells).max() <= MAX_MAGNITUDE)
