"""A short numpy program that repeats a linear run. It contains the very rule that the run used."""

import ast
import builtins
import inspect
import keyword
import textwrap
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from perceptron_gui.core.data.lifts import added_features
from perceptron_gui.core.errors import InputError
from perceptron_gui.core.jobs import Job
from perceptron_gui.core.numbers.formatting import in_full
from perceptron_gui.core.rules.rule import Rule
from perceptron_gui.core.settings.settings import Settings
from perceptron_gui.core.text.notation import Notation, notation_of
from perceptron_gui.core.training.frame import Frame
from perceptron_gui.core.training.run import Run
from perceptron_gui.files.saving import write_text

MAX_SCRIPT_VALUES = 100_000

_EXACT = """from fractions import Fraction

import numpy as np

# Fractions keep ties exact: in floats, 0.1 + 0.2 - 0.3 is not 0.
numbers = np.vectorize(lambda value: Fraction(str(value)), otypes=[object])
"""
_FLOATS = """import math

import numpy as np

numbers = np.vectorize(float)
"""
_GAIN = "gain({labels}[{i}], {w} @ {X}[{i}], {X}[{i}, 1:])"
_EPOCHS = """for epoch in range({epochs}):
    before = updates
    for i in {rows}:
        if g := {gain}:
            {w} = {w} + {change}
            updates += 1
"""
_BATCH = """for epoch in range({epochs}):
    before = updates
    changes = [{change} for i in range(len({X})) if (g := {gain})]
    if changes:
        {w} = {w} + sum(changes)
        updates += 1
"""
_STOP = """    if updates == before:
        break
"""
_STEPS = """for step in range({steps}):
    i = {row}
    if g := {gain}:
        {w} = {w} + {change}
        updates += 1
"""
_OWN_NAMES = """g i np math numbers gain points labels signs epoch step order random updates before changes
learned margin spared_ties target sigmoid Fraction"""
_RESERVED = {*_OWN_NAMES.split(), *keyword.kwlist, *dir(builtins)}


def _variables(notation: Notation) -> dict[str, str]:
    """Python names for the textbook's symbols, with Greek letters spelled out."""
    book, names = notation.book, dict[str, str]()
    wanted = {
        "w": book.weights,
        "eta": book.rate,
        "x": book.inputs,
        "s": book.score,
        "X": book.inputs.upper(),
    }
    for own, symbol in (wanted | {"y": book.target if book.signed_labels else "sign"}).items():
        name = symbol if symbol.isascii() else unicodedata.name(symbol[0], "").rpartition(" ")[2].lower()
        name = name if name.isidentifier() else own
        while name in _RESERVED or name in names.values():
            name += "_"
        names[own] = name
    return names | {"labels": names["y"] if book.signed_labels else "signs"}


class _AsFunction(ast.NodeTransformer):
    """Makes a rule's method a plain function, with the textbook's names for its arguments."""

    def __init__(self, renamed: dict[str, str]) -> None:
        self._renamed, self.attributes = renamed, set[str]()

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        arguments = [self._renamed.get(each.arg, each.arg) for each in node.args.args if each.arg != "self"]
        node.args.args, node.returns = [ast.arg(name) for name in arguments], None
        node.body = node.body[ast.get_docstring(node) is not None :]
        return self.generic_visit(node)

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        if isinstance(node.value, ast.Name) and node.value.id == "self":
            self.attributes.add(node.attr)
            return ast.Name(node.attr)
        return self.generic_visit(node)

    def visit_Name(self, node: ast.Name) -> ast.AST:
        if node.id == "super":
            raise InputError("A script cannot be written for a rule whose gain calls another rule's.")
        return ast.Name(self._renamed.get(node.id, node.id))


def _source(function: Callable[..., object]) -> ast.Module:
    try:
        return ast.parse(textwrap.dedent(inspect.getsource(function)))
    except OSError:
        raise InputError("A script copies the rule's source code, which this installation lacks.") from None


def _rule(rule: Rule, names: dict[str, str]) -> Iterator[str]:
    """The source of the rule's gain, and of the functions and values that it uses."""
    method = type(rule).gain
    helpers: list[Any] = [
        each for each in inspect.getclosurevars(method).globals.values() if inspect.isfunction(each)
    ]
    plain = _AsFunction({name: names[name] for name in "ysx"})
    for function in [*helpers, method]:
        yield ("\n\n" + ast.unparse(plain.visit(_source(function))) + "\n")
    yield "\n\n"
    yield from (f"{name} = {getattr(rule, name)!r}\n" for name in sorted(plain.attributes))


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


def _points(start: Frame, notation: Notation, names: dict[str, str]) -> Iterator[str]:
    data, x = start.training_data, names["x"]
    rows = [f"[{', '.join(map(in_full, point))}]" for point in data.X.tolist()]
    added = [
        " + ".join(f"{x}[{i}] * {x}[{j}]" for i, j in feature)
        for feature in added_features(start.scope.lift, data.dimension)
    ]
    yield f"points = numbers({_wrapped(rows)})\n"
    if notation.book.signed_labels:
        yield f"{names['labels']} = {_wrapped([str(label) for label in data.y.tolist()])}\n"
    else:
        yield f"labels = {_wrapped([notation.label(label) for label in data.y.tolist()])}\n"
        yield "signs = [2 * label - 1 for label in labels]\n"
    yield f"{names['X']} = np.array([[{', '.join(['1', f'*{x}', *added])}] for {x} in points])\n"
    rate = in_full(start.eta)
    yield f"{names['eta']} = " + (f'Fraction("{rate}")' if start.rule.exact else rate) + "\n\n"


def _loop(start: Frame, settings: Settings, stage: int, steps: int, names: dict[str, str]) -> Iterator[str]:
    """`steps` is how long the stage lasts, or 0 if it may stop by itself."""
    order, X, n = settings.order, names["X"], len(start.training_data)
    factors = [
        *["2"] * (start.step_factor - 1),
        names["eta"],
        "g",
        f"{X}[i]",
        *["learned"] * (not settings.bias),
    ]
    parts = names | {"gain": _GAIN.format(i="i", **names), "change": " * ".join(factors)}
    if settings.active("batch"):
        yield _BATCH.format(epochs=steps // n if steps else settings.max_epochs, **parts) + _STOP
        return
    if order in ("shuffle", "random", "random-mistake"):
        yield f"random = np.random.RandomState({[settings.seed, stage] if stage else settings.seed})\n"
        yield f"random.random_sample(len({names['w']}))  # the first draw is the random start, used or not\n"
    if not steps:
        rows = f"range(len({X}))" if order == "cyclic" else f"random.permutation(len({X}))"
        yield _EPOCHS.format(epochs=settings.max_epochs, rows=rows, **parts) + _STOP
    elif order == "random-mistake":
        row = f"random.choice([i for i in range(len({X})) if {parts['gain']}])"
        yield _STEPS.format(steps=steps, row=row, **parts)
    elif order == "random":
        yield _STEPS.format(steps=steps, row=f"random.randint(len({X}))", **parts)
    else:
        listed = {
            "cyclic": f"range(len({X}))",
            "shuffle": f"np.ravel([random.permutation(len({X})) for epoch in range({-(-steps // n)})])",
        }
        yield f"order = {listed[order] if isinstance(order, str) else _wrapped(list(map(str, order)))}\n"
        yield _STEPS.format(steps=steps, row="order[step % len(order)]", **parts)


def _text(run: Run) -> Iterator[str]:
    first, notation = run.frame(0), notation_of(run.experiment.settings)
    names = _variables(notation)
    w, weights = names["w"], [in_full(weight) for weight in first.weights.tolist()]
    yield f'"""A run of this rule: {first.rule.title}. It needs only numpy."""\n\n'
    yield _EXACT if first.rule.exact else _FLOATS
    yield from _rule(first.rule, names)
    leading = "minus the threshold" if notation.has_threshold else "the bias"
    yield f"{w} = numbers({_wrapped(weights)})  # {leading} comes first\nupdates = 0\n"
    if not first.settings.bias:
        yield f"learned = np.array([0] + [1] * {len(weights) - 1})  # the first weight stays as it is\n"
    for stage, (segment, until) in enumerate(run.spans(run.steps)):
        if until > segment.step:
            start, settings = Frame.opening(segment), segment.split.settings
            yield f"\n# The points as edited after step {segment.step}\n" if stage else "\n"
            yield from _points(start, notation, names)
            by_epochs = settings.order in ("cyclic", "shuffle") and run.outcome != "diverged"
            whole = segment is run.segments[-1] and by_epochs and not run.last.out_of_updates
            yield from _loop(start, settings, stage, 0 if whole else until - segment.step, names)
    yield f'\nprint(updates, "updates; weights", [float(weight) for weight in {w}])\n'
    if not notation.bias_first:
        bias = f"{'-' * notation.has_threshold}{w}[0]"
        word = notation.fill("{bias_word}")
        yield f'print("with the {word} last:", [float(each) for each in [*{w}[1:], {bias}]])\n'


def write_script(path: Path, run: Run) -> Job[None]:
    """Write the program. It reaches the same weights as the run."""
    if not run.frame(0).model.linear:
        raise InputError("A script can be written for the linear model only.")
    if sum(stage.data.X.size for stage in run.experiment.stages) > MAX_SCRIPT_VALUES:
        raise InputError(f"A script holds at most {MAX_SCRIPT_VALUES:,} values; these points have more.")
    yield from run.grow()
    yield from write_text(path, _text(run))
