"""Which columns become features, and that none is dropped or kept without a word."""

import re

import pytest

from perceptron_gui.core.errors import InputError
from perceptron_gui.files.tables import read_table

XOR = [[0, 0], [0, 1], [1, 0], [1, 1]]
XOR_LABELS = [-1, 1, 1, -1]


def table(header, first, times=1):
    """XOR, repeated, with another column in front."""
    rows = [f"{cell},{p},{q},{p ^ q}" for cell, (p, q) in zip(first, XOR * times, strict=True)]
    return "\n".join([header, *rows]).strip()


@pytest.mark.parametrize(
    ("false", "true"), [("FALSE", "TRUE"), ("f", "t"), ("No", "yes"), ("N", "Y"), ("FALSCH", "WAHR")]
)
@pytest.mark.parametrize("header", ["", "p,q,r\n", "A,B,F\n", "x,y,out\n", "Exclusive or\n\np,q,r\n"])
@pytest.mark.parametrize("separator", ",;\t ")
def test_a_truth_table_opens_at_once(propose, false, true, header, separator):
    body = "".join(",".join((false, true)[bit] for bit in (p, q, p ^ q)) + "\n" for p, q in XOR)
    found = propose((header + body).replace(",", separator))
    assert (found.points.data.X.tolist(), found.points.data.y.tolist()) == (XOR, XOR_LABELS)
    assert not found.needs_preview


def test_a_boolean_feature_among_numbers_is_read_and_said(propose):
    points = propose("age,smokes,label\n31,Yes,1\n45,no,0\n52,,0\n28,YES,1\n").points
    assert points.data.X.tolist() == [[31, 1], [45, 0], [28, 1]]
    assert points.notes == [
        "Column “smokes” read as 1 for true and 0 for false.",
        "Row 4 left out for a missing value.",
    ]


def test_a_mistyped_boolean_is_named(read):
    with pytest.raises(InputError, match="Row 3, column “p”: “FLASE” is not a number"):
        read("p,q,r\nFALSE,FALSE,FALSE\nFLASE,TRUE,TRUE\nTRUE,FALSE,TRUE\nTRUE,TRUE,FALSE\n")


@pytest.mark.parametrize(
    ("first", "note"),
    [
        ("FMFF", "Column “k” ignored as text."),
        (["C 12", "4471", "PC 9", "3052"], "Column “k” ignored as partly text."),
        (["", "", "", ""], "Column “k” ignored as mostly empty."),
    ],
)
def test_a_column_that_is_no_numbers_is_ignored_and_said(propose, first, note):
    found = propose(table("k,p,q,label", first))
    points = found.unconfirmed_points()
    assert (points.data.X.tolist(), points.notes, found.needs_preview) == (XOR, [note], True)


@pytest.mark.parametrize("name", ["", "id", "Serial No.", "PatientID", "#", "Nr."])
def test_a_column_named_as_an_index_is_left_out_with_a_warning(saved, name):
    with pytest.warns(UserWarning, match="ignored as an index"):
        assert read_table(saved(table(f"{name},p,q,label", [3, 5, 8, 9]))).X.tolist() == XOR


@pytest.mark.parametrize(
    ("header", "first", "what"),
    [
        ("case,p,q,label", [1, 2, 3, 4], "a row counter"),
        ("X,p,q,label", [0, 1, 2, 3], "a row counter"),
        ("", [1, 2, 3, 4], "a row counter"),
        ("", [50211, 7730918, 48812, 660135], "an ID"),
        ("", [7, 2, 5, 1, 9, 4, 3, 8], "an ID"),
        ("x0,p,q,label", [-1] * 4, "a constant bias input"),
        ("", [1] * 12, "a constant bias input"),
        ("year,p,q,label", [2024] * 4, "constant"),
    ],
)
def test_a_column_that_may_be_no_feature_is_asked_about(read, propose, header, first, what):
    times = len(first) // 4
    text = table(header, first, times)
    question = (
        f"may be {what}, and no feature. Go without with --features 2,3, or keep all with --features 1-3."
    )
    with pytest.raises(InputError, match=re.escape(question)):
        read(text)
    found = propose(text)
    assert (found.needs_preview, found.points.data.X.tolist()) == (True, XOR * times)
    assert read(text, features="2,3").X.tolist() == XOR * times
    assert read(text, features="1-3").X[:, 0].tolist() == first


def test_a_long_constant_column_is_left_out_and_said(propose):
    points = propose(table("year,p,q,label", [2024] * 8, 2)).unconfirmed_points()
    assert (points.data.X.tolist(), points.notes) == (XOR * 2, ["Column “year” ignored as constant."])


@pytest.mark.parametrize(
    "text",
    [
        table("x1,p,q,label", [1, 2, 3, 4]),
        table("x,p,q,label", range(8), 2),
        table("income,p,q,label", [50211, 77309, 48812, 66013]),
        table("", [2, 0, 3, 1]),
        "hours,label\n1,0\n2,0\n3,1\n4,1\n",
        "1,5,0\n2,3,0\n3,4,1\n",
    ],
)
def test_honest_features_raise_no_question(propose, text):
    found = propose(text)
    assert (found.notes, found.features[0]) == ([], 1)


def test_a_few_points_in_the_plane_stay_in_the_plane(propose):
    found = propose("1,5,0\n2,3,0\n3,4,1\n4,1,1\n")
    assert found.unconfirmed_points().notes == ["Column 1 kept, though possibly a row counter."]
    assert (found.features, found.needs_preview) == ([1, 2], True)


def test_a_plain_table_gives_no_warning(saved):
    assert read_table(saved("A title\np,q,label\n0,0,0\n1,1,1\n")).y.tolist() == [-1, 1]
