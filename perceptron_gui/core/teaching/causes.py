"""What a student may have misunderstood, and the words for it. No words hold a number that is asked for."""

from dataclasses import dataclass
from enum import Enum

from perceptron_gui.core.numbers.formatting import MINUS, show
from perceptron_gui.core.settings.settings import SPECS
from perceptron_gui.core.text.linear_text import LinearText
from perceptron_gui.core.text.notation import notation_of
from perceptron_gui.core.training.frame import Frame

_SCORE, _RULE = "The score is {s} = {score}.", "The rule is {update}."


class Fault(Enum):
    """A way to go wrong: its cause, and templates for a headline and a sentence."""

    POINT = "order", "That is the work for another point.", "This step looks at point {point}."
    SKIPPED = "order", "A point was left out.", "{decision}"
    COPY = "arithmetic", "The weights were miscopied.", "They must carry over from the step before."
    SCORE = "arithmetic", "There is a slip in the sum.", _SCORE
    SCORE_SIGN = "sign", "Check the signs in the sum.", _SCORE
    SCORE_BIAS = "arithmetic", "The {bias_word} seems to be missing from the sum.", _SCORE
    GAIN = "arithmetic", "There is a slip in {gain}.", _RULE
    GAIN_SIGN = "sign", "Check the sign of {gain}.", _RULE
    TIE = "tie", "Mind the tie.", "{tie}"
    OUTPUT = "decision", "That is not the class that this score predicts.", "Look at the sign of the score."
    MISSED = "decision", "This point calls for a change.", "{decision}"
    NEEDLESS = "decision", "This point calls for no change.", "{decision}"
    BATCH_SUM = "decision", "The epoch's sum has one change too many or too few.", "{decision}"
    TOO_SOON = "decision", "The weights moved too soon.", "In a batch they wait for the epoch's last step."
    BIAS_UNMOVED = (
        "bias",
        "Nearly: the {bias_word} did not move.",
        "It is a weight too, and its input is always {constant}.",
    )
    BIAS_MOVED = "bias", "Nearly: the {bias_word} moved.", "In this problem it stays as it is."
    SIGN = "sign", "The update went the wrong way.", _RULE
    BIAS_SIGN = "sign", "Nearly: the {bias_word} moved the wrong way.", _RULE
    NO_RATE = "rate", "The learning rate seems to be missing.", "Every change is multiplied by {rate}."
    SIZE = "rate", "The update has the right direction, but the wrong size.", _RULE
    ARRANGEMENT = "order", "The weights seem to be in another order.", "Here the {bias_word} comes {place}."
    WEIGHTS = "arithmetic", "There is a slip in the update.", _RULE
    STOPPED = "stopped-early", "The table stops too soon.", "{stopping}"

    @property
    def cause(self) -> str:
        """The name that reports give it."""
        return self.value[0]


@dataclass(frozen=True)
class Diagnosis:
    """The likely cause of a wrong answer, with a short headline and one sentence."""

    cause: str
    headline: str
    sentence: str

    def __str__(self) -> str:
        return f"{self.headline} {self.sentence}"


def stopping_rule(start: Frame) -> str:
    """When a run ends, in a sentence that does not tell when this one does."""
    if not start.can_settle:
        return "The run goes on to the end of its last epoch."
    if start.settings.order in ("cyclic", "shuffle"):
        return "The run goes on until a whole epoch passes with no update."
    return "The run goes on until no point calls for an update."


def _decision_rule(start: Frame) -> str:
    if not start.rule.mistake_driven:
        return "This rule learns from every point, right or wrong."
    if start.rule.margin:
        return f"A point counts exactly when {{sign}}·{{s}} ≤ {show(start.rule.margin)}, right or wrong."
    return "Only a mistake changes the weights, so compare the sign of the score with the label."


def diagnosis(fault: Fault, start: Frame, point: str) -> Diagnosis:
    """A fault in words, for a step at the named point of the stage that opens with `start`."""
    notation = notation_of(start.settings)
    text, (cause, headline, sentence) = LinearText(start, notation), fault.value
    tie = f"Here a score of 0 {SPECS['tie'].titles[start.tie]}."
    values = {
        "point": point,
        "score": text.score_formula,
        "gain": text.gain_formula,
        "update": ", ".join(text.update_clauses),
        "tie": "A point exactly on the margin calls for a change."
        if start.rule.margin
        else notation.fill(tie),
        "decision": notation.fill(_decision_rule(start)),
        "constant": f"{MINUS}1" if notation.has_threshold else "1",
        "place": "first" if notation.bias_first else "last",
        "stopping": stopping_rule(start),
    }
    return Diagnosis(cause, notation.fill(headline, **values), notation.fill(sentence, **values))
