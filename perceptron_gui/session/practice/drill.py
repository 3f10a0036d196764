"""A run that moves on only as the student works out each step."""

from collections.abc import Sequence
from typing import Literal

from perceptron_gui.core.jobs import finish
from perceptron_gui.core.teaching.question import Feedback, Question
from perceptron_gui.core.text.endings import ending
from perceptron_gui.core.text.steps import step_parts
from perceptron_gui.core.training.frame import Frame
from perceptron_gui.session.cursor import ALL_PARTS
from perceptron_gui.session.practice.reply import Reply
from perceptron_gui.session.session import Session

type Field = Literal["score", "decision", "weights"]
_PARTS: dict[Field, int] = {"score": 1, "decision": 2, "weights": 3}  # where `step_parts` writes each out


class Drill:
    """Asks for each step's score, its decision and its new weights. The plot shows the moment before."""

    def __init__(self, session: Session) -> None:
        self._session, self._run = session, session.cursor.run
        self.asked: Field | None = None
        """What is being asked for; None once the run has ended."""
        self.reply: Reply | None = None
        self.wrong_weights: tuple[float, ...] = ()
        """The student's own, bias first, while they stand uncorrected."""
        self.steps_done = self.first_tries = 0
        self._ask(1)

    def _ask(self, number: int) -> None:
        self.question, self.asked, self._unaided = Question(self._session.cursor.run, number), "score", True
        self.show_step()

    def take_over(self, old: Drill) -> None:
        """Go on from where another drill had got to, if this run takes the very same steps up to there."""
        number = old.question.step.number
        finish(self._run.grow(number))
        ours, theirs = (
            [(run.frame(k).data, run.frame(k).classifier.exact) for k in range(min(number, run.reached) + 1)]
            for run in (self._run, old._run)
        )
        if ours == theirs and old.asked:
            self.steps_done, self.first_tries = old.steps_done, old.first_tries
            self._ask(number)
            self.asked, self._unaided = old.asked, old._unaided
        elif old.asked and (old.steps_done or ours[0] != theirs[0]):
            again = "the problem begins again" if ours[0] == theirs[0] else "here is a new problem"
            self.reply = Reply("shown", "This textbook takes other steps,", f"so {again}.")
        self._session.notify()

    def show_step(self) -> None:
        """Put the plot at the point that is being asked about, with the weights from before it."""
        self._session.cursor.seek(self.question.step.number, 1 if self.asked else ALL_PARTS)

    def answer(self, given: str | bool | Sequence[str]) -> None:
        """Judge a typed score, a yes or no, or typed weights: whichever is being asked for."""
        question = self.question
        match self.asked, given:
            case "score", str():
                self._take(question.score(given))
            case "decision", bool():
                self._take(question.decision(given))
            case "weights", [*texts]:
                self._take(question.weights(texts))

    def _take(self, feedback: Feedback) -> None:
        if cause := feedback.diagnosis:
            self.reply = Reply("wrong", cause.headline, cause.sentence, feedback.each_right)
            self._unaided, self.wrong_weights = False, feedback.weights
            self._session.notify()
        else:
            self._go_on(None)

    def show_me(self) -> None:
        """Write out the working for what is being asked, and go on from there."""
        if self.asked:
            session, self._unaided = self._session, False
            frame = session.cursor.run.at(self.question.step.number)
            part = step_parts(frame, session.notation)[_PARTS[self.asked]]
            self._go_on(Reply("shown", f"Step {frame.step:,}:", " ".join([*part.lines, part.result]).strip()))

    def _go_on(self, shown: Reply | None) -> None:
        question, step = self.question, self.question.step
        fields: list[Field] = ["score"]
        fields += ["decision"] if question.asks_decision else []
        fields += (
            ["weights"] if question.asks_weights and (step.updated or not question.asks_decision) else []
        )
        self.reply, self.wrong_weights = shown, ()
        if self.asked and self.asked != fields[-1]:
            self.asked = fields[fields.index(self.asked) + 1]
            self._session.notify()
        else:
            self._finish_step(shown)

    def _finish_step(self, shown: Reply | None) -> None:
        session, step = self._session, self.question.step
        self.steps_done, self.first_tries = step.number, self.first_tries + self._unaided
        waiting = not self.question.asks_weights
        stay = "In a batch, the weights wait for the epoch's last step." if waiting else "The weights stay."
        self.reply = shown or Reply("right", f"Step {step.number:,} is right.", stay * (not step.updated))
        if said := ending(self._frame_after(step.number), session.notation):
            self.asked = None
            self.reply = Reply(
                "right", "That was the last step.", f"{shown.sentence}. {said}" if shown else said
            )
            self.show_step()
        else:
            self._ask(step.number + 1)

    def _frame_after(self, number: int) -> Frame:
        """The run is grown a little further first, since only then does it know that it has ended."""
        run = self._session.cursor.run
        finish(run.grow(number + 2 * (run.period or 0) + 1))
        return run.frame(number)
