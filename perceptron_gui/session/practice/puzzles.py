"""The two quick questions: find weights that separate some points, and add a point so that none can."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

import numpy as np

from perceptron_gui.core.analysis.separability.proof import Proof
from perceptron_gui.core.analysis.separability.verdict import decide
from perceptron_gui.core.errors import InputError
from perceptron_gui.core.jobs import finish
from perceptron_gui.core.numbers.arrays import Floats
from perceptron_gui.core.numbers.formatting import counted, in_full, listed
from perceptron_gui.core.teaching.typed import typed_number
from perceptron_gui.core.text.proof_text import ProofText
from perceptron_gui.session import edits
from perceptron_gui.session.practice.reply import Reply
from perceptron_gui.session.session import Session


class Puzzle(ABC):
    """A question that is answered with a few numbers, and has many right answers."""

    title: str
    task: str
    """A template for `Notation.fill`."""

    def __init__(self, session: Session) -> None:
        self._session, self._data = session, session.data
        self.reply: Reply | None = None
        self.texts: Sequence[str] = ()
        """The answer that is on the plot."""

    @property
    @abstractmethod
    def names(self) -> list[str]:
        """Of the numbers that are asked for."""

    @abstractmethod
    def _try(self, numbers: list[float]) -> Reply:
        """Put an answer on the plot, and judge it."""

    @abstractmethod
    def _solution(self) -> list[float]:
        """One right answer."""

    def answer(self, texts: Sequence[str]) -> None:
        """Judge typed numbers, in the order of `names`."""
        numbers = [float(typed_number(text, name)) for text, name in zip(texts, self.names, strict=True)]
        self.reply, self.texts = self._try(numbers), texts
        self._session.notify()

    def show_me(self) -> None:
        """Give one right answer."""
        numbers = self._solution()
        self.reply = Reply("shown", "This is one answer.", self._try(numbers).sentence)
        self.texts = [in_full(number) for number in numbers]
        self._session.notify()


class FindWeights(Puzzle):
    """Weights are typed, and their line is drawn."""

    title = "Find weights that separate these points"
    task = (
        "Class {plus} needs positive scores, and class {minus} negative ones. Sketch a line, and read it off."
    )

    @property
    def names(self) -> list[str]:
        """The weights, in the textbook's order."""
        notation = self._session.notation
        return notation.in_order(notation.weight_names(self._data.dimension + 1))

    def _try(self, numbers: list[float]) -> Reply:
        session = self._session
        view = session.view.omitting("tint", "line", "arrow", "rings", on=False)
        edits.change_settings(session, "Try", step=0, start=tuple(session.notation.from_arranged(numbers)))
        session.editor.look(view)
        frame = session.cursor.run.frame(0)
        wrong = [self._data.name(row) for row in np.flatnonzero(frame.wrong).tolist()]
        if not wrong:
            return Reply("right", "These weights work.", "Every point is classified correctly.")
        if frame.classifier.weights[1:].any() and (frame.classifier.margin_signs(self._data) < 0).all():
            return Reply(
                "wrong", "The line is right, but its sides are swapped.", "Change the sign of every weight."
            )
        return Reply(
            "wrong", "Not yet.", f"These weights get {counted(len(wrong), 'point')} wrong: {listed(wrong)}."
        )

    def _solution(self) -> list[float]:
        weights = finish(decide(self._data)).weights
        assert weights
        return [float(each) for each in self._session.notation.arranged(weights)]


class BreakIt(Puzzle):
    """One point is added to those that were given. Each try takes the place of the last."""

    title = "Add one point so that no line can separate them"
    task = "Click an empty place for class {plus}, right-click for class {minus}, or type the point."

    @property
    def names(self) -> list[str]:
        """The point's features and its label."""
        notation = self._session.notation
        return [*notation.plain_features(self._data.dimension), notation.book.target]

    def place(self, x: Floats, label: int) -> None:
        """Try a point that was clicked."""
        self.answer([*map(in_full, x.tolist()), self._session.notation.label(label)])

    def _try(self, numbers: list[float]) -> Reply:
        session, (*x, typed) = self._session, numbers
        if typed not in (labels := [float(each) for each in session.notation.table_labels]):
            raise InputError(session.notation.fill("The label {y} must be {minus} or {plus}."))
        if x in self._data.X.tolist():
            raise InputError(
                f"{self._data.name(self._data.X.tolist().index(x))} is there. Find an empty place."
            )
        data = self._data.added([x], [2 * labels.index(typed) - 1])
        verdict = finish(decide(data))
        edits.set_points(session, "Try", data)
        session.editor.look(session.view.but(shown=("verdict", "widest" if verdict.separable else "proof")))
        edits.bring_into_view(session, [x])
        if verdict.separable:
            return Reply(
                "wrong", "A line still works.", "One is drawn. Try a place that lies among the other class."
            )
        sentences = ProofText(Proof(verdict), session.notation).sentences
        return Reply("right", "Now no line can.", " ".join(sentence for sentence, _ in sentences))

    def _solution(self) -> list[float]:
        """A place between two points of one class, with the other's label."""
        X, taken = self._data.X[self._data.y < 0], self._data.X.tolist()
        between = ((X[0] + share * (X[1] - X[0])).tolist() for share in (0.5, 0.25, 0.75, 0.125))
        return [*next(place for place in between if place not in taken), 1.0]
