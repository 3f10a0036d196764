"""The ways in: a file, pasted text, and the one call for Python."""

import os
import warnings
from collections.abc import Iterable
from pathlib import Path

from perceptron_gui.core.dataset import Dataset
from perceptron_gui.core.errors import InputError
from perceptron_gui.core.jobs import Job, finish
from perceptron_gui.files.reading import read_bytes
from perceptron_gui.files.tables.formats import OLD_OFFICE, ZIP, check_bytes, check_text
from perceptron_gui.files.tables.grid import read_grid
from perceptron_gui.files.tables.selection import left_out
from perceptron_gui.files.tables.separators import explicit_separator, find_separator
from perceptron_gui.files.tables.table import ClassName, ColumnName, Table


def read_table(
    path: str | os.PathLike[str],
    *,
    label: ColumnName | None = None,
    features: Iterable[ColumnName] | ColumnName | None = None,
    positive: ClassName | None = None,
    negative: ClassName | None = None,
) -> Dataset:
    """The labelled points in a CSV, TSV or text file, or in a workbook.

    Columns go by name or by number from 1. Of more than two classes, `positive` alone sets one against
    the rest. Rows with a missing value are left out, with a warning that gives their numbers.
    """
    table = finish(load_table(Path(path)))
    selection = finish(table.select(table.choose(label, features, positive, negative)))
    if selection.skipped:
        warnings.warn(f"{Path(path).name}: {left_out(selection.skipped)}.", stacklevel=2)
    return selection.data


def load_table(path: Path) -> Job[Table]:
    """Read a file. Its content tells what it is, whatever its name."""
    try:
        content = read_bytes(path)
        yield 0.0
        if content.startswith((ZIP, OLD_OFFICE)):
            from perceptron_gui.files.tables.workbooks import read_sheet  # text files need not pay for it

            text, sheet = yield from read_sheet(content)
            return Table((yield from read_grid(text, "\t")), sheet)
        check_bytes(content)
        text = _decoded(content)
        del content
        return (yield from parse_table(text))
    except MemoryError:
        raise InputError(f"There is not enough memory to read {path.name}.") from None


def parse_table(text: str) -> Job[Table]:
    """Read text, as from the clipboard."""
    text = text.removeprefix("\ufeff")
    separator = explicit_separator(text)
    if separator is None or "\0" in text:
        check_text(text)
        separator = yield from find_separator(text)
    return Table((yield from read_grid(text, separator)))


def _decoded(content: bytes) -> str:
    import ftfy  # slow to import, and a run from an example or a document never needs it

    try:
        return ftfy.guess_bytes(content)[0]
    except UnicodeError:
        raise InputError("The file starts as UTF-16 text, but is damaged or cut short.") from None
