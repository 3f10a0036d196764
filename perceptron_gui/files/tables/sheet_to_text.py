"""A script, run by `workbooks`: a workbook comes in; a line of JSON and tab-separated text go out.

It imports nothing of the package, so that it starts without loading numpy.
"""

import contextlib
import csv
import itertools
import json
import sys
from typing import TYPE_CHECKING, TextIO

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

_MEMORY_BYTES = 1_800_000_000


def _limit_memory() -> None:
    if sys.platform != "win32":
        import resource

        for kind, most in ((resource.RLIMIT_AS, _MEMORY_BYTES), (resource.RLIMIT_CORE, 0)):
            with contextlib.suppress(ValueError, OSError):  # a lower limit is already set
                resource.setrlimit(kind, (most, most))


def _text(cell: object) -> str:
    if isinstance(cell, float):
        text = repr(cell).removesuffix(".0")
        # A true number must not look as if it had a thousands mark, as 1.234 does.
        return text + "0" if text[-4:-3] == "." and "e" not in text else text
    if isinstance(cell, bool):
        return str(cell).upper()
    return str(getattr(cell, "value", cell)).replace("\0", "")  # an error cell has a value such as #DIV/0!


def _holds_table(sheet: "CalamineSheet") -> bool:
    rows = itertools.islice(sheet.iter_rows(), 200 + (sheet.start or (0, 0))[0])
    with_digits = sum(any(_text(cell).lstrip("+-")[:1].isdigit() for cell in row) for row in rows)
    return sheet.width > 1 and with_digits > 1


def _convert(out: TextIO, max_cells: int, max_letters: int) -> None:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    book = CalamineWorkbook.from_filelike(sys.stdin.buffer)
    sheets = (
        book.get_sheet_by_name(about.name, load_merged_cells=False)
        for about in book.sheets_metadata
        if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible
    )
    chosen, used, found = None, 0, False
    for sheet in (sheet for sheet in sheets if sheet.start):
        used += 1
        if found:
            break
        if sheet.height * sheet.width > max_cells:
            raise MemoryError
        found = _holds_table(sheet)
        chosen = sheet if found else chosen or sheet
    print(json.dumps({"sheet": chosen.name if chosen and used > 1 else None}), file=out)
    if chosen and chosen.start:
        writer = csv.writer(out, delimiter="\t")
        # The rows start at the top of the sheet, but at its first column in use.
        margin = [""] * chosen.start[1]
        for row in chosen.iter_rows(preserve_errors=True):
            max_letters -= writer.writerow([*margin, *map(_text, row)])
            if max_letters < 0:
                raise MemoryError


def main() -> None:
    _limit_memory()
    from python_calamine import PasswordError

    with open(sys.stdout.fileno(), "w", encoding="utf-8", errors="replace", newline="") as out:
        try:
            _convert(out, *map(int, sys.argv[1:]))
        except BaseException as error:  # a panic in Rust is no Exception
            faults: dict[type, str] = {MemoryError: "large", PasswordError: "locked"}
            fault = faults.get(type(error), "large" if "limit" in str(error) else "damaged")
            out.seek(0)
            print(json.dumps({"fault": fault}), file=out)


if __name__ == "__main__":
    main()
