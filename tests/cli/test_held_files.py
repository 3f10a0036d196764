"""Files that another program holds open, as Excel does on Windows."""

import contextlib
import os
import sys
from pathlib import Path

import pytest

from perceptron_gui.cli import main

POINTS = "0,1,-1\n2,0,1\n"


@pytest.fixture
def table(tmp_path):
    (tmp_path / "work").mkdir()
    (path := tmp_path / "work" / "points.csv").write_text(POINTS)
    return path


def denied(*_):
    raise PermissionError(13, "Access is denied")


@contextlib.contextmanager
def held(path):
    import _winapi

    shared_with_nobody = 0
    handle = _winapi.CreateFile(
        str(path), _winapi.GENERIC_READ, shared_with_nobody, 0, _winapi.OPEN_EXISTING, 0, 0
    )
    yield
    _winapi.CloseHandle(handle)


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows keeps others out of an open file")
@pytest.mark.parametrize("line", ["train", "export --example xor --force -o"])
def test_a_file_that_is_really_held(table, capsys, line):
    with held(table):
        assert main([*line.split(), str(table)]) == 2
    assert "such as Excel, holds it open" in capsys.readouterr().err
    assert (table.read_text(), os.listdir(table.parent)) == (POINTS, [table.name])


def test_a_file_that_cannot_be_replaced_gets_the_likely_cause(table, capsys, monkeypatch):
    monkeypatch.setattr(Path, "replace", denied)
    assert main(["export", "--example", "xor", "--force", "-o", str(table)]) == 2
    assert "such as Excel, holds it open" in capsys.readouterr().err
    assert (table.read_text(), os.listdir(table.parent)) == (POINTS, [table.name])


def test_a_forbidden_folder_is_not_blamed_on_excel(table, capsys, monkeypatch):
    usual = Path.open
    monkeypatch.setattr(
        Path,
        "open",
        lambda path, *more, **named: (denied if path.parent == table.parent else usual)(path, *more, **named),
    )
    assert main(["export", "--example", "xor", "--force", "-o", str(table)]) == 2
    assert capsys.readouterr().err == f"Could not write {table}: Access is denied.\n"
