"""Worked solutions, worksheets and scripts."""

import contextlib
import csv
import io
import itertools
import re
import shutil
import subprocess
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from perceptron_gui import Dataset, InputError, train
from perceptron_gui.core.jobs import finish
from perceptron_gui.core.training.run import Run
from perceptron_gui.files.bundled import example
from perceptron_gui.files.script import write_script
from perceptron_gui.files.solution import write_solution
from tests.core.test_training import problems
from tests.pencil import RUNS

AWKWARD = r"<b>50%_a&b</b> | =1+1 \input{x} $#^~ [é] 猫"


def written(path, run=None, title="", **options):
    finish(write_solution(path, run or Run(example("three-points").scene.experiment), title, **options))
    return path.read_text("utf-8")


def test_the_solution_lists_the_45_updates(tmp_path):
    expected = RUNS["three-points"]["expected"]["weights_after_each_update"]
    expected = [f"({', '.join(f'{w:g}' for w in weights)})" for weights in expected]
    rows = list(csv.DictReader(io.StringIO(written(tmp_path / "a.csv"))))
    assert (len(rows), [row["Weights after"] for row in rows if row["Update?"] == "yes"]) == (63, expected)
    markdown = written(tmp_path / "a.md", updates_only=True).replace("−", "-")
    assert [line.split(" | ")[-1][:-2] for line in markdown.splitlines() if "| yes |" in line] == expected
    assert written(tmp_path / "a.tex", updates_only=True).count("& yes &") == 45


@pytest.mark.parametrize("suffix", [".md", ".tex", ".csv"])
def test_a_worksheets_key_is_a_file_of_its_own(tmp_path, suffix):
    assert "yes" not in written(tmp_path / f"a{suffix}", worksheet=True)
    assert (tmp_path / f"a-key{suffix}").read_text("utf-8").count("yes") == 45


def test_a_worksheet_is_not_written_without_its_key(tmp_path):
    (tmp_path / "a-key.md").mkdir()
    with pytest.raises(InputError, match="a-key"):
        written(tmp_path / "a.md", worksheet=True)
    assert [path.name for path in tmp_path.iterdir()] == ["a-key.md"]


def test_a_worksheet_has_blanks_where_its_key_has_the_work(tmp_path):
    sheet, key = written(tmp_path / "a.md", worksheet=True), (tmp_path / "a-key.md").read_text("utf-8")
    assert "| 15 | 4 | c | (1, 1) | +1 |  |  |  |  |" in sheet
    assert "| 15 | 4 | c | (1, 1) | +1 | (−2, 0, 0) | −2 | yes | (−1, 1, 1) |" in key


def test_a_cycle_is_written_once_and_a_long_run_is_refused(tmp_path):
    assert written(tmp_path / "a.md", Run(example("xor").scene.experiment)).count("| yes |") == 4
    with pytest.raises(InputError, match="at most 10,000 rows"):
        written(
            tmp_path / "b.md",
            Run(
                example("xor").scene.experiment.restarted(
                    example("xor").scene.data, order="shuffle", max_epochs=10**6
                )
            ),
        )
    assert not (tmp_path / "b.md").exists()


def awkward_run(**chosen):
    return train(
        Dataset([[0, 1], [2, 0]], [0, 1], features=[AWKWARD, "[y"], classes=[AWKWARD, "*"]), **chosen
    )


def test_names_stay_text_in_markdown(tmp_path):
    assert written(tmp_path / "a.md", awkward_run(), AWKWARD).splitlines()[0] == (
        r"# \<b\>50%\_a\&b\</b\> \| =1+1 \\input{x} \$\#^\~ \[é\] 猫"
    )


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs LaTeX")
@pytest.mark.parametrize(
    "chosen", [{}, {"textbook": "raschka", "batch": True}, {"textbook": "cs229", "rule": "logistic"}]
)
def test_the_latex_compiles_whatever_the_names(tmp_path, chosen):
    text = written(tmp_path / "a.tex", awkward_run(max_epochs=3, **chosen), AWKWARD, worksheet=True)
    assert set(re.findall(r"\\rare\{(\w+)\}", text)) == {"732B"}
    assert r"\input" not in text
    for name in ("a.tex", "a-key.tex"):
        done = subprocess.run(
            ["pdflatex", "-halt-on-error", "-draftmode", name],
            cwd=tmp_path,
            capture_output=True,
            stdin=subprocess.DEVNULL,
        )
        assert done.returncode == 0, done.stdout[-600:]
        assert b"in alignment" not in done.stdout  # the table fits the page


@given(problems(), st.integers(0, 5), st.sampled_from([0, 0, 0.3]))
def test_the_script_reaches_the_same_weights(tmp_path_factory, problem, edit_at, holdout):
    X, y, chosen = problem
    holdout *= isinstance(chosen["order"], str)  # a listed order may have only held-out rows
    run = train(data := Dataset(X, y), holdout=holdout, **chosen)
    run = Run(run.experiment.edited(min(edit_at, run.steps), data.flipped([0])))
    finish(write_script(path := tmp_path_factory.getbasetemp() / "run.py", run))
    with contextlib.redirect_stdout(io.StringIO()):
        exec(path.read_text("utf-8"), found := {})
    assert (found["updates"], [float(w) for w in found["w"]]) == (run.updates, run.last.weights.tolist())


def numbers(text):
    return [Fraction(part.replace("−", "-")) for part in text.split(", ")]


def solve_as_printed(sheet):
    """A student who has only the sheet: the weights after each step."""
    w = numbers(re.search(r"start at .*? = \((.*?)\)", sheet)[1])
    eta, added = numbers(re.search(r"η = (\S+)\.", sheet)[1])[0], "x₃ = x₁·x₂" in sheet
    *stages, blanks = re.split(r"## (?:After step |Worksheet)", sheet)
    ends = [*(int(stage.split()[0]) for stage in stages[1:]), len(re.findall(r"\| \d+ \|.*\n", blanks))]
    found = []
    for stage, end in zip(stages, ends, strict=True):
        points = {name: (x, y) for name, x, y in re.findall(r"\| (\w) \| \((.*?)\) \| (\S+) \|", stage)}
        order = re.search(r"in this order.*?: (.*)\.", stage)
        for name in itertools.islice(
            itertools.cycle(order[1].split(", ") if order else points), end - len(found)
        ):
            x, (y,) = map(numbers, points[name])
            x = [1, *x, *[x[0] * x[1]] * added]
            if y * sum(a * b for a, b in zip(w, x, strict=True)) <= 0:
                w = [a + eta * y * b for a, b in zip(w, x, strict=True)]
            found.append([float(value) for value in w])
    return found


@pytest.mark.parametrize("order", ["cyclic", "shuffle", "random", "random-mistake", [4, 2, 0, 1, 3]])
@pytest.mark.parametrize("more", [{"start": "random"}, {"holdout": 0.2, "eta": 1 / 3}, {"lift": "product"}])
def test_a_worksheet_can_be_solved_as_printed(tmp_path, order, more):
    data = Dataset([[0, 1], [2, 0], [1, 1], [1 / 3, 3], [-1, 0]], [-1, -1, 1, 1, -1])
    run = train(data, order=order, max_epochs=4, **more)
    run = Run(run.experiment.edited(2, data.moved([0], [[0.5, 0.25]])))
    sheet = written(tmp_path / "a.md", run, worksheet=True)
    assert solve_as_printed(sheet) == [run.at(k + 1).weights.tolist() for k in range(run.last_new_step)]


def test_a_worksheet_defines_its_kernel_and_states_its_problem_in_every_format(tmp_path):
    run = train(Dataset([[0, 1], [2, 0]], [0, 1]), model="kernel", gamma=0.3)
    for name in ("a.md", "a.tex", "a.csv"):
        assert re.search(r"exp\(\S+0\.3\S+distance", written(tmp_path / name, run, worksheet=True))
