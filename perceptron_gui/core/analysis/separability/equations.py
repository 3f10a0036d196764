"""Exact solutions of linear equations in whole numbers, by Dixon's p-adic lifting.

Elimination in fractions drags huge numbers through every step. Here the matrix is inverted once, modulo
a prime, and the solution comes out a digit at a time in machine arithmetic.
"""

import functools
import itertools
import math
import operator

import numpy as np

from perceptron_gui.core.jobs import Job
from perceptron_gui.core.numbers.arrays import Ints


def solve(equations: list[list[int]], attempt: int = 0) -> Job[tuple[list[int], int] | None]:
    """The only solution, as numerators and a positive denominator, or None if there is not just one.

    Each equation is its coefficients and then its right side. A solution is always checked. An unlucky
    prime can hide one, about once in a million, so each `attempt` uses another.
    """
    prime = _prime(attempt)
    residues = []
    for equation in equations:
        residues.append([value % prime for value in equation[:-1]])
        yield None
    inverted = yield from _invert(np.array(residues, dtype=np.int64), prime)
    if inverted is None:
        return None
    chosen, inverse = inverted
    square = [equations[row] for row in chosen]
    # Hadamard's bound on every determinant in Cramer's rule.
    bits = 0
    for row in square:
        bits += sum(value * value for value in row).bit_length() // 2 + 1
        yield None
    count = int((2 * bits + 2) / math.log2(prime)) + 1
    solution = yield from _lift(square, inverse, prime, count)
    numerators, denominator = yield from _as_fractions(solution, prime**count, 1 << bits)
    for equation in equations:
        if sum(map(operator.mul, equation, numerators, strict=False)) != equation[-1] * denominator:
            return None
        yield None
    return numerators, denominator


@functools.cache
def _prime(index: int) -> int:
    """Below 2²⁰, so that floats add up a thousand products of two digits without rounding."""
    primes = (n for n in range(2**20 - 1, 2**10, -2) if all(n % factor for factor in range(3, 2**10, 2)))
    return next(itertools.islice(primes, index, None))


def _invert(matrix: Ints, prime: int) -> Job[tuple[list[int], Ints] | None]:
    """As many independent rows as there are columns, and the inverse of their square, modulo the prime."""
    height, width = matrix.shape
    order = list(range(height))
    for j in range(width):
        column = matrix[:, j] % prime
        if not column[j:].any():
            return None
        pivot = j + int(column[j:].argmax())
        order[j], order[pivot] = order[pivot], order[j]
        matrix[[j, pivot]] = matrix[[pivot, j]]
        column[j], column[pivot] = column[pivot], column[j]
        # The inverse takes the place of each column as it is cleared.
        matrix[:, j] = 0
        matrix[j, j] = 1
        row = matrix[j] % prime * pow(int(column[j]), -1, prime) % prime
        matrix -= column[:, None] * row
        matrix[j] = row
        yield None
    return order[:width], matrix[:width] % prime


def _lift(square: list[list[int]], inverse: Ints, prime: int, count: int) -> Job[list[int]]:
    """The solution modulo prime**count."""
    rest = np.array(square, dtype=object)
    layers = []
    while rest.any():
        layer = np.empty(rest.shape)
        for part in range(0, len(rest), 16):
            shifted = rest[part : part + 16] + prime // 2
            layer[part : part + 16] = shifted % prime - prime // 2
            rest[part : part + 16] = shifted // prime
            yield None
        layers.append(layer)
    stacked = np.array(layers)
    coefficients = stacked[:, :, :-1].reshape(-1, len(square))
    undo = inverse.astype(np.float64)
    # Row i holds what is left of the right side at the place of prime**i.
    left = np.zeros((count + len(layers), len(square)), dtype=np.int64)
    left[: len(layers)] = stacked[:, :, -1]
    parts: list[tuple[int, Ints]] = []
    for place in range(count):
        digit = undo @ (left[place] % prime) % prime
        left[place : place + len(layers)] -= (coefficients @ digit).astype(np.int64).reshape(len(layers), -1)
        left[place + 1] += left[place] // prime
        parts.append((1, digit.astype(np.int64).astype(object)))
        # Joining equal lengths, as in a merge sort, keeps the products of long numbers few.
        while len(parts) > 1 and (parts[-1][0] == parts[-2][0] or place == count - 1):
            (above, high), (below, low) = parts.pop(), parts.pop()
            base, step = prime**below, max(1, 4096 // below)
            for part in range(0, len(low), step):
                low[part : part + step] += high[part : part + step] * base
                yield None
            parts.append((above + below, low))
        yield None
    return list(parts[0][1])


def _as_fractions(residues: list[int], modulus: int, limit: int) -> Job[tuple[list[int], int]]:
    """The fractions with both parts under the limit that leave these residues."""
    numerators: list[int] = []
    denominator = 1
    for residue in residues:
        before, numerator = modulus, residue * denominator % modulus
        earlier, factor = 0, 1
        for step in itertools.count():
            if step % 64 == 0:
                yield None
            if numerator <= limit:
                break
            quotient, remainder = divmod(before, numerator)
            before, numerator = numerator, remainder
            earlier, factor = factor, earlier - quotient * factor
        if abs(factor) != 1:
            numerators = [value * abs(factor) for value in numerators]
            denominator *= abs(factor)
        numerators.append(numerator if factor > 0 else -numerator)
    return numerators, denominator
