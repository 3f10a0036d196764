"""What the panes for a run and for a quick question have in common."""

from collections.abc import Callable

from PySide6.QtGui import QKeyEvent

from perceptron_gui.session.session import Session
from perceptron_gui.ui.panels.panel import Panel
from perceptron_gui.ui.plots.guard import guarded
from perceptron_gui.ui.practice.answering import ReplyCard
from perceptron_gui.ui.widgets.controls import Button
from perceptron_gui.ui.widgets.prose import Prose


class QuestionPane(Panel):
    """A heading, the buttons Check and Show me, and the reply."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.heading, self.card = Prose("Question"), ReplyCard()
        self.check = Button("Check", "See if that is right (Enter)", self.submit)
        self.check.setProperty("role", "primary")
        self.help = Button("Show me", "Give the answer, with its working (?)", self.show_me)
        self.column.setContentsMargins(20, 16, 18, 6)
        self.column.setSpacing(8)
        self.column.addWidget(self.heading)

    def submit(self) -> None:
        """Have what was typed judged."""
        raise NotImplementedError

    def show_me(self) -> None:
        """Give the answer."""
        raise NotImplementedError

    def take_keys(self) -> None:
        """Give the keyboard to the field that is being asked for."""
        raise NotImplementedError

    def attempt(self, answer: Callable[[], object]) -> None:
        """Text that is no number gets a message, and does not count as a try."""
        self.error.attempt(answer)
        self.take_keys()

    @guarded
    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A question mark, in any field, is Show me."""
        if event.text() == "?":
            self.show_me()
        else:
            super().keyPressEvent(event)
