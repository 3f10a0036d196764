"""The command line: arguments in, results out."""

import sys
from collections.abc import Sequence
from pathlib import Path

from perceptron_gui.cli import program
from perceptron_gui.files.tables.formats import CONVERT_FLAG
lazy from perceptron_gui.files.tables import sheet_to_text

__all__ = ["main"]


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the program, and return its exit status. A frozen app also runs itself to read a workbook."""
    match sys.argv[1:] if arguments is None else arguments:
        case [flag, folder] if flag == CONVERT_FLAG and getattr(sys, "frozen", False):
            sheet_to_text.main(Path(folder))
            return 0
    return program.main(arguments)
