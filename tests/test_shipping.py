"""The wheel, and the examples in the manual."""

import doctest
import importlib
import os
import pkgutil
import re
import shlex
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import perceptron_gui
from perceptron_gui.cli import main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]

FROM_THE_WHEEL = """
import sys
import perceptron_gui
from perceptron_gui.cli import main
from perceptron_gui.files.bundled import example, example_files, manual
from perceptron_gui.ui.application import application
from perceptron_gui.ui.main.window import Window

assert perceptron_gui.__file__.startswith(sys.argv[1]) and manual("guide.md").is_relative_to(sys.argv[1])
assert manual("guide.md").exists() and len([example(name) for name in example_files()]) > 20
app, window = application(), Window(example("lesson"))
window.grab()
main(["train", "--example", "three-points"])
"""


def test_the_wheel_works_outside_the_checkout(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True
    )
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site := tmp_path / "site")
    command, environment = (
        [sys.executable, "-c", FROM_THE_WHEEL, site],
        os.environ | {"PYTHONPATH": str(site)},
    )
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, encoding="utf-8")
    assert "45 updates" in done.stdout, done.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_manual_is_true(page, qapp, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    text = page.read_text("utf-8")
    for link in re.findall(r"\]\(([^)#:]+)[)#]", text):
        assert (page.parent / link).exists(), link
    code = "\n".join(re.findall(r"```python\n(.*?)```", text, re.DOTALL))
    assert (
        not doctest.DocTestRunner()
        .run(doctest.DocTestParser().get_doctest(code, {}, page.name, None, 0))
        .failed
    )
    for session in re.findall(r"```console\n(.*?)```", text, re.DOTALL):
        for command, output in re.findall(r"\$ perceptron-gui (.*)\n((?:[^$].*\n)*)", session):
            capsys.readouterr()
            assert main(shlex.split(command)) == 0
            assert capsys.readouterr().out == output


def test_the_docstrings_are_true():
    modules = [each.name for each in pkgutil.walk_packages(perceptron_gui.__path__, "perceptron_gui.")]
    finder, runner = doctest.DocTestFinder(), doctest.DocTestRunner()
    found = [finder.find(importlib.import_module(name)) for name in modules if "__main__" not in name]
    # Even an empty test looks at every source file seen so far, which is slow on Windows.
    results = [runner.run(test) for tests in found for test in tests if test.examples]
    assert sum(result.attempted for result in results) > 3
    assert not any(result.failed for result in results)
