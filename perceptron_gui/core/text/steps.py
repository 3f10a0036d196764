"""A step written out. The window and every export format these same records."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from perceptron_gui.core.models.classifier import Classifier
from perceptron_gui.core.models.kernel import KernelSum
from perceptron_gui.core.models.linear.classifier import LinearClassifier
from perceptron_gui.core.models.network import Network
from perceptron_gui.core.numbers.arrays import Floats
from perceptron_gui.core.numbers.exact import exactly, sign
from perceptron_gui.core.numbers.formatting import Written, bracket, equals
from perceptron_gui.core.rules.ties import is_right, predicted
from perceptron_gui.core.text.kernel_text import KernelText
from perceptron_gui.core.text.linear_text import LinearText
from perceptron_gui.core.text.model_text import ModelText, Part
from perceptron_gui.core.text.network_text import NetworkText
from perceptron_gui.core.text.notation import Notation
from perceptron_gui.core.training.frame import Frame
from perceptron_gui.core.training.step import Step

_TEXTS: dict[type[Classifier], type[ModelText]] = {
    LinearClassifier: LinearText,
    KernelSum: KernelText,
    Network: NetworkText,
}


def model_text(frame: Frame, notation: Notation) -> ModelText:
    """The texts for a frame's model."""
    return _TEXTS[type(frame.classifier)](frame, notation)


def step_parts(frame: Frame, notation: Notation) -> tuple[Part, ...]:
    """The step that led to this frame, as point, score, check and update. There are none at the start."""
    if (step := frame.last_step) is None:
        return ()
    text = model_text(frame, notation)
    return (
        _point(step, text),
        text.score_part(step),
        _check(step, text),
        text.update_part(step) if step.updated or step.gain else _unchanged(step, text),
    )


def _unchanged(step: Step, text: ModelText) -> Part:
    return Part("No update", "", (f"The weights stay {text.all_weights(step.before)}",))


def _point(step: Step, text: ModelText) -> Part:
    notation, label = text.notation, text.notation.label(step.y)
    if text.has_own_targets:
        about = f"class {label}, target {text.target_symbol} = {text.target(step.y)}"
    else:
        about = notation.fill("label {y} = {label}", label=label)
    name = step.data.name(step.row)
    if notation.spare(name) != name:  # the textbook has another use for this point's letter
        name = notation.fill("point {name} is {x}", name=name)
    lines = [f"{name} {equals(notation.point(step.x))}, {about}"]
    if step.before.lift:
        names = bracket(notation.lifted(notation.plain_features(len(step.x)), step.before.lift), 5)
        lines.append(
            f"lifted: {names} {equals(notation.precision.vector(step.before.layers(step.x)[0].values))}"
        )
    return Part("Point", "", tuple(lines))


def _check(step: Step, text: ModelText) -> Part:
    right = is_right(sign(step.score) * step.y, step.y, text.frame.tie)
    verdict = "right" if right else "a mistake"
    if not (isinstance(text, LinearText) and text.shows_gain):
        lines = _output(step, text, verdict) if text.writes_error else [_margin(step, text, verdict)]
        return Part("Check", "", tuple(lines))
    if not step.rule.mistake_driven:
        state = (
            "The point is right" if right else "The point is wrong" if step.score else "The score is a tie"
        )
        return Part("Error", text.gain_formula, (text.gain_line(step), state))
    gain = [f"{text.gain_formula} = {text.gain_line(step)}"] if step.gain else []
    return Part("Check", "", (_margin(step, text, verdict), *gain))


@exactly
def _margin(step: Step, text: ModelText, verdict: str) -> str:
    """The check in books that look at y·s."""
    notation, tie, level = text.notation, text.frame.tie, step.rule.margin
    if not step.score and not level and tie != "mistake":
        if tie == "skip":
            return notation.fill("{s} = 0: on the line, so skipped")
        output = notation.label(predicted(0, tie))
        return notation.fill("{s} = 0 predicts {output}: {verdict}", output=output, verdict=verdict)
    margin = step.score if step.y > 0 else -step.score
    shown, limit = notation.precision.apart(margin, Fraction(level))
    relation = ">" if margin > level else "≤" if level or tie == "mistake" else "<"
    inside = ", but inside the margin" * (margin <= level and is_right(sign(margin), step.y, tie))
    return f"{notation.fill('{sign}·{s}')} {equals(shown)} {relation} {limit}: {verdict}{inside}"


@exactly
def _output(step: Step, text: ModelText, verdict: str) -> list[str]:
    """The check in books that compare the output with the label."""
    notation, tie = text.notation, text.frame.tie
    output = predicted(sign(step.score), tie)
    relation = {(1, 1): "≥", (-1, 1): "<", (1, -1): ">", (-1, -1): "≤"}[output, predicted(0, tie)]
    compared = f"{notation.fill('{s}')} {equals(text.number(step.score))} {relation} 0"
    if notation.has_threshold and step.before.exact and isinstance(step.score, Decimal):
        bias = step.before.exact[0]
        total, threshold = notation.precision.apart(step.score - bias, -bias)
        compared = notation.fill(
            "Σ{w}{x} {a} {sense} {bias} {b}", a=equals(total), sense=relation, b=equals(threshold)
        )
    lines = [f"{compared}, so {notation.book.output} = {notation.label(output)}: {verdict}"]
    if name := notation.book.error:
        error = text.number((step.y - output) // 2 * notation.book.step_factor)
        lines.append(notation.fill("{name} = {y} − {output} = {error}", name=name, error=error))
    return lines


@dataclass(frozen=True)
class Probed:
    """A point that is classified without being trained on."""

    label: int
    score: Written
    working: str


def probed(frame: Frame, notation: Notation, x: Floats) -> Probed:
    """The class predicted for a point, and the sum behind it."""
    score = notation.precision.number(frame.classifier.score(x))
    return Probed(
        int(frame.predict([x])[0]), score, model_text(frame, notation).score_line(frame.classifier, x)
    )
