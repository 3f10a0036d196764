"""Finding what parts the cells. `csv.Sniffer` is misled by titles and decimal commas, so we count values."""

import re
from collections import Counter
from typing import NamedTuple

from perceptron_gui.core.errors import InputError
from perceptron_gui.core.jobs import Job
from perceptron_gui.files.tables.cells import is_boolean, is_gap, is_number
from perceptron_gui.files.tables.escaping import explicit_classes
from perceptron_gui.files.tables.formats import check_text
from perceptron_gui.files.tables.messages import quoted
from perceptron_gui.files.tables.splitting import BRACKETS, SEPARATORS, SPACES, lines, pieces, split

_PUNCTUATION = "\t;|,"  # the earlier wins a draw, as in 1,5;yes
_SAMPLE_LINES = 60
_SAMPLE_LETTERS = 6_000
_TUPLE = re.compile(r"\s*[(\[]+ *N((,N)+|(, +N)+) *[)\]](?!;|\t.*\t)".replace("N", r"[+−-]?[\d.]+"))


class _Trial(NamedTuple):
    """What a separator makes of some lines."""

    even: int  # rows with values and the commonest width
    values: int
    words: int


def named_separator(name: str) -> str:
    """The separator that the user means by a name such as “tab”, or by the character itself."""
    separator = SEPARATORS.get(name.lower(), name.replace("\\t", "\t"))
    if separator != BRACKETS and not re.fullmatch(r'[^\w\r\n"\0]', separator):
        raise InputError(f"--separator takes {', '.join(SEPARATORS)} or one symbol, not {quoted(name)}.")
    return separator


def find_separator(text: str) -> Job[str]:
    """The separator that the text states, else the one that frees the most numbers and booleans."""
    start = next(pieces(text), "")
    if stated := _stated(next(lines(start), "")):
        return stated
    check_text(start)
    sample = _sample(start)
    if 2 * sum(bool(_TUPLE.match(line)) for line in sample) > len(sample):
        return BRACKETS
    ranks = {}
    for separator in _PUNCTUATION:
        ranks[separator] = _try(sample, separator).values, any(separator in line for line in sample)
        yield 0.0
    best = max(ranks, key=ranks.__getitem__)
    return SPACES if _spaces_beat(best, sample) else best


def _stated(line: str) -> str | None:
    """The separator of Excel's `sep=;` line, or of the header that `escaping` describes."""
    if found := re.fullmatch(r'"?sep=([^\w\r\n"])"?\n', line):
        return found[1]
    for separator in _PUNCTUATION if "label (-1 " in line else "":
        if len(cells := _cells(line, separator)) > 1 and any(map(explicit_classes, cells)):
            return separator
    return None


def _sample(text: str) -> list[str]:
    sample: list[str] = []
    for line in lines(text):
        if line.strip() and not line.startswith(("# ", "% ", "// ")):
            sample.append(line[:_SAMPLE_LETTERS])
            if len(sample) >= _SAMPLE_LINES or (len(sample) > 2 and sum(map(len, sample)) > _SAMPLE_LETTERS):
                break
    return sample


def _cells(line: str, separator: str) -> list[str]:
    return split([line[:100_000]], separator)[0]


def _try(sample: list[str], separator: str) -> _Trial:
    widths = Counter[int]()
    values = words = 0
    for line in sample:
        cells = _cells(line, separator)
        found = sum(is_number(cell) or is_boolean(cell) for cell in cells)
        if found and len(cells) > 1:
            widths[len(cells)] += 1
            values += found
            words += len(cells) - found - sum(map(is_gap, cells))
    return _Trial(max(widths.values(), default=0), values, words)


def _spaces_beat(rival: str, sample: list[str]) -> bool:
    """Spaces also find numbers in cells such as “room 12”, so they must give a tidier table as well."""
    titles = next((k for k, line in enumerate(sample[: len(sample) // 2 + 1]) if rival in line), 0)
    spaced, parted = (_try(sample[titles:], separator) for separator in (SPACES, rival))
    if spaced.values < max(parted.values, 1):
        return False
    with_commas = [cell for line in sample[titles:] for cell in _cells(line, SPACES) if "," in cell]
    decimal_commas = rival == "," and 4 * sum(map(is_number, with_commas)) > 3 * len(with_commas)
    return (spaced.even, decimal_commas, -spaced.words) > (parted.even, False, -parted.words)
