"""New names for the features and the classes."""

from PySide6.QtWidgets import QWidget

from perceptron_gui.core.errors import InputError
from perceptron_gui.core.numbers.formatting import counted
from perceptron_gui.session import edits
from perceptron_gui.session.session import Session
from perceptron_gui.ui.dialogs.form import Form

_MOST_FIELDS = 8  # more features than this share one box


def rename(parent: QWidget, session: Session) -> None:
    """Ask for the names, and apply them as one edit."""
    form, data = Form(parent, "Rename features and classes", "Rename"), session.data
    if data.dimension <= _MOST_FIELDS:
        tip = "Its name on the axes, in tables and in exports"
        fields = [form.text(f"Feature {j}", tip, name) for j, name in enumerate(data.features, 1)]
    else:
        fields = [form.paragraphs("Features", "One name a line", "\n".join(data.features)).toPlainText]
    plus = form.text(session.notation.fill("Class {plus}"), "What the blue points stand for", data.classes[1])
    minus = form.text(
        session.notation.fill("Class {minus}"), "What the orange points stand for", data.classes[0]
    )

    def submit() -> None:
        names = [name.strip() for field in fields for name in field().strip().split("\n")]
        if len(names) != data.dimension:
            raise InputError(f"Give {counted(data.dimension, 'name')}, one a line, not {len(names)}.")
        edits.rename(session, names, (minus().strip(), plus().strip()))

    form.ask(submit)
