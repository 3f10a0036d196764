"""Large tables: read in slices, or refused by the name of the limit."""

import subprocess
import sys

import numpy as np
import pytest

from perceptron_gui.core.data.dataset import Dataset
from perceptron_gui.core.errors import InputError
from perceptron_gui.core.jobs import finish
from perceptron_gui.files.tables import Reading, TableReader, points_as_text


@pytest.mark.parametrize("shape", [(20_000, 2), (120, 1_000)])
def test_a_large_table_comes_in_slices_and_agrees_with_numpy(read, shape):
    X = np.random.RandomState(0).normal(size=shape).round(5)
    pieces = list(points_as_text(Dataset(X, X[:, 0] > 0)))
    text = "".join(pieces)
    shares = [share for share in TableReader(text).read(Reading()) if share is not None]
    assert min(len(pieces), len(shares)) > 10
    assert (shares, shares[-1]) == (sorted(shares), 1)
    data = read(text)
    assert np.array_equal(data.X, X)
    assert np.array_equal(data.y, np.loadtxt(text.splitlines(), delimiter=",", skiprows=1)[:, -1])


@pytest.mark.parametrize(("late", "message"), [("x", "is not a number"), ('"1,234"', "could mean")])
def test_a_fault_far_down_has_the_right_row_number(read, late, message):
    with pytest.raises(InputError, match=f"Row 15002, column “a”: .* {message}"):
        read("a,label\n" + "0.5,0\n1.5,1\n\n" * 5_000 + f"{late},1\n")


@pytest.mark.parametrize(
    ("line", "times", "message"),
    [
        ("1,1\n", 1_100_000, "1,000,000 points"),
        ("\n", 5_000_000, "1,000,000 points"),
        ("1," * 1_100 + "1\n", 2, "1,000 features"),
        ("1," * 1_001 + "1\n", 2, "1,000 features"),
        ("1," * 999 + "1\n", 21_000, "20,000,000 values"),
        ("1,", 600_000, "1,000,000 characters"),
    ],
    ids=["points", "blank lines", "many features", "one feature too many", "values", "one line"],
)
def test_past_a_limit(line, times, message):
    assert message in finish(TableReader(line * times).read(Reading())).fault


def test_importing_the_reader_loads_no_slow_library():
    code = "import sys, perceptron_gui.files.tables; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not {"chardet", "python_calamine", "PySide6"} & set(loaded.split())


LATE_ROWS = {
    "7.5,3,cat": [7.5, 3, -1],
    "7,3.25,dog": [7, 3.25, 1],
    '7.5,"3",  "dog"': [7.5, 3, 1],
    "−7.5,1e3,DOG": [-7.5, 1000, 1],
    '7.5,3,"dog\n"': [7.5, 3, 1],
    **dict.fromkeys(["", ",,", "# 7.5,3,dog", "nan,3,dog", "7.5,,dog", "7.5,3,", "7.5,3"]),
}


@pytest.mark.parametrize("late", LATE_ROWS)
@pytest.mark.parametrize("dialect", [{}, str.maketrans(",.", ";,"), str.maketrans(",", "\t")])
def test_an_unusual_row_among_many_plain_ones(propose, late, dialect):
    right = [[k % 701 / 4, k % 13, (-1, 1)[k % 2]] for k in range(6_000)]
    plain = "".join(f"{a},{b},{'dog' if y > 0 else 'cat'}\n" for a, b, y in right)
    points = propose(f"a,b,label\n{plain}{late}\n{plain}1.5,,cat\n".translate(dialect)).points
    found = np.column_stack([points.data.X, points.data.y]).tolist()
    assert found == right + [LATE_ROWS[late]] * bool(LATE_ROWS[late]) + right
    assert points.skipped[-1] == 12_003


@pytest.mark.parametrize(
    ("late", "message"),
    [("1.000", "could mean"), ("1,000", None), ("inf", "not a number"), ("9" * 14, "limit")],
)
def test_a_late_fault_among_decimal_commas(propose, late, message):
    found = propose("a;b;label\n" + "0,5;7;0\n1,5;8;1\n" * 3_000 + f"2,5;{late};1\n")
    assert message in found.fault if message else found.points.data.X[-1].tolist() == [2.5, 1]
