"""The pane for a quick question."""

from perceptron_gui.core.text.steps import model_text
from perceptron_gui.session.practice.puzzles import FindWeights, Puzzle
from perceptron_gui.session.session import Session
from perceptron_gui.ui.practice.answering import Numbers
from perceptron_gui.ui.practice.pane import QuestionPane
from perceptron_gui.ui.theme import Theme
from perceptron_gui.ui.widgets.layout import row
from perceptron_gui.ui.widgets.prose import Paragraph


class PuzzlePane(QuestionPane):
    """The task, and a field for each number of the answer."""

    def __init__(self, session: Session, puzzle: Puzzle) -> None:
        super().__init__(session)
        self.puzzle, self._numbers, self._shown = puzzle, Numbers(puzzle.names, self.submit), puzzle.texts
        self.column.addWidget(self._numbers)
        self.column.addLayout(row(self.check, self.help, None))
        for part in (self.error, self.card):
            self.column.addWidget(part)
        self.column.addStretch()

    def submit(self) -> None:
        """Have the numbers judged."""
        self.attempt(lambda: self.puzzle.answer(self._numbers.texts))

    def show_me(self) -> None:
        """Fill in one right answer."""
        self.attempt(self.puzzle.show_me)

    def take_keys(self) -> None:
        """The first field."""
        self._numbers.mark()

    def refresh(self, theme: Theme) -> None:
        """Show the task, the answer that is on the plot, and the reply."""
        puzzle, notation = self.puzzle, self.session.notation
        score = f"{notation.book.score} = {model_text(self.session.frame, notation).score_formula}"
        self.heading.say(
            [
                Paragraph(puzzle.title, 19, bold=True),
                Paragraph(notation.fill(puzzle.task), 14, "muted", gap=3),
                *[Paragraph(score, 18, maths=True)] * isinstance(puzzle, FindWeights),
            ],
            theme,
        )
        if self._shown is not puzzle.texts:
            self._shown = puzzle.texts
            self._numbers.fill(puzzle.texts)
        self.card.show_reply(puzzle.reply, theme)
