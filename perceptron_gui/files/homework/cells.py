"""Cutting a student's table into cells. A bracket of numbers stays whole, whatever parts the cells."""

import re
from pathlib import Path

from perceptron_gui.core.errors import InputError
from perceptron_gui.core.jobs import Job
from perceptron_gui.files.tables.cells import tidy
from perceptron_gui.files.tables.reading import Reading
from perceptron_gui.files.tables.separators import find_separator
from perceptron_gui.files.tables.splitting import SPACES, Row, lines, split
from perceptron_gui.files.tables.text import load_text

MOST_LETTERS = 5_000_000
_ROWS_A_SLICE = 200
_BRACKET = re.compile(r"[(\[](?=[^()\[\]\n]{0,40}\d)[-+−–≈\d.,;/eE \t]++[)\]]")
_STAND_IN = re.compile("\ue000(\\d+)\ue000")
_PHRASE = re.compile(r"(?i)weights (before|after)|(new|old) weights|\b\w++ [-−] \w++(\(\w+\))?(?= +weights)")


def text_of(source: Path | str) -> Job[tuple[str, str | None]]:
    """The text of a file or a paste, and its separator if it is a workbook's."""
    if isinstance(source, str):
        content, separator = source, None
    else:
        text = yield from load_text(source, Reading())
        if text.error:
            raise text.error
        content, separator = text.content, "\t" if text.sheets else None
    if len(content) > MOST_LETTERS:
        raise InputError(f"The text is longer than the limit of {MOST_LETTERS:,} characters.")
    return content.removeprefix("\ufeff"), separator


def read_rows(source: Path | str) -> Job[list[Row]]:
    """The rows that are not empty."""
    text, separator = yield from text_of(source)
    text, brackets = text.replace("\ue000", ""), []

    def set_aside(bracket: re.Match[str]) -> str:
        brackets.append(bracket[0])
        return f"\ue000{len(brackets) - 1}\ue000"

    text = _BRACKET.sub(set_aside, text)
    separator = separator or _heading_separator(text) or (yield from find_separator(_STAND_IN.sub("0", text)))
    if separator == SPACES:
        text = _PHRASE.sub(lambda phrase: phrase[0].replace(" ", "\xa0"), text)
    rows, source_lines, number = [], lines(text), 0
    while block := split(source_lines, separator, number + 1, _ROWS_A_SLICE):
        for cells in block:
            number += 1
            if "".join(cells).strip():
                whole = (_STAND_IN.sub(lambda found: brackets[int(found[1])], cell) for cell in cells)
                rows.append(Row(number, [tidy(cell).removeprefix("'") for cell in whole]))
        yield None
    return rows


def _heading_separator(text: str) -> str | None:
    """The mark between a worksheet's first headings, which is surer and quicker than a guess."""
    found = re.search(r'(?m)^\W{0,3}Step"? *([,;\t|]).{0,300}Weights after', text)
    return found[1] if found else None
