"""The process that `workbooks` starts: it writes one sheet of a workbook as tab-separated text.

It works in a folder that holds `book` and `request.json`. It writes `sheet.tsv`, and adds a line of JSON to
`report` whenever it has learnt something, since it may be aborted at any time. It imports nothing of the
package, so that as a script it starts without loading numpy.
"""

import contextlib
import csv
import itertools
import json
import re
import sys
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any
from xml.etree import ElementTree
from xml.parsers import expat

from python_calamine import CalamineSheet, CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

_MEMORY_BYTES = 1_800_000_000
_CHUNK_BYTES = 1_000_000
_DIMENSION = re.compile(rb'<(?:\w+:)?dimension ref="\w+:([A-Z]+)(\d+)"')
_FILLED_CELL = re.compile(rb' r="([A-Z]+)(\d+)"[^<>]*>\s*<(?:\w+:)?(?:v|is|f)\b')


def _limit_memory() -> None:
    if sys.platform != "win32":
        import resource

        for kind, most in ((resource.RLIMIT_AS, _MEMORY_BYTES), (resource.RLIMIT_CORE, 0)):
            with contextlib.suppress(ValueError, OSError):  # a lower limit is already set
                resource.setrlimit(kind, (most, most))


def _area(places: list[tuple[bytes, bytes]]) -> int:
    """The number of cells from A1 to the furthest of some places, given as letters and digits."""
    letters = max((letters for letters, _ in places), key=lambda each: (len(each), each), default=b"")
    width = sum((letter - ord("@")) * 26**power for power, letter in enumerate(reversed(letters)))
    return width * max((int(digits) for _, digits in places), default=0)


def _spans_more(xml: IO[bytes], max_cells: int) -> bool:
    """Whether the filled cells of an xlsx sheet are too far apart. Its stated size counts empty ones too."""
    chunk = xml.read(_CHUNK_BYTES)
    if 0 < _area(_DIMENSION.findall(chunk)) <= max_cells:
        return False
    furthest: list[tuple[bytes, bytes]] = []
    while chunk and _area(furthest) <= max_cells:
        found = furthest + _FILLED_CELL.findall(chunk)
        furthest = found and [max(found, key=lambda place: (len(place[0]), place[0])), found[-1]]
        more = xml.read(_CHUNK_BYTES)
        chunk = more and chunk[-200:] + more
    return _area(furthest) > max_cells


def _check_span(path: Path, name: str, max_cells: int) -> None:
    """calamine takes memory for every cell between the filled ones, so an xlsx sheet is measured first."""
    with contextlib.suppress(zipfile.BadZipFile, KeyError), zipfile.ZipFile(path) as archive:  # xls or ods
        sheets = ElementTree.XML(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
        links = ElementTree.XML(archive.read("xl/_rels/workbook.xml.rels"))
        ids = {value for sheet in sheets if sheet.get("name") == name for value in sheet.attrib.values()}
        for target in (link.attrib["Target"] for link in links if link.get("Id") in ids):
            with archive.open(target[1:] if target.startswith("/") else f"xl/{target}") as xml:
                if _spans_more(xml, max_cells):
                    raise MemoryError


def _check_ods_span(path: Path, max_cells: int) -> None:
    """The same for an ods workbook, all of whose sheets calamine loads as it opens it."""
    rows = columns = widest = 0

    def element(name: str, attributes: dict[str, str]) -> None:
        nonlocal rows, columns, widest
        if name == "table:table":
            rows = widest = 0
        elif name == "table:table-row":
            rows, columns = rows + int(attributes.get("table:number-rows-repeated", 1)), 0
        elif name in ("table:table-cell", "table:covered-table-cell"):
            columns += int(attributes.get("table:number-columns-repeated", 1))
            if "office:value-type" in attributes and rows * (widest := max(widest, columns)) > max_cells:
                raise MemoryError

    parser = expat.ParserCreate()
    parser.StartElementHandler = element
    other_kinds = contextlib.suppress(zipfile.BadZipFile, KeyError)
    with other_kinds, zipfile.ZipFile(path) as archive, archive.open("content.xml") as xml:
        parser.ParseFile(xml)


def _text(cell: object) -> str:
    if isinstance(cell, float):
        text = repr(cell).removesuffix(".0")
        # A true number must not look as if it had a thousands mark, as 1.234 does.
        return text + "0" if text[-4:-3] == "." and "e" not in text else text
    if isinstance(cell, bool):
        return str(cell).upper()
    return str(getattr(cell, "value", cell)).replace("\0", "")  # an error cell has a value such as #DIV/0!


def _holds_table(sheet: CalamineSheet) -> bool:
    rows = itertools.islice(sheet.iter_rows(), 200 + sheet.start[0]) if sheet.start else ()
    value = re.compile(r"[+-]?\d|(TRUE|FALSE|T|F|YES|NO)$", re.IGNORECASE)
    return sheet.width > 1 and sum(any(value.match(_text(cell)) for cell in row) for row in rows) > 1


def _write(sheet: CalamineSheet, path: Path, max_letters: int) -> None:
    with path.open("w", encoding="utf-8", errors="replace", newline="") as out:
        writer = csv.writer(out, delimiter="\t")
        # The rows start at the top of the sheet, but at its first column in use.
        margin = [""] * (sheet.start or (0, 0))[1]
        for row in sheet.iter_rows(preserve_errors=True) if sheet.start else ():
            max_letters -= writer.writerow([*margin, *map(_text, row)])
            if max_letters < 0:
                raise MemoryError


def _named(wanted: str | int, names: list[str]) -> list[str]:
    """The sheet with this name, else with this number from 1, else none."""
    text = str(wanted).casefold()
    by_name = [name for name in names if isinstance(wanted, str) and name.casefold() == text]
    return by_name or [name for number, name in enumerate(names, 1) if str(number) == text]


def _convert(folder: Path, wanted: str | int | None, max_cells: int, max_letters: int) -> Iterator[Any]:
    """Write the wanted sheet, or else the first that holds a table, and yield what there is to report."""
    _check_ods_span(folder / "book", max_cells)
    with (folder / "book").open("rb") as file:
        book = CalamineWorkbook.from_filelike(file)

    def load(name: str) -> CalamineSheet:
        _check_span(folder / "book", name, max_cells)
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        if sheet.height * sheet.width > max_cells:
            raise MemoryError
        return sheet

    usual = SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible
    names = [about.name for about in book.sheets_metadata if (about.typ, about.visible) == usual]
    yield {"names": names}
    candidates = names if wanted is None else _named(wanted, names)
    if not candidates:
        yield {"fault": "absent"}
        return
    for name in [*candidates, candidates[0]]:  # with no table anywhere, the first sheet shows why
        yield {"name": name}
        if _holds_table(sheet := load(name)) or len(candidates) == 1:
            break
    _write(sheet, folder / "sheet.tsv", max_letters)
    yield {"fault": None}
    with contextlib.suppress(BaseException):  # a sheet that cannot be loaded is not empty
        yield {"alone": not any(load(other).start for other in candidates if other != name)}


def main(folder: Path) -> None:
    """Answer the request in a folder."""
    _limit_memory()
    with (folder / "report").open("w", buffering=1) as report:
        try:
            for facts in _convert(folder, **json.loads((folder / "request.json").read_bytes())):
                print(json.dumps(facts), file=report)
        except BaseException as error:  # a panic in Rust is no Exception
            faults: dict[type, str] = {MemoryError: "large", PasswordError: "locked"}
            fault = faults.get(type(error), "large" if "limit" in str(error) else "damaged")
            print(json.dumps({"fault": fault}), file=report)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
