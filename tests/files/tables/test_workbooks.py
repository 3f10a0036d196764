import datetime
import io
import json
import sys
import zipfile
from unittest import mock

import openpyxl
import pytest
from openpyxl.styles import Font

from perceptron_gui.core.errors import InputError
from perceptron_gui.files.tables import read_table, sheet_to_text

ROWS = [["a", "b", "label"], [1.234, 2, True], [0.1, -4, False]]


def xlsx(*sheets, **cells):
    book = openpyxl.Workbook()
    for k, rows in enumerate(sheets, 1):
        sheet = book.create_sheet(f"S{k}")
        for row in rows:
            sheet.append(row)
    for place, value in cells.items():
        sheet[place] = value
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def archive(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as zipped:
        for name, text in parts.items():
            zipped.writestr(name, text)
    return file.getvalue()


def test_a_table_away_from_the_corner_keeps_the_numbers_of_the_sheet(saved):
    rows = [[], [None, "Title"], *([None, *row] for row in [*ROWS, [None, 1, True], ["5,5", "6", True]])]
    with pytest.warns(UserWarning, match="Row 6 left out"):
        data = read_table(saved(xlsx(rows)), features=[2, 3])
    assert (data.X.tolist(), data.y.tolist()) == ([[1.234, 2], [0.1, -4], [5.5, 6]], [1, -1, 1])


def test_the_first_sheet_with_a_table_is_read_and_named(propose):
    found = propose(xlsx([["Read me"]], ROWS))
    assert (found.reading.sheet, found.sheets, found.needs_preview) == ("S2", ["Sheet", "S1", "S2"], True)
    assert "only “S2” is read" in found.points.summary


def test_empty_sheets_raise_no_question(propose):
    found = propose(xlsx(ROWS, []))
    assert (found.notes, len(found.points.data)) == ([], 2)


@pytest.mark.parametrize("sheet", ["S2", "s2", 3, "3"])
def test_a_sheet_by_name_or_number(propose, sheet):
    points = propose(xlsx(ROWS, [["u", "label"], [7, 0], [9, 1]]), sheet=sheet).points
    assert (points.data.X.tolist(), points.notes) == ([[7], [9]], [])


@pytest.mark.parametrize(
    ("answers", "message"),
    [({"sheet": "S9"}, "--sheet takes “Sheet” and “S1”"), ({"encoding": "utf-8"}, "only to text")],
)
def test_a_wrong_answer(read, answers, message):
    with pytest.raises(InputError, match=message):
        read(xlsx(ROWS), **answers)


def test_booleans_are_numbers(read):
    rows = [["p", "q", "either"], *([p, q, p or q] for p in (False, True) for q in (False, True))]
    data = read(xlsx([["Read me"]], rows))
    assert (data.X.tolist(), data.y.tolist()) == ([[0, 0], [0, 1], [1, 0], [1, 1]], [-1, 1, 1, 1])


def test_a_stray_cell_spoils_only_its_own_sheet(propose):
    content = xlsx(ROWS, ROWS, CV900000="note")
    assert len(propose(content).points.data) == 2
    assert "stray cell" in propose(content, sheet="S2").fault


def test_a_far_cell_that_is_only_formatted_does_no_harm(read):
    book, file = openpyxl.load_workbook(io.BytesIO(xlsx(ROWS))), io.BytesIO()
    book["S1"]["CV900000"].font = Font(bold=True)
    book.save(file)
    assert read(file.getvalue()).X.tolist() == [[1.234, 2], [0.1, -4]]


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in for the app is a script")
def test_a_frozen_app_runs_itself_to_read_a_workbook(read, tmp_path, monkeypatch):
    app = tmp_path / "app"
    app.write_text(
        f"#!{sys.executable}\nimport sys\nsys.frozen = True\n"
        "from perceptron_gui.cli import main\nsys.exit(main())\n"
    )
    app.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(app))
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    assert read(xlsx(ROWS)).X.tolist() == [[1.234, 2], [0.1, -4]]


def test_ods(read):
    def cell(value):
        if isinstance(value, str):
            return f'<table:table-cell office:value-type="string"><text:p>{value}</text:p></table:table-cell>'
        return f'<table:table-cell office:value-type="float" office:value="{float(value)}"/>'

    rows = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in ROWS)
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    parts = {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest/>",
        "content.xml": f"<office:document-content {spaces}><office:body><office:spreadsheet>"
        f'<table:table table:name="S">{rows}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>",
    }
    assert read(archive(parts)).X.tolist() == [[1.234, 2], [0.1, -4]]


REFUSED = {
    "Row 2, column “b”: “#DIV/0!”": lambda: xlsx(ROWS, B2="#DIV/0!"),
    "Row 3, column “a”: “2024-01-05": lambda: xlsx(ROWS, A3=datetime.date(2024, 1, 5)),
    "limit is 20,000,000 values": lambda: xlsx(ROWS, XFD1048576=1),
    "stray cell": lambda: xlsx(ROWS, CV900000="note"),
    "empty": lambda: xlsx([]),
    "damaged": lambda: xlsx(ROWS)[:-200],
    "another kind of Office file": lambda: b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600),
    "Word document": lambda: archive({"word/document.xml": ""}),
    "zip archive": lambda: archive({"points.csv": "1,1"}),
}


@pytest.mark.parametrize("message", REFUSED)
def test_refusals(read, message):
    with pytest.raises(InputError, match=message):
        read(REFUSED[message]())


def test_a_workbook_that_unpacks_past_the_limit(read):
    content = bytearray(xlsx(ROWS))
    size = content.rindex(b"PK\x01\x02") + 24
    content[size : size + 4] = (2 * 10**9).to_bytes(4, "little")
    with pytest.raises(InputError, match="limit of 500 MB"):
        read(bytes(content))


@pytest.mark.parametrize("stray", [True, False])
def test_an_ods_sheet_is_measured_before_it_is_loaded(tmp_path, monkeypatch, stray):
    """Windows has no limit on memory to stop it. Empty cells out to the sheet's edge do not count."""
    one = '<table:table-cell office:value-type="float" office:value="1"/>'
    gap = '<table:table-cell table:number-columns-repeated="90"/>'
    rows = f"<table:table-row>{one}{one}</table:table-row>" * 3
    rows += f'<table:table-row table:number-rows-repeated="1000000">{gap}</table:table-row>'
    rows += f"<table:table-row>{gap}{one * stray}</table:table-row>"
    with zipfile.ZipFile(tmp_path / "book", "w") as book:
        book.writestr(
            "content.xml",
            f'<office:spreadsheet><table:table table:name="a">{rows}</table:table></office:spreadsheet>',
        )
    (tmp_path / "request.json").write_text(
        json.dumps({"wanted": None, "max_cells": 20_000_000, "max_letters": 1000})
    )
    monkeypatch.setattr(sheet_to_text, "_limit_memory", lambda: None)
    monkeypatch.setattr(
        sheet_to_text, "CalamineWorkbook", loader := mock.Mock(**{"from_filelike.side_effect": OSError})
    )
    sheet_to_text.main(tmp_path)
    assert ("large" in (tmp_path / "report").read_text(), loader.from_filelike.called) == (stray, not stray)


def test_a_reader_that_cannot_start_does_not_blame_the_file(saved, monkeypatch, tmp_path):
    monkeypatch.setenv("PYTHONHOME", str(tmp_path))  # where the child process finds no standard library
    with pytest.raises(InputError, match="reader of workbooks did not start"):
        read_table(saved(xlsx(ROWS)))
