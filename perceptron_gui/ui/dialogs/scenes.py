"""A scene's title and caption, and what the clicker does in it."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from perceptron_gui.core.settings.checks import whole
from perceptron_gui.session.session import Session
from perceptron_gui.ui.dialogs.form import Form

_ADVANCES = {
    "stage": "A step in four parts: point, score, check, update",
    "update": "One update",
    "epoch": "One epoch",
    "run": "The whole run",
    "none": "Nothing: only reveal answers",
}


def edit_details(parent: QWidget, session: Session) -> None:
    """Ask for the scene's title, its caption and what the clicker does, and apply them as one edit."""
    form, scene = Form(parent, "This scene", "Apply"), session.scene
    title = form.text("Title", "Shown above the plot, and on exports", scene.title)
    caption = form.paragraph("Caption", "A sentence or two for the audience", scene.caption)
    advance = form.choice("Next shows", "What each press of the clicker does", _ADVANCES, scene.advance)
    tip = "How many steps, updates or epochs come before the next scene. Leave it empty for all of them."
    presses = form.text("How many", tip, scene.presses or "")

    def submit() -> None:
        count = whole(1, 10_000)(presses(), "“How many”") if presses().strip() else None
        details = replace(
            session.scene,
            title=title().strip(),
            caption=caption().strip(),
            advance=advance(),
            presses=count,
            example=False,
        )
        session.editor.edit_scene("Change scene details", details)

    form.ask(submit)
