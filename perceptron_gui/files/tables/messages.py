"""What the reader tells the user: notes, errors, and the names and numbers inside them."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from perceptron_gui.core.errors import InputError

_MOST_LISTED = 10


class Level(IntEnum):
    """How much attention a note needs."""

    INFO = 0
    WARNING = 1  # `read_table` gives it as a warning
    CONFIRM = 2  # and the window shows the preview first


class Note(NamedTuple):
    """A sentence on what was left out, ignored or guessed.

    If the guess is too weak to act on unseen, `question` is what the command line stops with.
    """

    text: str
    level: Level = Level.INFO
    question: str = ""


class ReadingError(InputError):
    """An error that another reading may cure. `cause` is its text without the advice on flags."""

    def __init__(self, cause: str, advice: str = "") -> None:
        super().__init__(f"{cause} {advice}".strip())
        self.cause = cause


def quoted(text: str) -> str:
    """A user's text in quotation marks, on one line, and cut short if it is long."""
    shown = "".join(letter if letter.isprintable() else " " for letter in text[:41]).strip()
    return f"“{shown[:40]}…”" if len(text) > 40 else f"“{shown}”"


def listed(items: Sequence[str | int]) -> str:
    """The first few of some names or numbers, as part of a sentence."""
    texts = [quoted(item) if isinstance(item, str) else str(item) for item in items[:_MOST_LISTED]]
    if len(items) > _MOST_LISTED:
        texts.append(f"{len(items) - _MOST_LISTED:,} more")
    return " and ".join(filter(None, [", ".join(texts[:-1]), *texts[-1:]]))


def naming(noun: str, items: Sequence[str | int]) -> str:
    """A noun with its names or numbers.

    >>> naming("row", [4]), naming("row", [4, 7, 9])
    ('row 4', 'rows 4, 7 and 9')
    """
    return f"{noun}{'' if len(items) == 1 else 's'} {listed(items)}"
