"""Whether the learning rate matters."""

from collections.abc import Callable, Sequence

from perceptron_gui.core.analysis import comparison
from perceptron_gui.core.numbers.exact import as_decimal
from perceptron_gui.core.numbers.formatting import listed
from perceptron_gui.core.text.endings import stable_rates
from perceptron_gui.core.text.notation import Notation
from perceptron_gui.core.text.why.explanation import Explanation
from perceptron_gui.core.training.frame import Frame


def rate_remark(frame: Frame, notation: Notation) -> str | None:
    """What to say to someone who has just changed the rate, if that has changed nothing but the scale."""
    if frame.model.linear and comparison.rate_only_scales(frame.settings):
        return notation.fill(
            "From zero, {rate} only scales the weights: the boundary and the mistakes stay the same."
        )
    return None


def _by_rate(frames: Sequence[Frame], notation: Notation, figure: Callable[[Frame], object]) -> str:
    return ";  ".join(
        f"{figure(each)} with {notation.precision.number(as_decimal(each.eta))}" for each in frames
    )


def why_rate(frames: Sequence[Frame], notation: Notation) -> Explanation:
    """For the frames of some runs that differ only in their rates, at one step."""
    frame, fill = frames[0], notation.fill
    rates = listed([str(notation.precision.number(as_decimal(each.eta))) for each in frames])
    opening = fill("These runs differ only in the learning rate {rate}: {rates}.", rates=rates)
    counts = "Updates so far:  " + _by_rate(frames, notation, lambda each: f"{each.updates:,}")
    if remark := rate_remark(frame, notation):
        stressed = fill("From zero, {rate} only scales the weights")
        words = (
            f"{opening} {stressed}, so the curves have one shape. Scaled weights give scores of the same "
            "signs: the same boundary, and the same mistakes."
        )
        return Explanation(words, counts, (stressed,), remark)
    stressed = fill("Here {rate} can matter")
    if frame.rule.curvature:
        gist = f"{stressed}: too small a rate creeps, and too large a one overshoots."
        losses = _by_rate(
            frames,
            notation,
            lambda each: "diverged" if each.outcome == "diverged" else notation.measurement(each.loss),
        )
        return Explanation(
            f"{opening} {gist} {stable_rates(frame)}", f"Loss now:  {losses}", (stressed,), gist
        )
    if not comparison.starts_from_zero(frame.settings):
        cause = "it sets how much an update counts against the start weights"
    else:
        cause = (
            "larger weights clear the rule's margin sooner"
            if frame.rule.margin
            else "this is not the plain perceptron rule"
        )
    return Explanation(f"{opening} {stressed}: {cause}.", counts, (stressed,), f"{stressed}: {cause}.")
