"""Cutting text into rows of cells, a few milliseconds' worth at a time."""

import csv
import io
import itertools
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from perceptron_gui.core.errors import InputError
from perceptron_gui.files.tables.cells import is_figure

SPACES = " "
BATCH_CELLS = 8_000
_PIECE_LETTERS = 65_536
_MAX_LINE_LETTERS = 1_000_000
_LINE_END = re.compile(r"\r\n?|\n")


class Batch(NamedTuple):
    first: int  # the number of the first row, from 1
    rows: list[list[str]]
    share: float  # of the text, up to the last row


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


def lines(piece: str) -> Iterator[str]:
    return io.StringIO(piece, newline=None)


def split(source: Iterable[str], separator: str) -> Iterator[list[str]]:
    if separator == SPACES:
        source = (line.replace("\t", " ").strip() + "\n" for line in source)
    return csv.reader(source, delimiter=separator, skipinitialspace=True)


def batches(text: str, separator: str) -> Iterator[Batch]:
    done = 0
    quotes = False

    def tracked() -> Iterator[Iterator[str]]:
        nonlocal done, quotes
        for piece in pieces(text):
            done += len(piece)
            quotes = quotes or '"' in piece
            yield lines(piece)

    def closed() -> Batch:
        if quotes and "\n" in "".join(itertools.chain.from_iterable(rows)):
            _check_quotes(first, rows, separator)
        return Batch(first, rows, done / max(len(text), 1))

    first, size = 1, 0
    rows: list[list[str]] = []
    try:
        for row in split(itertools.chain.from_iterable(tracked()), separator):
            rows.append(row)
            size += len(row) + 1
            if size >= BATCH_CELLS:
                yield closed()
                first, size, rows = first + len(rows), 0, []
    except csv.Error:
        raise InputError(
            f"Row {first + len(rows)} has a cell longer than the limit of {csv.field_size_limit():,} "
            "characters. Is a quotation mark left open?"
        ) from None
    yield closed()


def _check_quotes(first: int, rows: list[list[str]], separator: str) -> None:
    """A cell may have several lines, but not lines that are rows swallowed by a stray quotation mark."""
    for number, row in enumerate(rows, first):
        for cell in row:
            for line in cell.split("\n")[1:]:
                inner = line.split(None if separator == SPACES else separator)
                if len(inner) >= max(len(row), 2) and any(map(is_figure, inner)):
                    raise InputError(f"Row {number} opens a quotation mark and does not close it.")
