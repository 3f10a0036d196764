import random
from fractions import Fraction

import pytest

from perceptron_gui.core.analysis.separability.equations import solve
from perceptron_gui.core.jobs import finish
from tests.core.analysis.pencil import reduced


@pytest.mark.parametrize("size", [2, 10**6, 10**40])
def test_agrees_with_elimination(size):
    draw = random.Random(size).randint
    for _ in range(100):
        unknowns = draw(1, 5)
        equations = [
            [draw(-size, size) for _ in range(unknowns + 1)] for _ in range(unknowns + draw(0, 3) // 3)
        ]
        equations.insert(0, [3 * value for value in equations[-1]])
        rows, solution = reduced(equations), finish(solve(equations))
        if len(rows) == unknowns and rows[-1][unknowns - 1]:
            numerators, denominator = solution
            assert denominator > 0
            assert [Fraction(value, denominator) for value in numerators] == [row[-1] for row in rows]
        else:
            assert solution is None


def test_too_few_equations():
    assert finish(solve([[1, 1, 1]])) is None


def test_another_attempt_gets_past_an_unlucky_prime():
    assert finish(solve([[1_048_573, 1]])) is None
    assert finish(solve([[1_048_573, 1]], attempt=1)) == ([1], 1_048_573)
