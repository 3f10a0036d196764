"""One table, saved and typed in many ways."""

import re
from pathlib import Path

import pytest

from perceptron_gui.core.errors import InputError
from perceptron_gui.files.tables import read_table

X = [[1.5, 20], [-2.25, 3], [0.125, 1400], [3, -1]]
Y = [1, -1, 1, -1]
HEAD = "size,mass,kind\n"
BODY = "1.5,20,yes\n-2.25,3,no\n0.125,1400,yes\n3,-1,no\n"
CLEAN = HEAD + BODY
GERMAN = CLEAN.replace(",", ";").replace(".", ",")


def each_line(pattern, text=CLEAN):
    return "".join(pattern.format(line, k) + "\n" for k, line in enumerate(text.splitlines()))


WITH_HEADER = {
    "clean": CLEAN,
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "doubled CR": CLEAN.replace("\n", "\r\r\n"),
    "no last line end": CLEAN.strip(),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "UTF-16 with no mark": CLEAN.encode("utf-16-le"),
    "tabs": CLEAN.replace(",", "\t"),
    "tabs to align": CLEAN.replace(",", "\t").replace("3\t-1", "3\t\t-1"),
    "spaces": each_line("  {} ", CLEAN.replace(",", "   ")),
    "spaces and a tab": CLEAN.replace(",", " ").replace(" yes", "\tyes").replace(" no", "\tno"),
    "stray spaces": CLEAN.replace(",", " , "),
    "comma and tab": CLEAN.replace(",", ",\t"),
    "no-break spaces": CLEAN.replace(",", "\xa0,"),
    "decimal commas": GERMAN,
    "decimal commas and tabs": GERMAN.replace(";", "\t"),
    "decimal commas and spaces": GERMAN.replace(";", " "),
    "quoted decimal commas": each_line('"{}"', GERMAN.replace(";", '","')),
    "thousands commas": CLEAN.replace("1400", '"1,400.0"'),
    "thousands points": GERMAN.replace("1400", "1.400,00"),
    "thousands spaces": GERMAN.replace("1400", "1\u202f400"),
    "typographic minus": CLEAN.replace("-", "−"),
    "dash for minus": CLEAN.replace("-", "–"),
    "exponents": CLEAN.replace("1400", "1.4E+03").replace("0.125", "+.125"),
    "title": "Fruit, weighed in 2024\n\n" + CLEAN,
    "title just above": "Fruit\n" + CLEAN,
    "padded title": "Fruit,,\n,,\n" + CLEAN,
    "title as wide as the table": "My fruit data\n" + CLEAN.replace(",", " "),
    "details": "Exported,2024-01-05\nRows,4\nVersion,2,\n\n" + CLEAN,
    "comments": "# one, two, three\n" * 500 + CLEAN + "#9,9,yes\n% done\n",
    "commented header": "# " + CLEAN,
    "commented header with spaces": "# " + CLEAN.replace(",", " "),
    "marked header": "#" + CLEAN,
    "units": HEAD + "(cm),(g),\n" + BODY,
    "bare units": HEAD + "cm,kg,name\n" + BODY,
    "types and flags": (HEAD + "continuous,continuous,discrete\n,,class\n" + BODY).replace(",", "\t"),
    "padded thousands after text": "lot,size,mass,kind\n"
    + each_line("Lot {1},{0}", BODY.replace("1400", '" 1,400.00 "').replace("20", '" 20 "')),
    "padded thousands": CLEAN.replace("1400", '" 1,400.00 "'),
    "title over tabs": "Fruit of 2024\n" + CLEAN.replace(",", "\t"),
    "group names": "measures,,\n" + CLEAN,
    "separator line": "sep=;\n" + GERMAN,
    "empty rows": "\n\n" + CLEAN.replace("no\n", "no\n\n,,\n  \n"),
    "trailing separators": each_line("{},,"),
    "trailing separators below the header": HEAD + each_line("{},", BODY),
    "empty first column": each_line(",{}"),
    "pandas index": "," + HEAD + each_line("{1},{0}", BODY),
    "pandas index saved twice": ",Unnamed: 0," + HEAD + each_line("{1},{1},{0}", BODY),
    "R's write.csv": '"","size","mass","kind"\n' + each_line('"{1}",{0}', BODY),
    "R's write.table": (HEAD + each_line('"{1}",{0}', BODY)).replace(",", " "),
    "id column": "SampleID," + HEAD + each_line("7{1},{0}", BODY),
    "ids with a hash": "name," + HEAD + each_line("#{1},{0}", BODY),
    "notes": "size,mass,kind,note\n" + BODY.replace("3,no", '3,no,"ripe,\nsoft"'),
    "text with numbers in it": ("where," + HEAD + each_line("room {1},{0}", BODY)).replace(",", "\t"),
    "Markdown": "```\n| size | mass | kind |\n|---|---|---|\n" + each_line("|{}|", BODY.replace(",", "|")),
    "classes in mixed case": CLEAN.replace("1400,yes", "1400,YES "),
}
WITHOUT_HEADER = {
    "clean": BODY,
    "title": "Fruit of 2024\n" + BODY,
    "details": "Rows,4,\n\n" + BODY,
    "comment": "# weighed by hand\n" + BODY,
    "spaces": BODY.replace(",", " "),
    "comment of two words": "# ripe fruit\n" + BODY.replace(",", " "),
    "percent comment of two words": "% ripe fruit\n" + BODY.replace(",", " "),
    "title of two words": "Ripe fruit\n" + BODY.replace(",", " "),
    "tuples": "(1.5, 20), yes\n(−2.25, 3), no\n(0.125, 1400), yes\n(3, -1), no\n",
    "nested tuples": "((1.5,20), yes),\n((-2.25,3), no),\n((0.125,1400), yes),\n((3,-1), no)\n",
    "lists": "[1.5, 20] yes\n[-2.25, 3] no\n[0.125, 1400] yes\n[3, -1] no\n",
    "single quotes": each_line("'{}'", BODY.replace(",", "','")),
    "decimal commas and spaces": GERMAN.partition("\n")[2].replace(";", " "),
    "label first": "yes,1.5,20\nno,-2.25,3\nyes,0.125,1400\nno,3,-1\n",
    "decimal commas": GERMAN.partition("\n")[2],
    "trailing separators": each_line("{},", BODY),
}


@pytest.mark.parametrize(
    ("content", "features"),
    [pytest.param(text, ("size", "mass"), id=name) for name, text in WITH_HEADER.items()]
    + [pytest.param(text, ("x1", "x2"), id=f"bare {name}") for name, text in WITHOUT_HEADER.items()],
)
def test_every_form_gives_the_same_points(read, content, features):
    data = read(content)
    assert (data.X.tolist(), data.y.tolist(), data.classes) == (X, Y, ("no", "yes"))
    assert data.features == features


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", ("Größe", "Gewicht", "Güte")),
        ("cp1251", ("ширина", "высота", "сорт")),
        ("cp1254", ("genişlik", "yükseklik", "çeşit adı")),
        ("gbk", ("宽度", "高度", "品种")),
    ],
)
def test_a_regional_encoding_is_guessed_and_said(propose, encoding, names):
    found = propose(f"{','.join(names)}\n{BODY}".encode(encoding))
    assert (found.points.data.features, found.points.data.X.tolist()) == (names[:2], X)
    assert found.points.notes == [f"The encoding is guessed to be {found.reading.encoding}."]


def test_a_given_encoding_is_no_guess(propose):
    points = propose(CLEAN.replace("size", "вес").encode("cp866"), encoding="cp866").points
    assert (points.data.features, points.notes) == (("вес", "mass"), [])


@pytest.mark.parametrize("header", ["0,1,2", "2019,2020,kind", "450,300,class"])
def test_numbers_as_names(read, header):
    data = read(f"{header}\n{BODY}")
    assert (data.X.tolist(), data.features) == (X, tuple(header.split(",")[:2]))


def test_one_feature_with_decimal_commas_before_a_space(read):
    assert read("0,5 dog\n1,25 cat\n2,5 cat\n").X.tolist() == [[0.5], [1.25], [2.5]]


def test_three_decimals_after_commas_between_semicolons(read):
    assert read("a;label\n1,234;0\n5,678;1\n").X.tolist() == [[1.234], [5.678]]


@pytest.mark.parametrize("gap", ["", " ", "NA", "n/a", "NaN", "?", "-", "#N/A", "null"])
@pytest.mark.parametrize("header", ["Fruit\n" + HEAD, "\n\n"])
def test_rows_with_a_gap_are_left_out_and_named(saved, gap, header):
    with pytest.warns(UserWarning, match="Rows 3 and 9 left out"):
        assert read_table(saved(f"{header}{gap},7,no\n{BODY}\n8,{gap},yes\n")).X.tolist() == X


@pytest.mark.parametrize("last", ["5,5,", "5,5", "Total,1422,", "Source: the market"])
def test_an_incomplete_last_row_is_left_out(saved, last):
    with pytest.warns(UserWarning, match="Row 6 left out"):
        assert read_table(saved(CLEAN + last)).X.tolist() == X


def test_a_short_row_is_not_read_shifted(saved):
    with pytest.warns(UserWarning, match="Row 3 left out"):
        assert read_table(saved("label a b\n1 2 3\n1 9\n0 4 5\n"), features=["a"]).X.tolist() == [[2], [4]]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        *[
            (CLEAN.replace("-2.25", bad), f"Row 3, column “size”: “{bad}” is not a number")
            for bad in ["abc", "inf", "1_0", "1.2.3", "12%", "(2.25)", "#DIV/0!", "0x10", "2024-01-05"]
        ],
        (CLEAN.replace("1.5", "about 1.5"), "Row 2, column “size”"),
        (BODY.replace("1.5", "about 1.5"), "Row 1, column 1"),
        (BODY.replace("1.5,20", "l.5,2O"), "Row 1, column 1"),
        ("a,b,label\n1,5 kg,0\n2,6 kg,1\n", "Row 2, column “b”: “5 kg”"),
        (CLEAN.replace("1400", "1e13"), "Row 4, column “mass”: “1e13” is past the limit of 1e12"),
        (CLEAN.replace("1400", '"1,400"'), "Row 4, column “mass”: “1,400” could mean 1.400 or 1400"),
        (GERMAN.replace("1400", "1.400"), "“1.400” could mean"),
        ('a,label\n"1,400",0\n3,1\n', "could mean"),
        ("a;label\n1.400;0\n1.400.000;1\n", "could mean"),
        (CLEAN.replace("0.125", "0,125"), "Row 4 has 4 cells, but the table has 3 columns"),
        (CLEAN.replace(".", ","), "decimal commas need semicolons"),
        ("a,label\n1,5,0\n7,5,1\n3,5,1\n", "Row 2 has 3 cells"),
        (CLEAN.replace("3,no", '3,"no'), "Row 3 opens a quotation mark"),
        (",,3,no\n" + BODY, "Row 1 has 4 cells"),
        (CLEAN.replace(",", " ") + "7 , no\n1 1 no", "Row 6, column “mass”"),
        ("a,label\n1,1\n2,1\n3,#REF!\n", "Row 4, column “label”: “#REF!”"),
        (CLEAN + CLEAN, "“no”, “kind” and “yes”"),
        ("a,b,label\n1,,0\n,2,1\n", "Every row has a missing value"),
        ("a,b,label\n1,2,\n3,4,\n", "“label”, which has no values"),
        ("", "empty"),
        (HEAD, "no rows of data"),
        ("1\n2\n", "at least two columns"),
        ("name,label\nAnn,1\nBob,0\n", "A column of numbers is needed"),
        (CLEAN.encode("utf-16")[:-1], "UTF-16"),
        (CLEAN.replace("3,no", "3,\0no"), "binary file"),
        ("1:2:yes\n3:4:no\n", "--separator"),
        (CLEAN.replace("-2.25", "abc"), "leave the column out. --features 2 does that."),
        ("+1 1:0.5 3:1\n-1 2:1\n", "LIBSVM"),
        ('{"points": [[1, 2, 1]]}', "JSON"),
        ("[[1,2,1],\n[3,4,0]]", "JSON"),
        ("% fruit\n@RELATION fruit\n@data\n1,2,a\n", "ARFF"),
        ("<html><table>", "HTML"),
        (b"%PDF-1.7\n1 0 obj", "PDF"),
        (b"\x1f\x8b\x08\x00", "gzip"),
        (b"\x93NUMPY\x01\x00", "NumPy"),
    ],
)
def test_the_message_names_the_cause(read, content, message):
    with pytest.raises(InputError, match=re.escape(message)):
        read(content)


def test_a_file_that_is_not_there(tmp_path):
    with pytest.raises(InputError, match="Could not read"):
        read_table(tmp_path / "absent.csv")


def test_a_file_that_another_program_holds(saved, monkeypatch):
    def held(_):
        raise PermissionError(13, "Permission denied")

    path = saved(CLEAN)
    monkeypatch.setattr(Path, "read_bytes", held)
    with pytest.raises(InputError, match=r"another program.* holds it open"):
        read_table(path)


def test_an_error_leaves_the_rows_as_written(propose):
    found = propose("Fruit\n\n" + GERMAN + "7;7;no;?\n")
    assert found.fault == "Row 8 has 4 cells, but the table has 3 columns."
    assert (found.reading.separator, found.reading.header) == (";", 3)
    assert (found.rows[0], found.rows[3]) == ((1, ["Fruit"]), (5, ["-2,25", "3", "no"]))
