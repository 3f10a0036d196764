"""Finding what parts the cells. `csv.Sniffer` is misled by titles and decimal commas, so we count numbers."""

import contextlib
import csv
import re
from collections import Counter

from perceptron_gui.core.jobs import Job
from perceptron_gui.files.tables.cells import filled_width, is_figure
from perceptron_gui.files.tables.escaping import explicit_classes
from perceptron_gui.files.tables.splitting import SPACES, lines, pieces, split

_SEPARATORS = "\t;|,"  # the earlier wins a draw, as in 1,5;yes
_SAMPLE_LINES = 60
_SAMPLE_LETTERS = 12_000
_SEVERAL_NUMBERS = re.compile(r"[\d.,eE+−-]*\d\s+[\d.,eE+−\s-]+")


def explicit_separator(text: str) -> str | None:
    """The separator, if the text starts with the header that `escaping` describes."""
    line = next(lines(next(pieces(text), "")), "")
    if "label (-1 " in line:
        for separator in _SEPARATORS:
            row = _cells(line, separator)
            if len(row) > 1 and any(map(explicit_classes, row)):
                return separator
    return None


def find_separator(text: str) -> Job[str]:
    if stated := re.match(r'"?sep=([^\w\r\n"])"?[\r\n]', text):
        return stated[1]
    sample = _sample(text)
    trials: dict[str, list[list[str]]] = {}
    figures: dict[str, int] = {}
    for separator in _SEPARATORS + SPACES:
        trials[separator] = rows = [_cells(line, separator) for line in sample]
        figures[separator] = sum(sum(map(is_figure, row)) for row in rows if len(row) > 1)
        yield 0.0
    best = max(_SEPARATORS, key=lambda separator: (figures[separator], _widest(trials[separator]) > 1))
    if figures[SPACES] >= max(figures[best], 1) and _spaces_fit_better(best, trials):
        return SPACES
    return best


def _sample(text: str) -> list[str]:
    sample: list[str] = []
    letters = 0
    for line in lines(next(pieces(text), "")):
        if line.strip() and not line.startswith(("# ", "% ", "// ")):
            sample.append(line)
            letters += len(line)
            if len(sample) >= _SAMPLE_LINES or (letters > _SAMPLE_LETTERS and len(sample) > 2):
                break
    return sample


def _widest(rows: list[list[str]]) -> int:
    return max(map(len, rows), default=0)


def _cells(line: str, separator: str) -> list[str]:
    with contextlib.suppress(csv.Error):  # reported with its row number once the text is read in full
        return next(split([line], separator))
    return []


def _spaces_fit_better(rival: str, trials: dict[str, list[list[str]]]) -> bool:
    """Spaces also find numbers inside cells such as “room 12”, so they need a further reason to win."""
    parted, spaced = trials[rival], trials[SPACES]
    if rival == "," and any(
        len(row) > 1 and "," in cell and is_figure(cell) for row in spaced for cell in row
    ):
        return True  # decimal commas
    body = [k for k, row in enumerate(parted) if len(row) > 1 and any(map(is_figure, row))]
    if 2 * len(body) < sum(len(row) > 1 and any(map(is_figure, row)) for row in spaced) or not body:
        return True
    above = body[0] - 1
    if above >= 0 and len(parted[above]) > 1:
        body.append(above)
    even_parted, even_spaced = (
        max(Counter(filled_width(rows[k]) for k in body).values()) for rows in (parted, spaced)
    )
    jumbled = sum(any(_SEVERAL_NUMBERS.fullmatch(cell.strip()) for cell in parted[k]) for k in body)
    return even_spaced > even_parted or (even_spaced == even_parted and 2 * jumbled >= len(body))
