"""A run as a problem on paper: all that someone needs to work it by hand, with every digit."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from perceptron_gui.core.classifier import Classifier
from perceptron_gui.core.dataset import PLAIN_CLASSES
from perceptron_gui.core.frame import Leg
from perceptron_gui.core.notation import bracket, counted, show_in_full, show_label
from perceptron_gui.core.run import Run
from perceptron_gui.core.settings import Settings

_MISTAKES = {
    "mistake": "A step is a mistake if y·s ≤ 0, so a score of 0 is a mistake.",
    "skip": "A step is a mistake if y·s < 0, so a score of 0 changes nothing.",
    "positive": "A score of 0 or more predicts +1, and any other −1. A wrong prediction is a mistake.",
    "negative": "A score above 0 predicts +1, and any other −1. A wrong prediction is a mistake.",
}


@dataclass(frozen=True)
class Section:
    """A title, some sentences, and perhaps a table."""

    title: str
    text: Sequence[str]
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    new_page: bool = False


def problem(run: Run, until: int, title: str, most_listed: int) -> list[Section]:
    """The rule and the points, and a section for each edit in mid-run. Longer lists are only counted."""
    first, sections = run.frame(0), []
    for leg, end in run.spans(until):
        if leg is run.legs[0]:
            name, text = title or "A perceptron run", list(_rule(first.classifier, first.settings, leg))
        else:
            name = f"After step {leg.step:,}"
            text = ["The points change to these. The weights are kept, and a new epoch begins."]
        text += _visits(leg, end - leg.step, most_listed)
        sections.append(_points(name, text, leg, most_listed))
    return sections


def _rule(start: Classifier, settings: Settings, leg: Leg) -> Iterator[str]:
    data = leg.split.data
    yield "The score is {}; {}.".format(*start.rule(settings))
    if settings.uses("tie"):
        yield _MISTAKES[settings.tie]
    yield f"The learning rate is η = {show_in_full(settings.eta)}." + " Each bias stays as it is." * (
        not settings.bias
    )
    yield from start.definitions(data)
    if data.classes != PLAIN_CLASSES:
        yield f"Class {show_label(1)} is {data.classes[1]}, and class {show_label(-1)} is {data.classes[0]}."
    yield f"The run lasts at most {counted(settings.max_epochs, 'epoch')}."


def _visits(leg: Leg, steps: int, most_listed: int) -> Iterator[str]:
    training, order = leg.training, leg.training.settings.order
    if len(leg.split.held_rows):
        yield "Points marked as held out are never visited."
    if order == "cyclic":
        yield "The points are visited in turn, from the top of the table, over and over."
        return
    count = steps if isinstance(order, str) else len(order)
    if count > most_listed:
        yield f"The order of the points is too long to list: it has {counted(count, 'step')}."
    elif count and len(training.data):
        rows = [leg.split.row(training.row_at(step)) for step in range(1, count + 1)]
        names = ", ".join(map(leg.split.data.name, rows))
        again = "" if isinstance(order, str) else ", over and over"
        yield f"The points are visited in this order{again}: {names}."


def _points(title: str, text: list[str], leg: Leg, most_listed: int) -> Section:
    data, held = leg.split.data, set(leg.split.held_rows.tolist())
    if len(data) > most_listed:
        return Section(title, [*text, f"There are {len(data):,} points, too many to list."], (), ())
    rows = [
        (
            data.name(row),
            bracket([show_in_full(value) for value in x]) + ", held out" * (row in held),
            show_label(data.y[row]),
        )
        for row, x in enumerate(data.X.tolist())
    ]
    return Section(title, text, ("Point", bracket(data.symbols), "y"), rows)
