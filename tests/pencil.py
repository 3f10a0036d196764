"""The perceptron as one would run it by hand, in fractions. It shares no code with the product."""

import itertools
import json
from fractions import Fraction
from pathlib import Path

import numpy as np

RUNS = {run["name"]: run for run in json.loads((Path(__file__).parent / "core/runs.json").read_text("utf-8"))}


def shown(value):
    return Fraction(repr(float(value)))


def inputs(x, lift=None):
    x = [shown(value) for value in x]
    extra = {
        None: list,
        "product": lambda: [x[0] * x[1]],
        "squares": lambda: [v * v for v in x],
        "radius": lambda: [sum(v * v for v in x)],
        "quadratic": lambda: [x[i] * x[j] for i in range(len(x)) for j in range(i, len(x))],
    }
    return [1, *x, *extra[lift]()]


def prediction(w, point, tie="mistake"):
    score = sum(a * b for a, b in zip(w, point, strict=True))
    return (1 if score > 0 else -1) if score else {"positive": 1, "negative": -1}.get(tie, 0)


def by_hand(
    X, y, eta=1, start=None, order="cyclic", tie="mistake", bias=True, max_epochs=1000, seed=0, lift=None
):
    """Returns the weights after 0, 1, 2… steps, the row of each step, the outcome and the first repeat."""
    points, n = [inputs(x, lift) for x in X], len(X)
    random = np.random.RandomState(seed)
    drawn = random.random_sample(len(points[0]))
    w = [shown(v) for v in (drawn if start == "random" else start or [0] * len(drawn))]

    def calls(i):
        guess = prediction(w, points[i], tie)
        return guess != y[i] and not (guess == 0 and tie == "skip")

    fixed = list(range(n)) if order == "cyclic" else None if isinstance(order, str) else order
    history, rows, seen, repeat, changed = [w], [], {(0, *w)}, None, False
    for step in range(max_epochs * n):
        if order not in ("cyclic", "shuffle") and not any(map(calls, range(n))):
            break
        if step % n == 0:
            changed = False
            epoch = random.permutation(n) if order == "shuffle" else None
        if fixed:
            i = fixed[step % len(fixed)]
        elif order == "shuffle":
            i = epoch[step % n]
        else:
            i = random.randint(n) if order == "random" else random.choice([i for i in range(n) if calls(i)])
        if calls(i):
            w = [
                a + shown(eta) * y[i] * b * (bias or j > 0)
                for j, (a, b) in enumerate(zip(w, points[i], strict=True))
            ]
            changed = True
        history.append(w)
        rows.append(i)
        if order in ("cyclic", "shuffle") and step % n == n - 1 and not changed:
            break
        if fixed and repeat is None:
            state = ((step + 1) % len(fixed), *w)
            repeat = step + 1 if state in seen else None
            seen.add(state)
    if all(prediction(w, point, tie) == label for point, label in zip(points, y, strict=True)):
        return history, rows, "converged", None
    if not any(map(calls, range(n))):
        return history, rows, "stuck", None
    return history, rows, "cycling" if repeat else "limit", repeat


def solvable(points, y, tie="mistake", held=None):
    """Whether any weights get every point right, by Fourier–Motzkin elimination.

    A constraint is its coefficients, then a constant, and whether their sum must be strictly above 0.
    """
    on_line = {"positive": 1, "negative": -1}.get(tie)
    rows = {
        (
            (*(label * Fraction(v) for v in point[held is not None :]), label * Fraction(held or 0)),
            label != on_line,
        )
        for point, label in zip(points, y, strict=True)
    }
    while rows and len(next(iter(rows))[0]) > 1:
        above, below = ([row for row in rows if side * row[0][0] > 0] for side in (1, -1))
        rows = {(row[1:], strict) for row, strict in rows if not row[0]} | {
            (tuple(p / a[0] - q / b[0] for p, q in zip(a[1:], b[1:], strict=True)), a_strict or b_strict)
            for a, a_strict in above
            for b, b_strict in below
        }
    return all(total > 0 if strict else total >= 0 for (total,), strict in rows)


def most_right(points, y, tie="mistake", held=None):
    """The largest number of the points that some weights get right."""
    return next(
        size
        for size in range(len(y), -1, -1)
        for rows in itertools.combinations(range(len(y)), size)
        if solvable([points[i] for i in rows], [y[i] for i in rows], tie, held)
    )
