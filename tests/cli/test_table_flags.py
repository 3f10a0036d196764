"""The flags that set how a table is read."""

import argparse
import json

import openpyxl
import pytest

from perceptron_gui.cli import main
from perceptron_gui.cli.table_flags import add_table_flags, read_points

NUMBERED_XOR = "n,p,q,d\n1,0,0,0\n2,1,1,0\n3,0,1,1\n4,1,0,1\n"


def points(path, *flags):
    parser = argparse.ArgumentParser()
    parser.add_argument("file")
    add_table_flags(parser)
    return read_points(parser.parse_args([str(path), *flags]))


def test_a_row_counter_cannot_make_xor_separable(tmp_path, capsys):
    (path := tmp_path / "xor.csv").write_text(NUMBERED_XOR)
    assert main(["check", str(path)]) == 2
    assert "--features 2,3" in capsys.readouterr().err
    assert main(["check", str(path), "--features", "2,3", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["separable"] is False


def test_the_notes_name_all_that_was_left_out(tmp_path):
    (path := tmp_path / "pets.csv").write_text(
        "# pets\nid,name,mass,kind\n1,Al,4,cat\n2,Bo,,dog\n3,Cy,20,dog\n4,Di,2,hen\n"
    )
    assert points(path, "--positive", "dog", "--negative", "cat").notes == [
        "Row 1 not read as data.",
        "Column “id” ignored as an index.",
        "Column “name” ignored as text.",
        "Row 4 left out for a missing value.",
        "1 row of other classes left out.",
    ]


def test_encoding_separator_and_header(tmp_path):
    (path := tmp_path / "dos.txt").write_bytes("вес:7:8\n1:2:0\n3:5:1\n".encode("cp866"))
    found = points(path, "--encoding", "cp866", "--separator", ":", "--header", "1")
    assert (found.data.features, found.data.X.tolist(), found.notes) == (("вес", "7"), [[1, 2], [3, 5]], [])


@pytest.mark.parametrize(("flags", "separable"), [([], True), (["--sheet", "XOR"], False)])
def test_sheet(tmp_path, capsys, flags, separable):
    book = openpyxl.Workbook()
    for sheet, gate in ((book.active, int.__or__), (book.create_sheet("XOR"), int.__xor__)):
        for p, q in ((0, 0), (0, 1), (1, 0), (1, 1)):
            sheet.append([p, q, gate(p, q)])
    book.save(path := tmp_path / "gates.xlsx")
    assert main(["check", str(path), "--json", *flags]) == 0
    assert json.loads(capsys.readouterr().out)["separable"] is separable


@pytest.mark.parametrize("command", ["train", "check"])
def test_json_says_what_was_left_out_or_changed(command, tmp_path, capsys):
    (path := tmp_path / "t.csv").write_text("name,a,b,label\nash,0,0,0\nelm,0,1,0\noak,1,0,0\nyew,1,1,1\n")
    assert main([command, str(path), "--json", "--standardise"]) == 0
    ignored, changed = json.loads(capsys.readouterr().out)["notes"]
    assert "name" in ignored
    assert "standardised" in changed
