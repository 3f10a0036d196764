"""What a side view can offer."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from PySide6.QtWidgets import QWidget

from perceptron_gui.session.session import Session
from perceptron_gui.ui.plots.canvas import Canvas
from perceptron_gui.ui.plots.picture import Mark, Picture
from perceptron_gui.ui.plots.pointer import Pointer
from perceptron_gui.ui.widgets.controls import CheckBox, ErrorLabel
from perceptron_gui.ui.widgets.prose import Paragraph


@dataclass(frozen=True)
class Exhibit:
    """A picture, with the words that go above it and below it."""

    picture: Picture
    below: Sequence[Paragraph] = ()
    above: Sequence[Paragraph] = ()
    hint: str = ""
    """What the mouse can do with it. That is said only where the mouse can."""


def noted(picture: Picture, note: str, hint: str = "") -> Exhibit:
    """A picture with a sentence or two beneath it."""
    return Exhibit(picture, [Paragraph(note.strip(), 13, "muted")], hint=hint)


class SideView(ABC):
    """Another picture of the session, beside the plot. A new one needs a `title` and a `show`."""

    title: str
    links_points = False
    """Whether pointing at a point on the main plot lights something up here."""

    def applies(self, session: Session) -> bool:
        """Whether there is anything to show for these points and this model. By default, given any point."""
        return len(session.data) > 0

    def entrance(self, session: Session) -> object:
        """Whenever this takes a new value that is not None, the picture's animation plays."""
        return None

    @abstractmethod
    def show(self, session: Session) -> Exhibit:
        """The picture and its words."""

    def on_canvas(self, session: Session) -> Iterator[Mark]:
        """What this view adds to the main plot."""
        yield from ()

    def controls(self, session: Session, error: ErrorLabel) -> list[QWidget]:
        """The widgets that go above the picture, which report bad input to `error`. By default, none."""
        return []

    def click(self, session: Session, canvas: Canvas, pointer: Pointer) -> None:
        """Answer a click on the picture. By default, do nothing."""
        return

    def begin_drag(self, session: Session, press: Pointer) -> Callable[[Pointer], None]:
        """The function to call at each move of a drag from here. By default, it does nothing."""
        return lambda pointer: None

    def hover(self, session: Session, canvas: Canvas, pointer: Pointer | None) -> str:
        """Returns a line about what is under the pointer."""
        return ""


def shown_box(session: Session, name: str, title: str, tip: str) -> CheckBox:
    """A tick for one of the names in `view.shown`."""
    fill = session.notation.fill
    return CheckBox(
        fill(title),
        fill(tip),
        lambda: name in session.view.shown,
        lambda on: session.editor.look(session.view.showing(name, on)),
    )
