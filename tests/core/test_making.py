"""Generated points, exercises, and numbers as text."""

import itertools
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from perceptron_gui import Dataset, InputError, separability
from perceptron_gui.core.data.generators import SHAPES, Recipe, generate
from perceptron_gui.core.data.scaling import centred, standardised
from perceptron_gui.core.jobs import finish
from perceptron_gui.core.numbers.formatting import in_full, show, show_share
from perceptron_gui.core.numbers.parsing import parse_number, parse_numbers
from perceptron_gui.core.teaching.exercise import exercise_scene
from tests.pencil import by_hand, shown


@pytest.mark.parametrize("shape", SHAPES)
def test_a_seed_fixes_the_points(shape):
    data = generate(Recipe(shape, 200, spread=0.2, seed=5))
    assert (
        data == generate(Recipe(shape, 200, spread=0.2, seed=5)) != generate(Recipe(shape, 200, spread=0.2))
    )
    assert (data.y.sum(), separability(data).separable) == (0, shape == "clouds")


def test_clouds_have_the_centres_and_spread_asked_for():
    data = generate(Recipe("clouds", 20_000, 3, 2.0, (5, 0, 1), (-1,)))
    assert data.X[data.y > 0].mean(axis=0) == pytest.approx([5, 0, 1], abs=0.1)
    assert data.X[data.y < 0].std(axis=0) == pytest.approx([2, 2, 2], abs=0.1)
    skewed = generate(Recipe(count=2000, random_covariance=True))
    assert abs(np.corrcoef(skewed.X[skewed.y > 0].T)[0, 1]) > 0.1


@pytest.mark.parametrize("updates", [1, 2, 5, 12, 30])
def test_an_exercise_takes_the_updates_asked_for(updates):
    sets = [finish(exercise_scene(updates, 4, seed)).data for seed in range(4)]
    assert len({data.X.tobytes() for data in sets}) == 4
    for data in sets:
        history, _, outcome, _ = by_hand(data.X, data.y)
        assert (outcome, sum(a != b for a, b in itertools.pairwise(history))) == (
            "converged",
            updates,
        )
        assert set(data.X.ravel()) <= set(range(-3, 4))


@given(st.integers(1, 99), st.integers(1, 99), st.sampled_from([1, 10, 1000]))
def test_rescaling_keeps_a_point_exactly_on_its_segment(across, up, scale):
    data = Dataset(
        np.array([[across, up], [2 * across, 2 * up], [4 * across, 4 * up], [-2, 2]]) / scale, [1, -1, 1, 1]
    )
    assert not separability(centred(data)).separable
    assert not separability(standardised(data)).separable
    assert standardised(data).X.std(axis=0) == pytest.approx([1, 1], abs=1e-3)


@given(st.floats(-1e12, 1e12))
def test_numbers_read_back_and_rounding_is_marked_and_keeps_the_sign(value):
    assert parse_number(in_full(value)) == value
    text = show(value).replace("−", "-")
    written = Fraction(text.removeprefix("≈"))
    assert text.startswith("≈") == (written != shown(value))
    assert abs(written - shown(value)) <= abs(shown(value)) / 2000


@pytest.mark.parametrize("text", ["5, 2.5", "5,2.5", "(5; 2,5)", "5 2,5", "[5.0, +25e-1]"])
def test_lists_as_people_type_them(text):
    assert parse_numbers(text) == (5, 2.5)


def test_an_ambiguous_comma_is_not_guessed():
    with pytest.raises(InputError, match=r"could mean 1\.000 or 1000"):
        parse_number("1,000")


def test_a_share_is_100_percent_only_when_it_is():
    assert [show_share(share) for share in (0, 1e-6, 0.89, 0.999999, 1)] == [
        "0%",
        "0.1%",
        "89%",
        "99.9%",
        "100%",
    ]
