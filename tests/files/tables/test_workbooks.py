import datetime
import io
import zipfile

import openpyxl
import pytest

from perceptron_gui.core.errors import InputError
from perceptron_gui.core.jobs import finish
from perceptron_gui.files.tables import load_table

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


def test_a_table_away_from_the_corner_keeps_the_numbers_of_the_sheet(read):
    rows = [[], [None, "Title"], *([None, *row] for row in [*ROWS, [None, 1, True], ["5,5", "6", True]])]
    with pytest.warns(UserWarning, match="row 6 left out"):
        data = read(xlsx(rows), features=[2, 3])
    assert (data.X.tolist(), data.y.tolist()) == ([[1.234, 2], [0.1, -4], [5.5, 6]], [1, -1, 1])


def test_the_first_sheet_with_a_table_is_read_and_named(tmp_path):
    path = tmp_path / "book.xlsx"
    path.write_bytes(xlsx([["Read me"]], ROWS))
    table = finish(load_table(path))
    assert "“S2”" in table.question
    assert "“S2”" in finish(table.select(table.choose())).summary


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
