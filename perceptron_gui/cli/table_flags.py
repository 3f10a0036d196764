"""The flags that say how a table is read."""

import argparse
from pathlib import Path

from perceptron_gui.cli.terminal import with_progress
from perceptron_gui.files.tables import Selection, load_table

_FLAGS = {
    "label": ("COLUMN", "by name, or by number from 1"),
    "features": ("COLUMN,...", "by name, or by number from 1"),
    "positive": ("CLASS", "the class to call +1"),
    "negative": ("CLASS", "the class to call -1 (default: all the others)"),
}


def add_table_flags(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("tables")
    for name, (value, text) in _FLAGS.items():
        group.add_argument(f"--{name}", metavar=value, help=text)


def given_table_flags(options: argparse.Namespace) -> list[str]:
    return [f"--{name}" for name in _FLAGS if getattr(options, name) is not None]


def read_points(options: argparse.Namespace) -> Selection:
    """The points in FILE, read as the flags say."""
    table = with_progress(load_table(Path(options.file)), "Reading")
    choice = table.choose(*(getattr(options, name) for name in _FLAGS))
    return with_progress(table.select(choice), "Reading")
