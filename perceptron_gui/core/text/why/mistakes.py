"""Why the weights are a sum of mistakes, and the algorithm that makes them."""

from decimal import Decimal
from functools import partial

from perceptron_gui.core.analysis.dual import DualSum
from perceptron_gui.core.models.linear.classifier import LinearClassifier
from perceptron_gui.core.numbers.exact import as_decimal, dot
from perceptron_gui.core.numbers.formatting import EVERY_DIGIT, MINUS, OMITTED, TIMES, add_up, counted, equals
from perceptron_gui.core.text.kernel_text import count_symbol
from perceptron_gui.core.text.notation import Notation
from perceptron_gui.core.text.steps import model_text
from perceptron_gui.core.text.why.explanation import Explanation, filler
from perceptron_gui.core.training.frame import Frame

_MOST_TERMS = 4


def why_mistakes(found: DualSum, notation: Notation) -> Explanation:
    """The weights, made again from how many updates each point has caused."""
    frame, data = found.frame, found.frame.training_data
    fill = partial(filler(frame, notation), count=count_symbol(notation))
    start = "the weights at the last edit" if frame.stage_start.step else "the start"
    stressed = fill("the counts {count} alone")
    since = " since the last edit" * bool(frame.stage_start.step)
    gist = fill(
        "A point that has been in {count} updates{since} has added {step}·{sign}·{X} that many "
        "times.{lifted} "
        "So from {start}, {stressed} give the weights.",
        since=since,
        start=start,
        stressed=stressed,
    )
    words = fill(
        "For a point {x} with label {y}, an update adds {step}·{sign}·{X}.{lifted} So a point that has been "
        "in {count} updates{since} has added that {count} times. Put end to end from {start}, {stressed} "
        "give the weights, in any order; a point with no update plays no part.",
        since=since,
        start=start,
        stressed=stressed,
    )
    if not len(found.rows):
        return Explanation(words, "No updates to add up yet: take a step", (stressed,), gist)
    terms, operands = [], [notation.weights(frame.stage_start.classifier.exact or ())]
    for row in found.rows[:_MOST_TERMS].tolist():
        inputs = [
            Decimal(int(frame.settings.bias)),
            *LinearClassifier((), frame.scope.lift).inputs(data.X[row]),
        ]
        operands.append(
            notation.up_to(4).weights(inputs)
            if notation.precision is not EVERY_DIGIT
            else notation.weights(inputs)
        )
        terms.append(f"{MINUS * int(data.y[row] < 0)}{found.counts[row]}{TIMES}{operands[-1].text}")
    rate = notation.precision.number(dot([as_decimal(frame.eta)], [frame.step_factor]))
    total = add_up([*terms, *[OMITTED] * (len(found.rows) > _MOST_TERMS)]) or "0"
    result = equals(notation.weights(found.total), rate, *operands)
    return Explanation(words, f"{operands[0].text} + {rate.text}{TIMES}[{total}] {result}", (stressed,), gist)


def pseudocode(frame: Frame, notation: Notation) -> list[str]:
    """The algorithm in five lines."""
    text, fill = model_text(frame, notation), notation.fill
    until = (
        "until no point needs an update"
        if frame.can_settle
        else f"for {counted(frame.settings.max_epochs, 'epoch')}"
    )
    condition = text.update_condition
    return [
        "set the weights to their start",
        fill("{until}, take a point {x}:", until=until),
        f"    {notation.book.score} ← {text.score_formula}",
        f"    {'always' if condition == 'for every point' else condition}:",
        f"        {' '.join(text.update_clauses)}",
    ]
