"""Cutting text into rows of cells."""

import csv
import io
import itertools
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from perceptron_gui.core.errors import InputError
from perceptron_gui.files.tables.cells import is_number, is_spreadsheet_error

SPACES = " "
BRACKETS = "()"  # points as on a blackboard: (1, 2), +1
SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "bar": "|", "space": SPACES, "brackets": BRACKETS}
COMMENT_MARKS = ("#", "%", "//", "```")

_AS_SPACES = {SPACES: str.maketrans("\t", " "), BRACKETS: str.maketrans("\t()[],;:→", " " * 9)}
_PIECE_LETTERS = 65_536
_MAX_LINE_LETTERS = 1_000_000
_LINE_END = re.compile(r"\r\n?|\n")


class Row(NamedTuple):
    """The cells of a row, and its number as a spreadsheet would show it."""

    number: int
    cells: list[str]


def is_comment(cells: list[str], text_first: bool = True) -> bool:
    """Whether a row is a comment. Where the first column may hold text, a cell such as #7 starts none."""
    first = cells[0].strip()
    if not first.startswith(COMMENT_MARKS) or is_spreadsheet_error(first):
        return False
    return not (text_first and re.match(r"#\w", first) and any(map(is_number, cells[1:])))


def pieces(text: str) -> Iterator[str]:
    """The text in runs of whole lines."""
    start = 0
    while start < len(text):
        reach = start + _PIECE_LETTERS + _MAX_LINE_LETTERS
        found = _LINE_END.search(text, start + _PIECE_LETTERS, reach)
        if not found and reach < len(text):
            raise InputError(f"A line is longer than the limit of {_MAX_LINE_LETTERS:,} characters.")
        end = found.end() if found else len(text)
        yield text[start:end]
        start = end


def lines(text: str) -> Iterator[str]:
    """The lines of a text, whichever line ends it has."""
    return itertools.chain.from_iterable(io.StringIO(piece, newline=None) for piece in pieces(text))


def split(source: Iterable[str], separator: str, first: int = 1, count: int = 1) -> list[list[str]]:
    """The next `count` rows in some lines, of which the first has the number `first`."""
    if spaces := _AS_SPACES.get(separator):
        source, separator = (line.translate(spaces).strip() + "\n" for line in source), SPACES
    reader = csv.reader(source, delimiter=separator, skipinitialspace=True)
    rows: list[list[str]] = []
    try:
        rows.extend(itertools.islice(reader, count))
    except csv.Error:
        raise InputError(
            f"Row {first + len(rows)} has a cell longer than the limit of {csv.field_size_limit():,} "
            "characters. Is a quotation mark left open?"
        ) from None
    if reader.line_num > len(rows):
        _check_quotes(first, rows, separator)
    return rows


def _check_quotes(first: int, rows: list[list[str]], separator: str) -> None:
    """A cell may have several lines, but not lines that are rows swallowed by a stray quotation mark."""
    for number, row in enumerate(rows, first):
        for line in (line for cell in row for line in cell.split("\n")[1:]):
            inner = line.split(None if separator == SPACES else separator)
            if len(inner) >= max(len(row), 2) and any(map(is_number, inner)):
                raise InputError(f"Row {number} opens a quotation mark and does not close it.")
