"""How each rule walks downhill on its own loss."""

from perceptron_gui.core.numbers.arrays import Floats
from perceptron_gui.core.numbers.formatting import EVERY_DIGIT, Precision
from perceptron_gui.core.rules.perceptron import Perceptron
from perceptron_gui.core.text.endings import stable_rates
from perceptron_gui.core.text.notation import Notation
from perceptron_gui.core.text.why.explanation import Explanation
from perceptron_gui.core.training.frame import Frame


def why_loss(frame: Frame, least: Floats | None, notation: Notation) -> Explanation:
    """`least` is the least-squares weights, for the rule that aims at them."""
    rule, batch = frame.rule, frame.settings.active("batch")
    now = f"The loss is now {notation.measurement(frame.loss)}"
    walks = (
        "Each update goes straight down the slope"
        if batch
        else "Each update goes down the slope of one point's share alone, so the total may rise"
    )
    if not rule.curvature:
        own = frame.settings.rule_type is Perceptron
        short = "falls short of the margin" if rule.margin else "is on the wrong side of 0"
        stressed = "flat pieces, with a crease for each point"
        words = f"The loss adds up how far each point's score {short}. Over the weights it makes {stressed}."
        return Explanation(f"{words} {walks}." if own else words, now, (stressed,))
    stressed = "a smooth valley" if least is None else "a bowl"
    bottom = "" if least is None else ", with the least-squares weights at its bottom"
    words = f"The loss is {rule.loss_name}. Over the weights it makes {stressed}{bottom}. {walks}."
    if frame.eta >= frame.stable_rates:
        words += f" Too large a rate overshoots, and can climb out. {stable_rates(frame)}"
    if least is not None:
        few = notation if notation.precision is EVERY_DIGIT else notation.at(Precision(4, 3, entries=5))
        now += f";  least squares: {few.weights(least.tolist())}"
    return Explanation(words, now, (stressed,))
