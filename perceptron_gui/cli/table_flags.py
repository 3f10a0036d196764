"""The flags that say how a table is read: one for each part of a `Reading`."""

import argparse
from pathlib import Path

from perceptron_gui.cli.terminal import with_progress
lazy from perceptron_gui.files.tables import SEPARATORS, Points, Reading, TableReader

_FLAGS = {
    "encoding": ("NAME", "of a text file, such as utf-8 or windows-1251"),
    "sheet": ("NAME|N", "of a workbook, by name or by number from 1"),
    "separator": ("NAME", f"{', '.join(SEPARATORS)}, or the symbol itself"),
    "header": ("ROW", "the number of the row with the names, or 0 for none"),
    "label": ("COLUMN", "by name, or by number from 1"),
    "features": ("COLUMN,...", "by name, by number from 1, or as a range such as 2-5"),
    "positive": ("CLASS", "the class to call +1"),
    "negative": ("CLASS", "the class to call -1 (default: all the others)"),
}


def add_table_flags(parser: argparse.ArgumentParser) -> None:
    """Add the flags to a command."""
    group = parser.add_argument_group("tables")
    for name, (value, text) in _FLAGS.items():
        group.add_argument(f"--{name}", metavar=value, help=text, type=int if name == "header" else str)


def given_table_flags(options: argparse.Namespace) -> list[str]:
    """The flags that the user has given."""
    return [f"--{name}" for name in _FLAGS if getattr(options, name) is not None]


def read_points(options: argparse.Namespace) -> Points:
    """The points in FILE, read as the flags say."""
    asked = Reading(**{name: getattr(options, name) for name in _FLAGS})
    return with_progress(TableReader(Path(options.file)).read(asked), "Reading").unconfirmed_points()
