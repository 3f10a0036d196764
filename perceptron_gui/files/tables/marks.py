"""Whether 1,234 or 1.234 has a decimal mark or a thousands mark. The other numbers tell, or nobody can."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from perceptron_gui.files.tables.cells import tidy


class Cell(NamedTuple):
    """A cell's text, and its place among the rows of data, from 0."""

    place: int
    text: str


_DOUBT = r"[^\d\0.,]{0,3}[1-9]\d{0,2}MARK\d{3}\s*\0"
_PATTERNS = {
    mark: tuple(
        re.compile(pattern.replace("MARK", re.escape(mark)))
        for pattern in (
            rf"\0{_DOUBT}",
            rf"\0(?!{_DOUBT})[^\0MARK]*MARK\d+([eE][+-]?\d+)?\s*\0",
            r"MARK\d{3}[.,]\d",
        )
    )
    for mark in ".,"
}


class Marks:
    """What the points and commas of one column have been seen to do."""

    def __init__(self) -> None:
        self.doubtful: dict[str, Cell] = {}
        self.decimal: set[str] = set()
        self.thousands: set[str] = set()

    def add(self, cells: Sequence[str], start: int) -> None:
        """Take in more cells, of which the first has the place `start`."""
        joined = "\0".join(["", *cells, ""])
        for mark, (doubtful, decimal, thousands) in _PATTERNS.items():
            if mark not in joined or (mark == "." and self.decimal == {"."}):  # the usual case is quick
                continue
            if mark not in self.doubtful and (found := doubtful.search(joined)):
                index = joined.count("\0", 0, found.start())
                self.doubtful[mark] = Cell(start + index, tidy(cells[index]))
            if mark not in self.decimal and decimal.search(joined):
                self.decimal.add(mark)
            if thousands.search(joined):
                self.thousands.add(mark)

    def unsettled(self, elsewhere: set[str], usual: str) -> Cell | None:
        """The first cell that could be read both ways.

        `elsewhere` holds the decimal marks of the whole table, and `usual` those that go with its separator.
        """
        marks = self.decimal or elsewhere or set(usual)
        for mark, cell in self.doubtful.items():
            if marks != {mark} or mark in self.thousands:
                return cell
        return None
