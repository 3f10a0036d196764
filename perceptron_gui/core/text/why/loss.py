"""How each rule walks downhill on its own loss."""

from collections.abc import Sequence

from perceptron_gui.core.numbers.arrays import Floats
from perceptron_gui.core.numbers.formatting import EVERY_DIGIT, Precision
from perceptron_gui.core.rules.perceptron import Perceptron
from perceptron_gui.core.text.endings import stable_rates
from perceptron_gui.core.text.notation import Notation
from perceptron_gui.core.text.why.explanation import Explanation
from perceptron_gui.core.training.frame import Frame


def why_loss(frame: Frame, least: Floats | None, hidden: Sequence[int], notation: Notation) -> Explanation:
    """`least` is the least-squares weights, for the rule that aims at them. `hidden` weights have no axis."""
    rule, now = frame.rule, f"The loss is now {notation.measurement(frame.loss)}"
    if rule.curvature:
        stressed = (
            "a smooth valley" if least is None else "a bowl, with the least-squares weights at its bottom"
        )
        sentences = [f"The loss is {rule.loss_name}: {stressed}."]
    else:
        stressed = "flat pieces, with a crease for each point"
        short = "falls short of the margin" if rule.margin else "is on the wrong side of 0"
        sentences = [f"The loss adds up how far each point's score {short}: {stressed}."]
    if frame.eta >= frame.stable_rates and rule.curvature:
        sentences.append(f"Too large a rate overshoots, and can climb out. {stable_rates(frame)}")
    elif frame.settings.active("batch"):
        sentences.append("Each update sets off down the slope, but can overshoot.")
    elif rule.curvature or frame.settings.rule_type is Perceptron:
        sentences.append("Each update goes down the slope of one point's share, so the total may rise.")
    if not frame.loss and frame.wrong_count:
        now += ": a score of 0 is not right, but costs nothing"
    if least is not None:
        few = notation if notation.precision is EVERY_DIGIT else notation.at(Precision(4, 3, entries=5))
        now += f";  least squares: {few.weights(least.tolist())}"
    shading = _about_hidden(frame, least is not None, hidden, notation)
    return Explanation(" ".join(sentences + shading), now, (stressed,), " ".join(sentences[:1] + shading))


def _about_hidden(frame: Frame, best: bool, hidden: Sequence[int], notation: Notation) -> list[str]:
    """How the shading treats the weights that are learned but have no axis."""
    learned = [j for j in hidden if j or frame.settings.bias]
    if not learned:
        return []
    which = notation.fill("{bias_word}") if learned == [0] else "other weights"
    if best:
        return [f"It is shaded for the best {which}, so the run's own loss can be higher."]
    return [f"It is shaded for this step's {which}, so it shifts as the run goes on."]
