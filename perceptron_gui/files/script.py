"""A short numpy program that repeats a linear run."""

import textwrap
from collections.abc import Iterator, Sequence
from pathlib import Path

from perceptron_gui.core.dataset import Dataset
from perceptron_gui.core.errors import InputError
from perceptron_gui.core.frame import Leg
from perceptron_gui.core.jobs import Job
from perceptron_gui.core.lifts import added_features
from perceptron_gui.core.notation import in_full
from perceptron_gui.core.run import Run
from perceptron_gui.files.saving import write_text

MAX_VALUES = 100_000

_OPENING = '''"""Rosenblatt's perceptron rule. It needs only numpy."""

from fractions import Fraction

import numpy as np

# Fractions keep ties exact: in floats, 0.1 + 0.2 - 0.3 is not 0.
exact = np.vectorize(lambda value: Fraction(str(value)), otypes=[object])


def mistake(score, label):
    return {mistake}


eta = Fraction("{eta}")
w = exact({start})  # the bias comes first
updates = 0
'''
_MISTAKES = {
    "mistake": "label * score <= 0",
    "skip": "label * score < 0",
    "positive": "(score >= 0) != (label > 0)",
    "negative": "(score > 0) != (label > 0)",
}
_EPOCHS = """for epoch in range({epochs}):
    before = updates
    for i in {rows}:
        if mistake(w @ X[i], y[i]):
            {update}
            updates += 1
    if updates == before:
        break
"""
_STEPS = """for step in range({steps}):
    i = {row}
    if mistake(w @ X[i], y[i]):
        {update}
        updates += 1
"""


def _wrapped(items: Sequence[str]) -> str:
    line = ", ".join(item.replace(" ", "\0") for item in items)
    if len(line) > 80:
        line = (
            "\n"
            + textwrap.fill(
                line,
                100,
                initial_indent="    ",
                subsequent_indent="    ",
                break_on_hyphens=False,
                break_long_words=False,
            )
            + "\n"
        )
    return "[" + line.replace("\0", " ") + "]"


def _points(data: Dataset, lift: str | None) -> str:
    rows = [f"[{', '.join(map(in_full, x))}]" for x in data.X.tolist()]
    added = [
        " + ".join(f"x[{i}] * x[{j}]" for i, j in feature) for feature in added_features(lift, data.dimension)
    ]
    return (
        f"points = exact({_wrapped(rows)})\n"
        f"y = {_wrapped([str(label) for label in data.y.tolist()])}\n"
        f"X = np.array([[{', '.join(['1', '*x', *added])}] for x in points])\n"
    )


def _loop(leg: Leg, stage: int, steps: int, last: bool) -> Iterator[str]:
    settings, order = leg.split.settings, leg.split.settings.order
    update = "w += eta * y[i] * X[i]" if settings.bias else "w[1:] += eta * y[i] * X[i, 1:]  # the bias stays"
    if order in ("shuffle", "random", "random-mistake"):
        yield f"random = np.random.RandomState({[settings.seed, stage] if stage else settings.seed})\n"
        yield "random.random_sample(len(w))  # the first draw is the random start, used or not\n"
    if last and order in ("cyclic", "shuffle"):
        rows = "range(len(X))" if order == "cyclic" else "random.permutation(len(X))"
        yield _EPOCHS.format(epochs=settings.max_epochs, rows=rows, update=update)
    elif order == "random-mistake":
        row = "random.choice([i for i in range(len(X)) if mistake(w @ X[i], y[i])])"
        yield _STEPS.format(steps=steps, row=row, update=update)
    elif order == "random":
        yield _STEPS.format(steps=steps, row="random.randint(len(X))", update=update)
    else:
        epochs = -(-steps // len(leg.training.data))
        listed = {
            "cyclic": "range(len(X))",
            "shuffle": f"np.ravel([random.permutation(len(X)) for epoch in range({epochs})])",
        }
        yield f"order = {listed[order] if isinstance(order, str) else _wrapped(list(map(str, order)))}\n"
        yield _STEPS.format(steps=steps, row="order[step % len(order)]", update=update)


def _text(run: Run) -> Iterator[str]:
    settings = run.experiment.settings
    start = _wrapped([in_full(weight) for weight in run.at(0).weights.tolist()])
    yield _OPENING.format(mistake=_MISTAKES[settings.tie], eta=in_full(settings.eta), start=start)
    for stage, (leg, until) in enumerate(run.spans(run.steps)):
        if until > leg.step:
            yield f"\n# The points as edited after step {leg.step}\n" if stage else "\n"
            yield _points(leg.training.data, settings.lift) + "\n"
            yield from _loop(leg, stage, until - leg.step, last=leg is run.legs[-1])
    yield '\nprint(updates, "updates; weights", [float(weight) for weight in w])\n'


def write_script(path: Path, run: Run) -> Job[None]:
    if run.experiment.settings.model != "linear":
        raise InputError("A script can be written for the linear model only.")
    if sum(stage.data.X.size for stage in run.experiment.stages) > MAX_VALUES:
        raise InputError(f"A script holds at most {MAX_VALUES:,} values; these points have more.")
    yield from run.grow()
    yield from write_text(path, _text(run))
