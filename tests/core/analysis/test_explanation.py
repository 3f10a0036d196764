import itertools
import re
from fractions import Fraction

import pytest

from perceptron_gui.core.analysis.separability.proof import Proof
from perceptron_gui.core.analysis.separability.verdict import decide
from perceptron_gui.core.api import separability
from perceptron_gui.core.data.dataset import Dataset
from perceptron_gui.core.errors import InputError
from perceptron_gui.core.jobs import finish
from perceptron_gui.core.settings.settings import DEFAULTS
from perceptron_gui.core.text.notation import notation_of
from perceptron_gui.core.text.proof_text import ProofText
from tests.core.analysis.pencil import THREE_POINTS, XOR, cloud, dot, signed, tied_sets


def written(verdict):
    return ProofText(Proof(verdict), notation_of(DEFAULTS))


def test_xor():
    proof, found = Proof(separability(XOR)), written(separability(XOR))
    assert (proof.positive, proof.negative, proof.meeting) == ([1, 2], [0, 3], (0.5, 0.5))
    assert found.sentences == [
        ("(0.5, 0.5) lies between b and c, so it must be +1.", 1),
        ("It also lies between a and d, so it must be −1.", -1),
        ("No weights can do both.", 0),
    ]
    assert [(line.name, line.multiplier, line.text) for line in found.inequalities] == [
        ("a", "1", "−bias > 0"),
        ("b", "1", "bias + 1×w₂ > 0"),
        ("c", "1", "bias + 1×w₁ > 0"),
        ("d", "1", "−bias − 1×w₁ − 1×w₂ > 0"),
    ]
    assert found.total == "0×bias + 0×w₁ + 0×w₂ > 0, that is 0 > 0"


@pytest.mark.parametrize(
    ("X", "y", "settings", "words"),
    [
        (
            [[0, 0], [3, 0], [0, 3], [1, 1]],
            [1, 1, 1, 0],
            {},
            "d is labelled −1. It lies inside the triangle of a, b",
        ),
        ([[0], [1], [2]], [0, 1, 0], {}, "b is labelled +1. It lies between a and c, so it must be −1."),
        ([[1, 1], [1, 1]], [1, 0], {}, "a is labelled +1. b is at the same place and is labelled −1."),
        ([[1], [2]], [0, 1], {"fixed_bias": 0}, "a is labelled −1. It lies between b and the origin, where"),
        (
            [[1], [-2]],
            [1, 1],
            {"fixed_bias": 0},
            "The bias is fixed at 0, so the origin cannot be +1. It lies",
        ),
        (
            [[1], [-2]],
            [1, 1],
            {"fixed_bias": -3},
            "The bias is fixed at −3, so the origin must be −1. It lies",
        ),
        ([[0, 0]], [1], {"fixed_bias": 0}, "a is labelled +1. It lies at the origin, where the fixed bias"),
        (
            [[0], [1], [2], [3]],
            [0, 1, 0, 1],
            {"lift": "squares"},
            "After the lift, (1.5, 3) lies between b and d",
        ),
        (
            [[0, 0], [1, 0], [2, 0]],
            [0, 1, 0],
            {"lift": "product"},
            "b is labelled +1. After the lift, it lies",
        ),
    ],
)
def test_sentences(X, y, settings, words):
    sentences = written(finish(decide(Dataset(X, y), **settings))).sentences
    assert " ".join(text for text, _ in sentences).startswith(words)
    assert sorted(label for _, label in sentences) == [-1, 0, 1]


def test_classes_go_by_their_names():
    sentences = written(separability(Dataset(XOR.X, XOR.y, classes=("cat", "dog")))).sentences
    assert sentences[0][0].endswith("must be dog.")


def test_many_features_stay_short():
    verdict = separability(cloud(1, 200, 30, noise=20))
    found = written(verdict)
    assert found.sentences[0][0].startswith("One point is a weighted average of #")
    assert len(Proof(verdict).meeting) == 30
    assert max(len(text) for text, _ in found.sentences) < 120
    assert max(len(line.text + line.multiplier) for line in found.inequalities) < 120
    assert "1" in [line.multiplier for line in found.inequalities]


def test_the_printed_inequalities_cancel_and_the_meeting_is_in_both_hulls():
    for data, fixed_bias in zip(tied_sets(2, 300), itertools.cycle([None, 0, 2, -1])):
        verdict = finish(decide(data, fixed_bias=fixed_bias))
        if verdict.separable:
            continue
        found, words, sums = Proof(verdict), written(verdict), {}
        for line in words.inequalities:
            text = line.text.replace("−", "-").replace(" ", "").replace("bias", "1×bias")
            for number, weight in re.findall(r"(-?[\d.]+)×(\w+)", text):
                sums[weight] = sums.get(weight, 0) + int(line.multiplier) * Fraction(number)
        assert not any(sums.values())
        assert [label for _, label in words.sentences] in ([1, -1, 0], [-1, 1, 0])
        z = signed(data)
        shares = [[verdict.multipliers[row] for row in rows] for rows in (found.positive, found.negative)]
        for label, rows, own in zip((1, -1), (found.positive, found.negative), shares, strict=True):
            assert (sum(own) < max(map(sum, shares))) == (found.origin == label)
            for j, value in enumerate(found.meeting, 1):
                assert label * dot(own, [z[row][j] for row in rows]) == value * max(map(sum, shares))


def test_a_separable_set_has_no_proof():
    with pytest.raises(InputError):
        Proof(separability(THREE_POINTS))
