"""Random tables, whole and damaged, against what was written into them."""

import csv
import io
import random

import numpy as np
import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

from perceptron_gui.core.errors import InputError
from perceptron_gui.core.jobs import finish
from perceptron_gui.files.tables import Reading, TableReader

JUNK = ["", "x", "?", '"', ",", ";", "\t", " ", "\n", "#", "\0", "é", "1e", "--", "%", "_", "(", ":"]


def selected(text):
    return finish(TableReader(text).read(Reading())).unconfirmed_points()


@settings(derandomize=True, database=None, deadline=None, max_examples=100)
@given(st.data())
def test_any_dialect_reads_as_written(data):
    draw = data.draw
    width = draw(st.integers(1, 3))
    point = st.lists(st.integers(-(10**6), 10**6).map(lambda n: n / 100), min_size=width, max_size=width)
    X = draw(st.lists(point, min_size=2, max_size=8))
    assume(len(X) == 2 or all(len(set(column)) > 1 for column in zip(*X, strict=True)))
    y = [-1, 1] + [draw(st.sampled_from([-1, 1])) for _ in X[2:]]
    classes = draw(st.sampled_from([("-1", "1"), ("0", "1"), ("no", "yes"), ("type 1", "type 2")]))
    mark, header = draw(st.sampled_from(".,")), draw(st.booleans())
    place = draw(st.integers(0, width)) if header else width
    rows = [([f"{v:.2f}".replace(".", mark) for v in x], classes[c > 0]) for x, c in zip(X, y, strict=True)]
    text = io.StringIO()
    csv.writer(
        text,
        delimiter=draw(st.sampled_from(",;\t |")),
        quoting=draw(st.sampled_from([csv.QUOTE_ALL, csv.QUOTE_MINIMAL])),
        lineterminator=draw(st.sampled_from(["\n", "\r\n", "\r"])),
    ).writerows(
        [*cells[:place], label, *cells[place:]]
        for cells, label in [(list("abc"[:width]), "class")] * header + rows
    )
    title = draw(st.sampled_from(["", "Results\n\n", "# a note\n"]))
    found = selected(title + text.getvalue()).data
    assert (found.X.tolist(), found.y.tolist()) == (X, y)


@pytest.mark.parametrize("separator", [",", ";", "\t", " "])
@pytest.mark.parametrize("header", [[], [["a", "b", "kind"]]])
def test_a_damaged_cell_is_refused_or_its_row_reported(separator, header):
    chance = random.Random(0)
    rows = [[f"{k}.5", f"{7 * k % 11 - 4}.25", ("no", "yes")[k % 2]] for k in range(8)]
    right = [[float(a), float(b), 1 if kind == "yes" else -1] for a, b, kind in rows]
    for _ in range(150):
        k, j = chance.randrange(len(rows)), chance.randrange(3)
        damaged = [list(row) for row in rows]
        junk = chance.choice(JUNK)
        damaged[k][j] = chance.choice([junk, junk + rows[k][j], rows[k][j] + junk])
        text = "\n".join(separator.join(row) for row in header + damaged)
        if junk == "1e" and damaged[k][j][-1] != "e":  # that may spell another number
            continue
        try:
            selection = selected(text)
        except InputError:
            continue
        found = np.column_stack([selection.data.X, selection.data.y]).tolist()
        if found != right:
            assert found == right[:k] + right[k + 1 :], text
            assert "left out" in selection.summary or "not read as data" in selection.summary, text


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@example(["0,\n,a,1,,\n"])
@given(st.lists(st.sampled_from([*JUNK, *",,\n\n", "0", "1", "2.5", "a", "label", "label (-1 / +1)"])))
def test_nonsense_raises_nothing_but_input_error(parts):
    try:
        selected("".join(parts))
    except InputError as error:
        assert str(error).endswith((".", "?"))  # noqa: PT017
