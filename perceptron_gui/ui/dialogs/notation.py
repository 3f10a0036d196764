"""Adjusting each part of the textbook's notation."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from perceptron_gui.core.settings.textbooks import CONVENTIONS, SYMBOLS, TEXTBOOKS
from perceptron_gui.session import edits
from perceptron_gui.session.session import Session
from perceptron_gui.ui.dialogs.form import Form


def adjust_notation(parent: QWidget, session: Session) -> None:
    """Ask for the conventions and the symbols, and apply them to the whole document as one edit."""
    settings = session.scene.experiment.settings
    book, now = TEXTBOOKS[settings.textbook], settings.book
    form = Form(parent, "Adjust the notation", "Apply", "This applies to every scene, and to every export.")
    answers: dict[str, Callable[[], str]] = {
        part: form.choice(title, title, choices, getattr(now, part))
        for part, (title, choices) in CONVENTIONS.items()
    }
    form.next_column()
    for part, title in SYMBOLS.items():
        answers[part] = form.text(f"{title} symbol", "A letter or a short word", getattr(now, part))

    def submit() -> None:
        changed = {
            part: value for part, ask in answers.items() if (value := ask().strip()) != getattr(book, part)
        }
        edits.choose_notation(session, "Adjust the notation", settings.textbook, changed)

    form.ask(submit)
