"""A run as a problem on paper: all that someone needs to work it by hand, with every digit."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from perceptron_gui.core.numbers.formatting import AS_DATA, bracket, counted, in_full
from perceptron_gui.core.text.notation import Notation, notation_of
from perceptron_gui.core.text.steps import model_text
from perceptron_gui.core.training.frame import Frame
from perceptron_gui.core.training.run import Run
from perceptron_gui.core.training.segment import Segment

GIVEN_COLUMNS = 5
"""A worksheet fills in the step, the epoch, the point, its coordinates and its label."""
_MISTAKES = {
    "mistake": "A step is a mistake if {sign}·{s} ≤ 0, so a score of 0 is a mistake.",
    "skip": "A step is a mistake if {sign}·{s} < 0, so a score of 0 changes nothing.",
    "positive": "A score of 0 or more predicts {plus}, any other {minus}. A wrong prediction is a mistake.",
    "negative": "A score above 0 predicts {plus}, any other {minus}. A wrong prediction is a mistake.",
}


@dataclass(frozen=True)
class Section:
    """A title, some sentences, and perhaps a table."""

    title: str
    text: Sequence[str]
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]


def problem(run: Run, until: int, title: str, most_listed: int) -> list[Section]:
    """The rule and the points, and a section for each edit in mid-run. Longer lists are only counted."""
    notation, sections = notation_of(run.experiment.settings).at(AS_DATA), []
    for segment, end in run.spans(until):
        start = Frame.opening(segment)
        if segment is run.segments[0]:
            name, text = (
                title or "A perceptron run",
                [*stated_rule(start, notation), epoch_limit(start, notation)],
            )
        else:
            name = f"After step {segment.step:,}"
            text = ["The points change to these. The weights are kept, and a new epoch begins."]
            text += [stated_rate(start, notation)] * (start.settings.eta is None)
        text += stated_order(segment, end - segment.step, most_listed)
        sections.append(stated_points(name, text, start, notation, most_listed))
    return sections


def stated_rate(start: Frame, notation: Notation) -> str:
    """The learning rate, with every digit."""
    return notation.fill("The learning rate is {rate} = {eta}.", eta=in_full(start.eta))


def stated_rule(start: Frame, notation: Notation) -> Iterator[str]:
    """The rule and its conventions, the rate and the start."""
    text, settings = model_text(start, notation), start.settings
    score = f"{notation.book.score} = {text.score_formula}"
    yield f"The score is {score}; {text.update_condition}, {', '.join(text.update_clauses)}."
    if start.rule.mistake_driven and not start.rule.margin:
        yield notation.fill(_MISTAKES[start.tie] + " The prediction is called {output}." * text.writes_error)
    held = " The {bias_word} stays as it is." if start.model.linear else " Each {bias_word} stays as it is."
    yield stated_rate(start, notation) + notation.fill(held) * (not settings.bias)
    yield from text.definitions()
    if notation.names_classes(start.data):
        negative, positive = start.data.classes
        yield f"Class {notation.label(1)} is {positive}, and class {notation.label(-1)} is {negative}."


def epoch_limit(start: Frame, notation: Notation) -> str:
    """How long the run may last, and how its epochs are numbered."""
    settings = start.settings
    return f"The run lasts at most {counted(settings.max_epochs, 'epoch')}, counted from {notation.epoch(0)}."


def stated_order(segment: Segment, steps: int, most_listed: int) -> Iterator[str]:
    """Which points are visited in that many steps, and in which order."""
    trainer, order = segment.trainer, segment.trainer.settings.order
    if len(segment.split.held_rows):
        yield "Points marked as held out are never visited."
    if order == "cyclic":
        yield "The points are visited in turn, from the top of the table, over and over."
        return
    count = steps if isinstance(order, str) else len(order)
    if count > most_listed:
        yield f"The order of the points is too long to list: it has {counted(count, 'step')}."
    elif count and len(trainer.data):
        rows = [segment.split.row(trainer.row_at(step)) for step in range(1, count + 1)]
        names = ", ".join(map(segment.split.data.name, rows))
        again = "" if isinstance(order, str) else ", over and over"
        yield f"The points are visited in this order{again}: {names}."


def stated_points(title: str, text: list[str], start: Frame, notation: Notation, most_listed: int) -> Section:
    """Some sentences, and the table of the points."""
    data, held = start.data, set(start.held_rows.tolist())
    if len(data) > most_listed:
        return Section(title, [*text, f"There are {len(data):,} points, too many to list."], (), ())
    rows = [
        (data.name(row), f"{notation.point(x)}{', held out' * (row in held)}", notation.label(data.y[row]))
        for row, x in enumerate(data.X.tolist())
    ]
    label = "Class" if model_text(start, notation).has_own_targets else notation.book.target
    return Section(title, text, ("Point", bracket(notation.features(data)), label), rows)
