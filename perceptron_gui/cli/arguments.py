"""The flags. Those for settings come from their one declaration."""

import argparse
import os
import re
from collections.abc import Sequence
from typing import NoReturn

from perceptron_gui.cli.table_flags import add_table_flags
from perceptron_gui.core.document.view import BESIDE, OMISSIBLE
from perceptron_gui.core.errors import InputError
from perceptron_gui.core.settings.settings import DEFAULTS, SPECS
from perceptron_gui.core.text.notation import notation_of
lazy from perceptron_gui.core.teaching.exercise import USUAL_POINTS, USUAL_UPDATES

COMMANDS = {
    "train": "train, and print how the run ends",
    "check": "say whether a line can separate the points",
    "export": "write a figure, an animation, a worked solution, a script, the points or a document",
    "homework": "write a sheet with a different problem for each student, and one key",
    "mark": "mark a table that was worked by hand, or a folder of them",
}


_DEFAULT_WORDS = {
    "eta": "1 for the perceptron, and a stable rate for the other rules",
    "start": "zeros; a list has the bias first, in every textbook",
    "tie": "the textbook's, else mistake",
    "notation": "none",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message[0].upper()}{message[1:]}. See {self.prog} --help.")


def _parser(command: str | None) -> argparse.ArgumentParser:
    others = "\n".join(f"  {name:<10}{text}" for name, text in COMMANDS.items())
    parser = _Parser(
        prog=f"perceptron-gui {command or ''}".strip(),
        description=COMMANDS.get(
            command or "", "Watch a perceptron learn. With no command, open the window."
        ),
        epilog=None if command else f"commands, which need no display (each has its own --help):\n{others}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    if command == "homework":
        _add_homework_flags(parser)
    else:
        _add_file_flags(parser, command)
    _add_settings(parser)
    return parser


def _add_homework_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--students", required=True, metavar="N|NAMES_FILE", help="how many, or a file with one name a line")
    add("--updates", metavar="N", help=f"how many updates each problem takes (default: {USUAL_UPDATES})")
    add("--points", metavar="N", help=f"how many points each problem has (default: {USUAL_POINTS})")
    add("-o", "--output", required=True, metavar="FOLDER", help="gets the folder sheets, and key.pdf")


def _add_file_flags(parser: argparse.ArgumentParser, command: str | None) -> None:
    """The flags of the commands that read a FILE."""
    add = parser.add_argument
    if command == "mark":
        add("file", nargs="?", metavar="PROBLEM", help="a FILE as for train, or the folder of a class set")
        add("answers", metavar="ANSWERS", help="the table that was worked, or a folder of them")
        add("-o", "--output", metavar="MARKS.csv", help="for two folders: where the marks go")
        add("--force", action="store_true", help="replace MARKS.csv if it exists")
    else:
        add("file", nargs="?", metavar="FILE", help="a table or a .perceptron document")
    add("--example", metavar="NAME", help="an example in place of FILE, such as xor, three-points or lesson")
    add("--scene", metavar="N", help="which scene of a document, from 1")
    add("--standardise", action="store_true", help="give each feature mean 0 and standard deviation 1")
    if command is None:
        add("--present", action="store_true", help="begin in full screen, at the first scene")
        add("--version", action="store_true", help="print the version")
    elif command == "export":
        add(
            "-o",
            "--output",
            required=True,
            metavar="OUT",
            help=".png .svg .pdf .gif .md .tex .csv .py .perceptron",
        )
        add("--force", action="store_true", help="replace a document, a table of points, or FILE itself")
        add("--exercise", metavar="UPDATES", help="in place of FILE: a new exercise, chosen by --seed")
        add("--points", metavar="N", help=f"how many points the exercise has (default: {USUAL_POINTS})")
        add(
            "--step",
            metavar="N",
            help="the step to show, or end (default: as saved; for a table, the end)",
        )
        add("--size", metavar="WxH", help="of a picture (default: 1280x720)")
        add(
            "--picture",
            metavar="NAME",
            choices=BESIDE,
            help=f"what stands beside the plot: {', '.join(BESIDE)}",
        )
        add("--text", action="store_true", help="a figure with the scene's text")
        add("--answer", action="store_true", help="a figure with the scene's text and its answer")
        add("--without", metavar="PARTS", help=f"leave out any of {','.join(OMISSIBLE)}, or all")
        add("--all-scenes", action="store_true", help="with OUT.pdf: the whole lecture")
        add("--speed", metavar="N", help="frames a second of a GIF (default: about 14 seconds in all)")
        add("--plain", action="store_true", help="the plot alone, with no title, counters or second picture")
        add(
            "--frames", action="store_true", help="with OUT.png: the run as numbered frames in the folder OUT"
        )
        add("--max-frames", metavar="N", help="longer runs are sampled (default: 100)")
        add(
            "--solution", action="store_true", help="with OUT.csv: the worked solution in place of the points"
        )
        add(
            "--updates-only",
            action="store_true",
            help="a worked solution without the steps that change nothing",
        )
        add(
            "--worksheet",
            action="store_true",
            help="the blanks of a worked solution; its key goes to OUT-key",
        )
    else:
        add("--json", action="store_true", help="print one JSON object")

    add_table_flags(parser)


def _add_settings(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("settings").add_argument
    for name, spec in SPECS.items():
        flag, default = "--" + name.replace("_", "-"), getattr(DEFAULTS, name)
        text = notation_of(DEFAULTS).fill(spec.help)
        if isinstance(default, bool):
            add(flag, action=argparse.BooleanOptionalAction, help=text)
        else:
            words = [choice or spec.none for choice in spec.choices] + [
                "N,N,..." if spec.choices else "PART=VALUE,..." if isinstance(default, str) else "N"
            ] * bool(spec.check)
            add(
                flag,
                metavar="|".join(words),
                help=f"{text} (default: {_DEFAULT_WORDS.get(name) or default or spec.none or default})",
            )


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    """The command, if there is one, and its flags. A bad command line raises InputError."""
    command = arguments[0] if arguments and arguments[0] in COMMANDS else None
    joined: list[str] = []
    for argument in arguments[bool(command) :]:
        # argparse would take the value in "--start -1,0,2" for a flag.
        if re.match(r"-[\d.]", argument) and joined and re.fullmatch(r"--[a-z-]+", joined[-1]):
            joined[-1] += f"={argument}"
        else:
            joined.append(argument)
    # Flags may stand between PROBLEM and ANSWERS.
    options, unknown = _parser(command).parse_known_intermixed_args(
        joined, argparse.Namespace(command=command)
    )
    if unknown and command is None and options.file and not os.path.exists(options.file):
        raise InputError(f"There is no command “{options.file}”. The commands are {', '.join(COMMANDS)}.")
    if unknown:
        _parser(command).error(f"unrecognised arguments: {' '.join(unknown)}")
    return options
