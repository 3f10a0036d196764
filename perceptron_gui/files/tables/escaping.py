"""The explicit header, which keeps any feature names and class names through a CSV file.

Its label column is named like `label (-1 = cat / +1 = dog)` and holds ±1, or else likewise 0 and 1. So
the header says which class is which, even if one has no points, and it tells the reader
to take the other names as they stand.
"""

import re
from collections.abc import Sequence
from urllib.parse import quote, unquote

from perceptron_gui.core.data.dataset import PLAIN_CLASSES

_PLAIN_LABEL = "label (-1 / +1)"
_LABEL = re.compile(r"label \((?:-1|0) = ([^/]*) / \+?1 = ([^/]*)\)")
_SIGNED_NUMBER = re.compile(r"[+-](\d+\.?\d*|\.\d+)(e[+-]?\d+)?", re.ASCII)


def spreadsheet_safe(text: str) -> str:
    """Text that a spreadsheet will not run as a formula. Plain numbers stay as they are.

    >>> spreadsheet_safe("=1+1"), spreadsheet_safe("-1")
    ("'=1+1", '-1')
    """
    risky = text.startswith(("\t", "\r", "\n")) or text.lstrip().startswith(("=", "+", "-", "@"))
    return "'" + text if risky and not _SIGNED_NUMBER.fullmatch(text) else text


def explicit_header(features: Sequence[str], classes: Sequence[str], labels: Sequence[str]) -> list[str]:
    """The cells of the explicit header for these names, above a column of these two labels."""
    negative, positive = (_escape(name).replace("/", "%2F") for name in classes)
    label = f"label ({labels[0]} = {negative} / {labels[1]} = {positive})"
    label = _PLAIN_LABEL if tuple(classes) == tuple(labels) == PLAIN_CLASSES else label
    return [*(spreadsheet_safe(_escape(name)) for name in features), label]


def explicit_classes(cell: str) -> tuple[str, str] | None:
    """The names for −1 and +1, if this cell heads the label column of an explicit header."""
    if cell == _PLAIN_LABEL:
        return PLAIN_CLASSES
    found = _LABEL.fullmatch(cell)
    return (_unescape(found[1]), _unescape(found[2])) if found else None


def explicit_name(cell: str) -> str:
    """The name that a cell of an explicit header stands for."""
    return "label" if explicit_classes(cell) else _unescape(cell.removeprefix("'"))


def _escape(name: str) -> str:
    """Percent-encode only what would be lost, or mistaken for something else, on the way back."""
    name = re.sub(
        r"%(?=[0-9A-Fa-f]{2})|^[ ']|(?<=^label) (?=\((?:-1|0))", lambda found: quote(found[0]), name
    )
    return "".join(
        letter if letter.isprintable() else quote(letter, errors="surrogatepass") for letter in name
    )


def _unescape(text: str) -> str:
    try:
        return unquote(text, errors="surrogatepass")
    except UnicodeDecodeError:  # someone typed the percent sign
        return text
