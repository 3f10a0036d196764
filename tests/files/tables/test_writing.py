import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from perceptron_gui.core.data.dataset import PLAIN_CLASSES, Dataset
from perceptron_gui.core.jobs import finish
from perceptron_gui.files.tables import Reading, TableReader, points_as_text, spreadsheet_safe
from perceptron_gui.files.tables.reader import read_table

AWKWARD = [
    *("", " ", "x", "y", "X", "id", "label", "class", "target", "NA", "none", "yes", "no", "Yes", "cat", "0"),
    *("1", "1.0", "-1", "+1", "=1+1", "@a", "'a", "# a", "a,b", "a;b", "a\tb", "a\nb", '"', "%41", "a / b"),
    *("{", "%PDF-", "\ufeffa", "\ud800", "label (-1 / +1)", "sepal length", "Größe", "inf", "sep=;"),
]
names = st.sampled_from(AWKWARD) | st.sampled_from(["a", "b", "c"]) | st.text(max_size=5)
values = st.floats(-1e12, 1e12) | st.sampled_from([0, 1, 2, 1.234])


@st.composite
def datasets(draw):
    features = draw(st.lists(names, min_size=1, max_size=3) | st.just(["x1", "x2"]))
    point = st.lists(values, min_size=len(features), max_size=len(features))
    X = draw(st.lists(point, min_size=1, max_size=10))
    y = [draw(st.sampled_from([-1, 1])) for _ in X]
    return Dataset(X, y, features=features, classes=draw(st.tuples(names, names) | st.just(PLAIN_CLASSES)))


@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(datasets(), st.sampled_from(",\t"))
def test_written_points_read_back_unasked_and_hold_no_formula(data, separator):
    text = "".join(points_as_text(data, separator))
    proposal = finish(TableReader(text.encode().decode()).read(Reading()))
    assert (proposal.notes, proposal.unconfirmed_points().data) == ([], data)
    for row in csv.reader(io.StringIO(text), delimiter=separator):
        for cell in row:
            if cell.lstrip().startswith(("=", "+", "-", "@")):
                float(cell)


@pytest.mark.parametrize(
    ("y", "classes", "text"),
    [
        ([-1, 1], ("cat", "dog"), "x1,label\n0.1,cat\n2,dog\n"),
        ([-1, 1], ("dog", "cat"), "x1,label (-1 = dog / +1 = cat)\n0.1,-1\n2,+1\n"),
        ([-1, -1], PLAIN_CLASSES, "x1,label (-1 / +1)\n0.1,-1\n2,-1\n"),
    ],
)
def test_the_header_spells_out_the_classes_only_when_it_must(y, classes, text):
    assert "".join(points_as_text(Dataset([[0.1], [2]], y, classes=classes))) == text


@pytest.mark.parametrize("rows", [3, 4, 7, 8, 40])
@pytest.mark.parametrize("first", [lambda k: 1, lambda k: 0, lambda k: k, lambda k: 10_000 + 7 * k])
def test_a_feature_that_looks_like_no_feature_comes_back(propose, rows, first):
    X = [[first(k), k * k / 4, -k / 2] for k in range(rows)]
    data = Dataset(X, [k % 2 for k in range(rows)], features=["a", "b", "c"])
    found = propose("".join(points_as_text(data)))
    assert (found.notes, found.points.data) == ([], data)


def test_classes_in_an_explicit_header_can_be_chosen_by_name(read):
    data = read("x1;label (-1 = dog / +1 = cat)\r\n0,1;-1\r\n2;1\r\n", positive="dog")
    assert (data.X.tolist(), data.y.tolist(), data.classes) == ([[0.1], [2]], [1, -1], ("cat", "dog"))


@pytest.mark.parametrize("text", ["=1+1", "+a", "-1+1", "@SUM(A1)", " =1", "\t1"])
def test_formulas_become_text(text):
    assert spreadsheet_safe(text) == "'" + text


@pytest.mark.parametrize("y", [[0, 0], [1, 1], [0, 1]])
@pytest.mark.parametrize("classes", [("0", "1"), ("=cat", "a dog"), ("1", "0")])
def test_a_zero_one_course_gets_zeros_and_ones_under_any_header(tmp_path, y, classes):
    data = Dataset([[1, 5], [2, 7]], y, features=["label (0 = a / 1 = b)", "id"], classes=classes)
    (path := tmp_path / "a.csv").write_text(text := "".join(points_as_text(data, ",", ("0", "1"))))
    assert [line[-2:] for line in text.splitlines()[1:]] == [f",{label}" for label in y]
    assert "-1" not in text
    assert read_table(path) == data
