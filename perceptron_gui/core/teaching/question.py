"""One step of a run as a question, whose fields are judged one at a time as a student fills them in."""

from collections.abc import Sequence
from dataclasses import dataclass

from perceptron_gui.core.errors import InputError
from perceptron_gui.core.numbers.exact import as_vector
from perceptron_gui.core.numbers.formatting import AS_DATA, ON_SCREEN, Precision, counted
from perceptron_gui.core.teaching.causes import Diagnosis
from perceptron_gui.core.teaching.judge import Judge
from perceptron_gui.core.teaching.typed import bias_first, typed_number
from perceptron_gui.core.teaching.working import Turn, Working, check_by_hand
from perceptron_gui.core.text.notation import notation_of
from perceptron_gui.core.training.run import Run

_SHOWN = Precision(whole=ON_SCREEN.rounded)  # a float rule's answer needs no more digits than the screen has


@dataclass(frozen=True)
class Feedback:
    """What there is to say about one field of an answer."""

    diagnosis: Diagnosis | None
    """The likely cause, or None if the field is right."""
    each_right: tuple[bool, ...] = ()
    """For weights: whether each is right, in the order in which they were typed."""
    weights: tuple[float, ...] = ()
    """For weights: the student's own, bias first."""

    @property
    def right(self) -> bool:
        """Whether the whole field is right."""
        return self.diagnosis is None


class Question:
    """Asks for a step's score, whether it calls for an update, and the weights after it.

    Text that is no number raises InputError, and so counts as no answer rather than as a wrong one.
    """

    def __init__(self, run: Run, step: int) -> None:
        """Steps count from 1. The run is trained that far if it has not been."""
        check_by_hand(run.experiment.settings)
        if (taken := run.at(step).last_step) is None:
            raise InputError("The steps count from 1.")
        self.step, self._turn, self._notation = taken, Turn(run, step), notation_of(run.experiment.settings)
        self.asks_decision = taken.rule.mistake_driven
        """False for a rule that learns from every point."""
        self.asks_weights = self._turn.applies
        """False in a batch, until the epoch's last step."""
        self.decision_label = "Update?" if taken.rule.margin else "Mistake?"
        self.weight_names = self._notation.in_order(self._notation.weight_names(len(self._turn.before)))

    @property
    def solution(self) -> tuple[str, bool, list[str]]:
        """The score, the decision and the weights, as they could be typed."""
        step = self.step
        number = (AS_DATA if step.rule.exact else _SHOWN).number
        weights = self._notation.arranged(step.after.output_weights)
        return number(step.score).text, bool(step.gain), [number(weight).text for weight in weights]

    def score(self, text: str) -> Feedback:
        """Judge a typed score."""
        return Feedback(
            self._diagnosis(self._judge(Working(self.step.row, score=typed_number(text, "The score"))))
        )

    def decision(self, updates: bool) -> Feedback:
        """Judge the answer to `decision_label`."""
        return Feedback(self._diagnosis(self._judge(Working(self.step.row, updates=updates))))

    def weights(self, texts: Sequence[str]) -> Feedback:
        """Judge the new weights, typed in the order of `weight_names`."""
        if len(texts) != len(self.weight_names):
            raise InputError(f"There are {counted(len(self.weight_names), 'weight')}, not {len(texts)}.")
        typed = [typed_number(text, name) for text, name in zip(texts, self.weight_names, strict=True)]
        after = bias_first(typed, self._notation)
        judge = self._judge(Working(self.step.row, updates=bool(self.step.gain), after=after))
        each_right = self._notation.in_order(judge.matches("after"))
        return Feedback(self._diagnosis(judge), tuple(each_right), tuple(map(float, after)))

    def _judge(self, answer: Working) -> Judge:
        """A student works from the weights as the screen has rounded them."""
        before = self._turn.before
        shown = as_vector(float(f"{weight:.{ON_SCREEN.rounded}g}") for weight in before)
        return Judge(
            self._turn, answer, before, [abs(float(a - b)) for a, b in zip(before, shown, strict=True)]
        )

    @staticmethod
    def _diagnosis(judge: Judge) -> Diagnosis | None:
        return judge.diagnose(faults[0]) if (faults := judge.faults()) else None
