"""Which column is the label, which class is +1, and when the user is asked."""

import re

import pytest

from perceptron_gui.core.data.dataset import PLAIN_CLASSES
from perceptron_gui.core.errors import InputError

BIRDS = """species,island,bill,mass,sex
tern,Mull,3.1,100,f
gull,Mull,5.2,900,m
auk,Skye,4.3,,f
tern,Skye,3.4,110,m
auk,Skye,4.5,600,m
"""
COUNTED = "".join(f"{k},{k * k}.5,{k % 2}\n" for k in range(10))


@pytest.mark.parametrize(
    ("negative", "positive", "names"),
    [
        ("-1", "1", PLAIN_CLASSES),
        ("−1.0", "+1e0", PLAIN_CLASSES),
        ("'-1'", "'+1'", PLAIN_CLASSES),
        ("'cat'", "'dog'", ("cat", "dog")),
        ("0", "1.0", ("0", "1")),
        ("9", "10", ("9", "10")),
        *[
            (*pair, pair)
            for pair in [
                ("no", "yes"),
                ("FALSE", "TRUE"),
                ("-", "+"),
                ("nein", "ja"),
                ("rejected", "accepted"),
                ("not ham", "ham"),
                ("cat", "Dog"),
                ("A", "a"),
                ("mild", "none"),
                ("нет", "да"),
                ("hayır", "evet"),
                ("F", "T"),
                ("A", "N"),
            ]
        ],
    ],
)
def test_which_class_is_positive(read, negative, positive, names):
    data = read(f"0.5,{positive}\n1.5,{negative}\n2.5,{positive}\n")
    assert (data.y.tolist(), data.classes) == ([1, -1, 1], names)


@pytest.mark.parametrize(("label", "sign"), [("1", 1), ("-1", -1), ("0", -1), ("yes", 1), ("No", -1)])
def test_one_class_keeps_its_sign(read, label, sign):
    assert read(f"0.5,2.5,{label}\n1.5,3.5,{label}\n").y.tolist() == [sign, sign]


@pytest.mark.parametrize(
    ("text", "label", "features", "asks"),
    [
        ("Class,a,b\n1,0.5,0\n0,1.5,1\n1,2.5,1\n", 0, (1, 2), False),
        ("y,a,b\n1,0.5,0\n0,1.5,1\n1,2.5,1\n", 0, (1, 2), False),
        ("x,y,side\n0,0,1\n0,1,0\n1,1,1\n", 2, (0, 1), False),
        ("a,ok,b\n0.5,1,2.5\n1.5,0,3.5\n2.5,1,4.5\n", 1, (0, 2), False),
        ("0,0,0\n0,1,1\n1,0,1\n1,1,0\n", 2, (0, 1), False),
        ("0,1,-1\n2,0,-1\n1,1,1\n", 2, (0, 1), False),
        ("id,a,label\n1,0.5,0\n2,1.5,1\n", 2, (1,), False),
        ("a,index,label\n1,1.33,0\n2,1.52,1\n", 2, (0, 1), False),
        ("1,0.5,0\n-1,1.5,1\n1,2.5,1\n", 2, (0, 1), True),
        ("a,target,label\n0.5,0,0\n1.5,1,1\n", 2, (0, 1), True),
        ("name,a,label\nAnn,0.5,0\nBob,1.5,1\n", 2, (1,), True),
        ("a,label\n0.5,cat\n1.5,cat\n", 1, (0,), True),
        ("# two class data\n0 0 0\n0 1 0\n1 0 0\n1 1 1\n", 1, (0, 2), True),
        ("# p q label\n0 0 0\n0 1 0\n1 0 0\n1 1 1\n", 2, (0, 1), False),
        ("x,y\n0.5,0\n1.5,1\n", 1, (0,), False),
        ("h,w,k\nfeet,pounds,name\n1.5,2.5,a\n2.5,3.5,b\n", 2, (0, 1), True),
        (BIRDS, 0, (2, 3), True),
        (COUNTED, 2, (1,), True),
    ],
)
def test_the_guess_and_whether_it_needs_confirming(propose, text, label, features, asks):
    found = propose(text)
    assert (found.reading.label, found.features) == (label + 1, [j + 1 for j in features])
    assert found.needs_preview == asks


def test_two_of_three_classes(propose):
    points = propose(BIRDS, positive="AUK", negative="tern").unconfirmed_points()
    assert points.data.X.tolist() == [[3.1, 100], [3.4, 110], [4.5, 600]]
    assert (points.data.y.tolist(), list(points.skipped)) == ([-1, -1, 1], [4])
    assert points.summary == (
        "The label is column “species”: “auk” is positive and “tern” is negative. "
        "Columns “island” and “sex” ignored as "
        "text. Row 4 left out for a missing value. 1 row of other classes left out."
    )


def test_one_against_the_rest_and_a_gap_in_an_unused_column(read):
    data = read(BIRDS, positive="tern", features=["bill"])
    assert (data.y.tolist(), data.classes) == ([1, -1, -1, 1, -1], ("not tern", "tern"))


@pytest.mark.parametrize("positive", [0, "0", "0.0", "+0", 0.0])
@pytest.mark.parametrize("features", [[3, 1], ["3", "A"], "c,a"])
def test_columns_and_classes_by_name_or_number(read, positive, features):
    data = read("a,b,c\n1,0,2\n3,1,4\n", label=2, features=features, positive=positive)
    assert (data.X.tolist(), data.y.tolist(), data.features) == ([[2, 1], [4, 3]], [1, -1], ("c", "a"))


def test_naming_only_the_negative_class(read):
    assert read("0.5,cat\n1.5,dog\n", negative="dog").classes == ("dog", "cat")


@pytest.mark.parametrize(
    ("text", "answers", "message"),
    [
        (BIRDS, {}, "“auk”, “gull” and “tern”. Choose two with --positive"),
        (BIRDS, {"negative": "auk"}, "--positive"),
        (BIRDS, {"positive": "owl"}, "no class “owl”"),
        (BIRDS, {"positive": "auk", "negative": "auk"}, "both"),
        (BIRDS, {"label": "wing"}, "--label takes “species”, “island”"),
        (BIRDS, {"label": 0}, "from 1 to 5"),
        (BIRDS, {"label": "sex", "features": ["island"]}, "Row 2, column “island”: “Mull” is not a number"),
        (BIRDS, {"label": "sex", "features": ["sex"]}, "cannot be a feature too"),
        (BIRDS, {"label": "sex", "features": [3, "bill"]}, "twice"),
        ("a,a,label\n1,2,0\n3,4,1\n", {"features": ["a"]}, "Columns 1 and 2"),
        ("p,q,c\n0,1,0.5\n1,0,1.5\n1,1,2.5\n", {}, "“p” and “q”. Choose one with --label"),
        ("a,label\n0.5,cat\n1.5,cat\n", {}, "--positive or --negative"),
        (COUNTED, {}, "--features 2, or keep all with --features 1,2"),
        ("".join(f"{k}.5,{k}.25\n" for k in range(300)), {}, "No column looks like a label"),
        ("".join(f"{k}.5,{k}.25\n" for k in range(300)), {"label": 2}, "more than 250 different values"),
        ("0.7 2.1\n1.9 -0.4\n3.3 1.2\n", {}, "No column looks like a label"),
        ("x,y\n1,5\n4,2\n7,9\n", {}, "No column looks like a label"),
        ("# two class data\n0 0 0\n0 1 0\n1 0 0\n1 1 1\n", {}, "“class” and “data”. Choose one"),
        (BIRDS, {"label": "sex", "features": "3-9"}, "no column “6”"),
        (BIRDS, {"label": "sex", "features": "4-3"}, "no column “4-3”"),
        (BIRDS, {"separator": ";"}, "each row is one cell. Name another with --separator"),
        (BIRDS, {"separator": "colon"}, "--separator takes comma"),
        (BIRDS, {"header": 40}, "cannot be row 40"),
        (BIRDS, {"sheet": 1}, "--sheet applies only to workbooks"),
        (BIRDS, {"encoding": "latin-99"}, "no text encoding “latin-99”"),
        (BIRDS, {"encoding": "base64"}, "no text encoding “base64”"),
        ("é,k\n1,0\n".encode("cp1252"), {"encoding": "utf-8"}, "not in the text encoding “utf-8”"),
    ],
)
def test_a_missing_or_wrong_answer_names_the_way_out(read, text, answers, message):
    with pytest.raises(InputError, match=re.escape(message)):
        read(text, **answers)


def test_the_proposed_reading_gives_the_same_points_with_nothing_left_to_ask(propose):
    first = propose(("Birds\n" + BIRDS.replace("bill", "Größe")).encode("cp1252"))
    again = propose(("Birds\n" + BIRDS.replace("bill", "Größe")).encode("cp1252"), **vars(first.reading))
    assert (first.needs_preview, again.needs_preview) == (True, False)
    assert (again.reading, again.unconfirmed_points().data) == (first.reading, first.points.data)


def test_the_separator_and_the_header_can_be_given(read):
    data = read("10:20:30\n1:2:0\n3:4:1\n", separator=":", header=1)
    assert (data.X.tolist(), data.features) == ([[1, 2], [3, 4]], ("10", "20"))
    assert read("0,1,2\n3,3,0\n5,4,1\n", header=0, positive=2).X.tolist() == [[0, 1], [3, 3], [5, 4]]
