"""Why an update helps."""

from collections.abc import Callable
from functools import partial

from perceptron_gui.core.analysis.effect import Effect
from perceptron_gui.core.numbers.exact import as_decimal, exactly
from perceptron_gui.core.numbers.formatting import TIMES, counted, equals, listed
from perceptron_gui.core.text.claims import point_noun
from perceptron_gui.core.text.linear_text import LinearText
from perceptron_gui.core.text.notation import Notation
from perceptron_gui.core.text.why.explanation import Explanation, filler
from perceptron_gui.core.training.frame import Frame

_MOST_NAMED = 4
_SIGNED = "For a point {x} with label {y} and score {s}, {ys} is above 0 on its own side."


def effect_text(effect: Effect, notation: Notation) -> Explanation:
    """What an update did to its point's score, and whom it made wrong. Its verdict is stressed."""
    step, rows, data = effect.step, effect.made_wrong, effect.step.training_data
    others = ""
    if rows is not None and len(rows):
        few = len(rows) <= _MOST_NAMED
        who = (
            listed([data.name(row) for row in rows])
            if few
            else counted(len(rows), point_noun(effect.frame.scope))
        )
        others = f"{who} {'is' if len(rows) == 1 else 'are'} now wrong."
    if step.batch:
        unharmed = "" if rows is None else "No point that was right is now wrong."
        return Explanation(f"After the epoch's update, {others}" if others else unharmed)
    before, after = notation.precision.apart(step.score, effect.score_after)
    was, now = effect.is_right(step.score), effect.is_right(effect.score_after)
    verdict = f"{'still' if was == now else 'now'} {'right' if now else 'wrong'}"
    if rows is not None and was and not now:  # it is among those rows
        others = others * (len(rows) > 1) and f"In all, {others}"
    elif others:
        others = f"{'But' if now else 'And'} {others}"
    said = f"{step.data.name(step.row)}’s score goes from {before} to {after}: {verdict}. {others}"
    return Explanation(said.strip(), stressed=(verdict,))


@exactly
def why_update(frame: Frame, effect: Effect | None, notation: Notation) -> Explanation:
    """For the latest update, if there has been one."""
    fill = filler(frame, notation)
    if effect is None:
        return Explanation(fill(_SIGNED + " Take a step, and see what an update does to it."))
    step, number = effect.step, notation.precision.number
    which = f"Update {effect.frame.updates:,}"
    if not frame.model.linear:
        return Explanation(fill(_SIGNED + " {which} moved it as the arrows show.", which=which))
    if step.batch:
        rest = (
            " {which} added up an epoch's changes. Each aims to help its own point, but their sum need not."
        )
        return Explanation(fill(_SIGNED + rest, which=which))
    name, length = step.data.name(step.row), number(effect.squared_length)
    rate = number(as_decimal(step.eta) * step.step_factor)
    if step.gain != step.y or step.rule.formula:
        return _why_gain(effect, which, fill, notation)
    before, after = (number(score if step.y > 0 else -score) for score in (step.score, effect.score_after))
    stressed = fill("rises by exactly {step}‖{X}‖²")
    words = fill(
        _SIGNED
        + " {which} added {step}·{sign}·{X} to the weights, for point {name} at the rate {rate}.{lifted}"
        " So its {ys} {rises}, which is {step} times the squared length of {X}; other points may lose.",
        which=which,
        name=name,
        rises=stressed,
    )
    formula = (
        f"{fill('{ys}')}:  {before.text} + {rate.text}{TIMES}{length.text} "
        f"{equals(after, before, rate, length)}"
    )
    gist = fill(
        "The update adds {step}·{sign}·{X} to the weights.{lifted} So {ys}, the signed score of "
        "{name}, {rises}.",
        name=name,
        rises=stressed,
    )
    return Explanation(words, formula, (stressed,), gist)


def _why_gain(effect: Effect, which: str, fill: Callable[..., str], notation: Notation) -> Explanation:
    """For a rule whose gain is not just the label."""
    step, number, text = effect.step, notation.precision.number, LinearText(effect.frame, notation)
    gain = f"({text.gain_formula})" if text.shows_gain else "gain"
    stressed = fill("changes by {step}·{gain}·‖{X}‖²", gain=gain)
    fill = partial(
        fill,
        which=which,
        gain=gain,
        meanings="".join(f" {sentence}" for sentence in text.gain_definitions()),
        name=step.data.name(step.row),
        changes=stressed,
    )
    words = fill(
        _SIGNED
        + " {which} added {step}·{gain}·{X} to the weights, for point {name} at the rate {rate}.{lifted}"
        " So its score {changes}, where ‖{X}‖² is the squared length of {X}.{meanings}"
    )
    gist = fill("The update adds {step}·{gain}·{X}.{lifted} So the score of {name} {changes}.{meanings}")
    before, *factors = map(
        number, (step.score, as_decimal(step.eta) * step.step_factor, step.gain, effect.squared_length)
    )
    product = TIMES.join(factor.factor for factor in factors)
    formula = (
        f"{notation.book.score}:  {before.text} + {product} "
        f"{equals(number(effect.score_after), before, *factors)}"
    )
    if step.y < 0:  # the picture has the other sign
        formula += f",  so {fill('{ys}')} {equals(number(-effect.score_after))}"
    return Explanation(words, formula, (stressed,), gist)
