"""Which column is the label, which class is +1, and when the user is asked."""

import re

import pytest

from perceptron_gui.core.dataset import PLAIN_CLASSES
from perceptron_gui.core.errors import InputError
from perceptron_gui.core.jobs import finish
from perceptron_gui.files.tables import Choice, parse_table

BIRDS = """species,island,bill,mass,sex
tern,Mull,3.1,100,f
gull,Mull,5.2,900,m
auk,Skye,4.3,,f
tern,Skye,3.4,110,m
auk,Skye,4.5,600,m
"""
COUNTED = "".join(f"{k},{k * k}.5,{k % 2}\n" for k in range(10))


def table(text):
    return finish(parse_table(text))


@pytest.mark.parametrize(
    ("negative", "positive", "names"),
    [
        ("-1", "1", PLAIN_CLASSES),
        ("−1.0", "+1e0", PLAIN_CLASSES),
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
        ("x,y,z\n1,0,0.5\n2,1,0.7\n3,1,0.9\n", 2, (0, 1), True),
        ("x,y\n0.5,0\n1.5,1\n", 1, (0,), False),
        ("h,w,k\nfeet,pounds,name\n1.5,2.5,a\n2.5,3.5,b\n", 2, (0, 1), True),
        (BIRDS, 0, (2, 3), True),
        (COUNTED, 2, (0, 1), True),
    ],
)
def test_the_guess_and_whether_it_needs_confirming(text, label, features, asks):
    found = table(text)
    assert (found.suggest().label, found.suggest().features) == (label, features)
    assert (found.question is not None) == asks


def test_two_of_three_classes():
    birds = table(BIRDS)
    assert birds.classes(0) == ["auk", "gull", "tern"]
    assert birds.choose(positive="AUK", negative="tern") == Choice(0, (2, 3), "auk", "tern")
    selection = finish(birds.select(Choice(0, (2, 3), "auk", "tern")))
    assert selection.data.X.tolist() == [[3.1, 100], [3.4, 110], [4.5, 600]]
    assert (selection.data.y.tolist(), list(selection.skipped)) == ([-1, -1, 1], [4])
    assert selection.summary == (
        "The label is column “species”: “auk” is +1 and “tern” is −1. Row 4 left out for a missing value; "
        "1 row of other classes left out; columns “island” and “sex” ignored."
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
        (COUNTED, {}, "--features 2 or keep them with --features 1,2"),
        ("".join(f"{k}.5,{k}.25\n" for k in range(300)), {}, "more than 250 different values"),
    ],
)
def test_a_missing_or_wrong_answer_names_the_way_out(read, text, answers, message):
    with pytest.raises(InputError, match=re.escape(message)):
        read(text, **answers)


def test_any_column_gets_a_suggestion():
    found = table("".join(f"{k}.5,,word {k},{k % 2}\n" for k in range(300)))
    assert [found.suggest(label).label for label in range(4)] == [0, 1, 2, 3]
    with pytest.raises(InputError, match="no values"):
        finish(found.select(found.suggest(1)))
