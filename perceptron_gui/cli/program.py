"""One function for each command."""

import argparse
import contextlib
import gc
import io
import os
import signal
import sys
from collections.abc import Sequence
from pathlib import Path
lazy from importlib.metadata import version

from perceptron_gui.cli.arguments import COMMANDS, parse
from perceptron_gui.cli.output import write_out
from perceptron_gui.cli.source import Source, asked_settings, is_table, read_source
from perceptron_gui.cli.table_flags import given_table_flags
from perceptron_gui.core.document.scene import Document
from perceptron_gui.core.errors import InputError
from perceptron_gui.core.settings.settings import DEFAULTS, NOTATION_SETTINGS
from perceptron_gui.ui.system import check_system, ending_signals
lazy from perceptron_gui.cli.export import export
lazy from perceptron_gui.cli.homework import homework, mark
lazy from perceptron_gui.cli.reports import check_report, train_report
lazy from perceptron_gui.ui.application import show_error, show_window


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command, or open the window. Returns the exit status: 2 for bad input, 130 for Ctrl+C."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")  # Windows pipes have no η or −
    arguments = sys.argv[1:] if arguments is None else arguments
    try:
        try:
            options = parse(arguments)
        finally:
            write_out("")  # --help exits with its text still in the buffer
        if options.command is None:
            return _window(options)
        for number in ending_signals():  # as Ctrl+C does, so that they leave no partial file
            signal.signal(number, signal.default_int_handler)
        if report := _command(options):
            write_out(f"{report}\n")
    except InputError as error:
        print(error, file=sys.stderr)
        if _has_no_console(arguments):
            _show_in_a_box(str(error))
        return 2
    except KeyboardInterrupt:
        print("Stopped.", file=sys.stderr)
        return 130
    return 0


def _command(options: argparse.Namespace) -> str:
    """Carry out a command, and return what it has to print."""
    if options.command in ("homework", "mark"):
        return homework(options) if options.command == "homework" else mark(options)
    source = read_source(options)
    if options.command == "export":
        export(source, options)
        return source.summary
    source.check_points()
    return (train_report if options.command == "train" else check_report)(source, options.json)


def _has_no_console(arguments: Sequence[str]) -> bool:
    """Whether nobody would read standard error, as after a double click."""
    if sys.stderr is None:
        return True
    launched = Path(sys.argv[0]).stem == "perceptron-playground" and not COMMANDS.keys() & arguments[:1]
    return launched and not sys.stderr.isatty()


def _show_in_a_box(message: str) -> None:
    with contextlib.suppress(InputError):  # there may be no display either
        check_system(display=True)
        show_error(message)


def _window(options: argparse.Namespace) -> int:
    if options.version:
        write_out(f"perceptron-gui {version('perceptron-gui')}\n")
        return 0
    options.scene = options.scene or ("1" if options.present else None)
    flags = given_table_flags(options) or asked_settings(options) or options.standardise
    # A table with no flags is read in the window, which can ask about it.
    unasked = is_table(options) and not (flags or options.example)
    given = options.file is not None or options.example is not None
    source = read_source(options) if given and not unasked else None
    if unasked and not os.path.isfile(options.file):
        raise InputError(f"There is no file {options.file}. The commands are {', '.join(COMMANDS)}.")
    if not given and asked_settings(options) and asked_settings(options).keys() <= set(NOTATION_SETTINGS):
        source = Source(Document().written_like(DEFAULTS.asked(**asked_settings(options))))
    elif not given and flags:
        raise InputError("Settings and table flags need a FILE, or --example NAME.")
    check_system(display=True)
    gc.disable()  # start-up makes next to no garbage, and `show_window` switches the collector on again
    table = Path(options.file) if unasked else None
    return show_window(
        source.document if source else None, source.origin if source else None, table, options.present
    )
