"""Why the bias is a weight like any other."""

from perceptron_gui.core.numbers.formatting import MINUS, bracket, equals
from perceptron_gui.core.text.claims import verdict_claim
from perceptron_gui.core.text.notation import Notation
from perceptron_gui.core.text.why.explanation import Explanation
from perceptron_gui.core.training.frame import Frame


def why_bias(frame: Frame, separable: bool | None, notation: Notation) -> Explanation:
    """`separable` is the verdict on the points, if it is known and on show."""
    level = MINUS * notation.has_threshold + "1"
    opening = notation.fill(
        "Give every point one more input that is always {level}: the {bias_word} is just its weight.",
        level=level,
    )
    if not frame.classifier.line or frame.data.dimension > 2:
        return Explanation(
            f"{opening} The picture needs a single neuron with one or two features, and no lift."
        )
    stressed = "a plane through the origin"
    if frame.fixed_bias == 0:
        lost = (
            "" if separable is None else f" Here, {verdict_claim(separable, frame.scope, notation).lower()}."
        )
        rest = (
            "With it fixed at 0, the score is 0 on {plane} that stands upright. So the boundary can turn, "
            "but never leave the origin."
        )
        gist = "With the {bias_word} fixed at 0, the boundary can turn, but never leave the origin."
        return Explanation(
            f"{opening} {notation.fill(rest, plane=stressed)}{lost}",
            _score(frame, level, notation),
            (stressed,),
            notation.fill(gist) + lost,
        )
    if not any(frame.classifier.line[1:]):
        rest = gist = "The other weights are all 0, so there is no boundary yet: take a step."
    else:
        gist = f"The score is then 0 on {stressed}."
        rest = notation.fill(
            "The points then sit at height {level}, and the score is 0 on {plane}. The boundary is where "
            "that plane cuts their level: the {bias_word} tilts the plane, and so slides the boundary.",
            level=level,
            plane=stressed,
        )
    return Explanation(f"{opening} {rest}", _score(frame, level, notation), (stressed,), f"{opening} {gist}")


def _score(frame: Frame, level: str, notation: Notation) -> str:
    inputs = bracket(notation.in_order([level, *notation.plain_features(frame.data.dimension)]))
    weights = notation.weights(frame.classifier.output_weights)
    return f"score {equals(weights)} · {inputs}"
